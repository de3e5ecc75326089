import pytest
from hypothesis import given, settings, strategies
from rich.cells import cell_len

from engine import GameError
from engine.online.wire.requests import Who
from engine.record import Player
from tui.kit.canvas import Canvas, Sheet
from tui.kit.text import cut, pad, width_of, wrap
from tui.players.profiles import checked_name
from tui.words.line import Line, styled

TEXTS = strategies.text("ab 山田。、「」ー$1é\u0301\x1b[]", max_size=40)
SEEDED = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def rows(text, width):
    return [str(line) for line in wrap(text, width)]


def test_english_wraps_at_spaces():
    assert rows("Build evenly: Mill Lane has fewer", 14) == ["Build evenly:", "Mill Lane has", "fewer"]


def test_japanese_never_begins_a_line_with_a_stop_or_ends_one_with_a_bracket():
    assert rows("賃料を払います。次は「競売」です。", 14) == ["賃料を払いま", "す。次は「競", "売」です。"]
    assert rows("それは「競売」", 8) == ["それは", "「競売」"]


def test_an_amount_stays_whole_in_japanese():
    assert rows("現金は$1,500です", 10) == ["現金は", "$1,500です"]


@SEEDED
@given(TEXTS, strategies.integers(2, 20))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrap(text, width)
    assert all(width_of(line) <= width for line in lines)
    assert "".join(map(str, lines)).replace(" ", "") == str(Line(text)).replace(" ", "")


@SEEDED
@given(TEXTS, strategies.integers(0, 20))
def test_padding_is_exact(text, width):
    assert width_of(pad(text, width, "centre")) == width


@SEEDED
@given(strategies.lists(strategies.tuples(strategies.integers(-2, 14), TEXTS), max_size=5))
def test_a_row_keeps_its_width_whatever_is_written_over_what(writes):
    sheet = Sheet(12, 1)
    for x, text in writes:
        Canvas(sheet).put(x, 0, text)
    assert (len(sheet.chars[0]), cell_len("".join(sheet.chars[0]))) == (12, 12)


def test_markup_and_escape_codes_stay_text():
    assert str(Line("[red]x\x1b[2J")) == "[red]x\ufffd[2J"


def test_a_cut_keeps_styles_and_marks_itself():
    assert cut(styled("山田太郎", "bold"), 6).spans == [("山田", "bold"), ("…", "bold")]


def test_text_that_does_not_fit_is_noted():
    sheet = Sheet(5, 1)
    Canvas(sheet).lines(0, ["too long", "too low"])
    assert (str(sheet), sheet.overflow) == ("too …", ["too long", "too low"])


FAMILY, FLAG, THUMB = "👨\u200d👩\u200d👧", "🇯🇵", "👍🏽"
ORDINARY = {
    FAMILY: 2,
    FLAG: 2,
    THUMB: 2,
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": 2,
    "❤\ufe0f": 2,
    "\U0001fae9": 2,
    "می\u200cخواهم": 7,
    "M.\u00a0Roy": 6,
    "か\u3099": 2,
}


@pytest.mark.parametrize(("text", "cells"), ORDINARY.items())
def test_ordinary_text_stays_whole_and_takes_its_own_cells(text, cells):
    assert Player(name=text).name == Who(name=text).name == text
    assert checked_name(text) in (text, "が")
    sheet = Sheet(12, 1)
    assert Canvas(sheet).put(0, 0, Line(text, "|")) == width_of(Line(text, "|")) == cells + 1
    assert (str(sheet), sheet.chars[0][cells]) == (f"{text}|", "|")


@pytest.mark.parametrize(
    "char", "\x00\n\x1b\x7f\x9b\u2028\u202a\u202d\u202e\u2066\u2069\ud800\uffff", ids=ascii
)
def test_control_codes_and_direction_overrides_are_refused(char):
    assert str(Line(f"a{char}b")) == "a\ufffdb"


def test_a_name_needs_something_that_can_be_seen():
    with pytest.raises(GameError):
        checked_name("\u200b \u200d")
    with pytest.raises(ValueError, match="name"):
        Who(name="\u200b")


@SEEDED
@given(
    strategies.lists(strategies.sampled_from([FAMILY, FLAG, THUMB]), min_size=1), strategies.integers(2, 9)
)
def test_cutting_and_wrapping_never_split_a_grapheme(emoji, width):
    text, each = "".join(emoji), width // 2
    assert rows(text, width) == ["".join(emoji[at : at + each]) for at in range(0, len(emoji), each)]
    assert str(cut(text, width, "")) == "".join(emoji[:each])


def test_a_no_break_space_holds_its_words_together():
    assert rows("pay 200\u00a0円 now", 8) == ["pay", "200\u00a0円", "now"]
