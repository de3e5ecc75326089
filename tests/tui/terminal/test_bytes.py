import random
from time import perf_counter

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from tests.tui.driver import running
from tui.kit.guard import Verdict
from tui.kit.terminal.input import InputParser


def heard(*chunks, encoding="utf-8"):
    parser = InputParser(encoding)
    messages = [message for chunk in chunks for message in parser.feed(chunk)]
    parser._due = 0
    return [*map(described, [*messages, *parser.tick()])]


def described(message):
    if isinstance(message, events.Key):
        return message.character if message.is_printable and "+" not in message.key else message.key
    if isinstance(message, events.MouseEvent):
        return type(message).__name__, message.x, message.y
    return getattr(message, "text", None)


CLICK = [("MouseDown", 99, 9), ("MouseUp", 99, 9)]
CASES = [
    (b"\x1b[M\x20\x84\x2a\x1b[M\x23\x84\x2a", CLICK),
    (b"\x1b[32;100;10M\x1b[35;100;10M", CLICK),
    (b"\x1b[<0;100;10M\x1b[<0;100;10m", CLICK),
    (b"\x1b[M\x61\x84\x2a", [("MouseScrollDown", 99, 9)]),
    (b"caf\xe9!", [*"café!"]),
    ("やé".encode(), [*"やé"]),
    (b"\x1b[0;;12420:12414:12384:12383:12429:12358u", [*"やまだたろう"]),
    (b"\x1b[0;;" + b":".join([b"12354"] * 200) + b"u", ["あ"] * 200),
    (b"\x1b[1089::99;5u", ["ctrl+c"]),
    (b"\x1b[97;1:3u", []),
    (b"\x1b[27u\x1b[13u\x1b[57414u", ["escape", "enter", "enter"]),
    (b"\x1b[A\x1bOB\x1b[1;5D\x1b[Z", ["up", "down", "ctrl+left", "shift+tab"]),
    (b"\x1b", ["escape"]),
    (b"\x1b\x1b[A", ["escape", "up"]),
    (b"\x1bd", ["alt+d"]),
    (b"\x1b[200~q\x1b[A\xe9\x1b[201~x", ["q\x1b[Aé", "x"]),
    (b"\x1b[200~never ended", ["never ended"]),
    (b"\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[?62;22c\x1b[48;1;1;1;1tx", ["x"]),
    (b"\x1b[99999999999ux", ["x"]),
]


@pytest.mark.parametrize(("data", "meaning"), CASES)
def test_bytes_mean_the_same_whole_and_one_by_one(data, meaning):
    assert heard(data) == heard(*(bytes([byte]) for byte in data)) == meaning


@pytest.mark.parametrize("case", [0, 1, 3, 7, 8, 17, 18])
def test_textual_alone_still_misreads_these(case):
    """When it no longer does, that part of `InputParser` can go."""
    data, meaning = CASES[case]
    parser = XTermParser()
    try:
        alone = [*map(described, [*parser.feed(data.decode("latin-1")), *parser.feed("")])]
    except (ValueError, OverflowError):
        alone = None
    assert alone != meaning


@pytest.mark.parametrize("encoding", ["euc_jp", "shift_jis", "koi8_r"])
def test_text_is_read_in_the_terminals_encoding(encoding):
    assert heard("aщ".encode(encoding), encoding=encoding) == ["a", "щ"]


def test_keys_still_arrive_after_any_noise():
    rng = random.Random(2)
    pieces = [b"\x1b", b"\x1b[", b"\x1b[<", b"\x1b[M", b"0", b"1", b"57399", b"9" * 12, b"-", b"?"]
    pieces += [bytes([byte]) for byte in b";;::uuMm~tRy$OA"]
    for _ in range(1500):
        noise = b"".join(rng.choice([*pieces, rng.randbytes(1)]) for _ in range(rng.randrange(1, 9)))
        assert heard(noise, b"   \x1b[A")[-1] == "up", noise


@pytest.mark.parametrize(("offset", "wait", "verdict"), [(-1e6, 1, Verdict.RUN), (1e6, -1, Verdict.IGNORE)])
async def test_the_key_guard_goes_by_the_clock_that_dates_the_keys(offset, wait, verdict, monkeypatch):
    """On Windows that is `perf_counter`, which starts from another zero than `monotonic`."""
    monkeypatch.setattr("textual._time.get_time", lambda: perf_counter() + offset)
    before = events.Key("enter", None).time
    async with running(guard=True) as user:
        user.app.guard.press("enter", (before if wait < 0 else events.Key("enter", None).time) + wait)
        assert user.app.guard.verdict(user.page.attended()) is verdict
