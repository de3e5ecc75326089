"""Turns a terminal's bytes into Textual's events.

Textual's parser names the keys, but it sees only whole sequences that it can take. Left to itself (8.2) it
crashes on bytes that are not UTF-8, drops the older mouse protocols, and types out as keys any sequence that
it does not know or that is longer than 32 characters, as an input method's is.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from tui.kit.keyboard_layouts import latin_key

ESCAPE_SECONDS = 0.1
"""How long the rest of a sequence may take to come. After that, an ESC was the Esc key."""
PASTE_SECONDS = 2.0
MOST_PASTED = 1 << 16

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_SEQUENCE = re.compile(
    rb"\x1b(?:\[M..."  # The oldest mouse protocol
    rb"|\[\[[A-E]|\[\d+\$"  # Keys of the Linux console and of rxvt
    rb"|\[(?!M|\[)[0-?]*[ -/]*[@-~]|O[0-?]*[@-~]"
    rb"|[]P_^][^\a\x1b]*(?:\a|\x1b\\))",  # A terminal's report, as a string
    re.DOTALL,
)
_UNFINISHED = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|[\[O][ -?]*|[]P_^][^\a\x1b]*\x1b?)?\Z", re.DOTALL)
_URXVT_MOUSE = re.compile(rb"\x1b\[(\d+);(\d+);(\d+)M")
_KITTY_KEY = re.compile(rb"\x1b\[([\d:]*)(?:;(\d*)(?::(\d))?)?(?:;([\d:]*))?u")
_SHIFT_AND_LOCKS = 0b11000001
_FUNCTION_KEYS = range(0xE000, 0xF900)
_STRAY_BYTES = {0xDC00 + byte: chr(byte) if byte >= 0xA0 else None for byte in range(256)}
"""A byte that the encoding cannot read is most likely Latin-1."""


class InputParser:
    def __init__(self, encoding: str = "utf-8") -> None:
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._pending = b""
        self._due = 0.0
        self._button = 0

    def feed(self, data: bytes) -> Iterator[Message]:
        self._pending += data
        yield from self._parse(final=False)
        pasting = self._pending.startswith(_PASTE_START)
        self._due = monotonic() + (PASTE_SECONDS if pasting else ESCAPE_SECONDS)

    def tick(self) -> Iterator[Message]:
        """Call it while `waiting`. It gives up on what is unfinished once its time has run out."""
        if self.waiting and monotonic() >= self._due:
            yield from self._parse(final=True)

    @property
    def waiting(self) -> bool:
        return bool(self._pending or self._decoder.getstate()[0])

    def _parse(self, final: bool) -> Iterator[Message]:
        while True:
            text, escape, rest = self._pending.partition(b"\x1b")
            self._pending = data = escape + rest
            yield from _keys(self._decoder.decode(text, final or bool(data)).translate(_STRAY_BYTES))
            if data.startswith(_PASTE_START):
                pasted, end, rest = data.removeprefix(_PASTE_START).partition(_PASTE_END)
                if not (end or final):
                    self._pending = data[:MOST_PASTED] + data[MOST_PASTED:][-len(_PASTE_END) :]
                    return
                self._pending = rest
                yield events.Paste(self._decoder.decode(pasted, True).translate(_STRAY_BYTES))
            elif whole := _SEQUENCE.match(data):
                self._pending = data[whole.end() :]
                with suppress(ValueError, OverflowError):  # A number that is no character.
                    yield from self._sequence(whole[0])
            elif not data or (_UNFINISHED.match(data) and not final and len(data) < MOST_PASTED):
                return
            elif broken := re.match(rb"\x1b\[[ -?M]+", data):
                self._pending = data[broken.end() :]
            else:
                with_alt = data[1:2] != b"\x1b" and data[1:2].isascii()
                self._pending = data[1 + with_alt :]
                yield from _keys(data[: 1 + with_alt].decode(), final=True)

    def _sequence(self, sequence: bytes) -> Iterator[Message]:
        if sequence.startswith(b"\x1b[M"):
            yield from self._old_mouse(sequence[3], sequence[4] - 32, sequence[5] - 32)
        elif mouse := _URXVT_MOUSE.match(sequence):
            yield from self._old_mouse(*map(int, mouse.groups()))
        elif key := _KITTY_KEY.match(sequence):
            yield from _kitty_key(*(part.decode() for part in key.groups(b"")))
        elif len(sequence) <= 32 and sequence[1:2] in b"[O" and not sequence.endswith(b"t"):
            yield from _keys(sequence.decode())

    def _old_mouse(self, code: int, x: int, y: int) -> Iterator[Message]:
        """These protocols do not say which button has come up."""
        released = (code - 32) & 0b1100011 == 3
        self._button = self._button if released else code - 32
        yield from _keys(f"\x1b[<{self._button};{x};{y}{'m' if released else 'M'}"[:32])


def _kitty_key(codes: str, modifiers: str, event: str, text: str) -> Iterator[Message]:
    """https://sw.kovidgoyal.net/kitty/keyboard-protocol/"""
    code, shifted, base = (int(part or 0) for part in f"{codes}::".split(":")[:3])
    held = int(modifiers or 1) - 1
    if event == "3":  # The key has come up.
        return
    if text:
        yield from _keys("".join(chr(int(part)) for part in text.split(":")).replace("\x1b", ""))
    elif not held & ~_SHIFT_AND_LOCKS and code >= 32 and code not in _FUNCTION_KEYS:
        yield from _keys(chr(shifted or code))
    else:
        if code > 127:  # Ctrl+C must quit under any layout.
            code = base or ord(latin_key(chr(code)) or chr(code))
        yield from _keys(f"\x1b[{code};{held % 256 + 1}u")


def _keys(text: str, final: bool = False) -> list[Message]:
    """By a new parser, so that a sequence that it does not know is dropped with it."""
    if not text:
        return []
    parser = XTermParser()
    return [*parser.feed(text), *(parser.feed("") if final else ())]
