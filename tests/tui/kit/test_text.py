from hypothesis import given, settings, strategies
from rich.cells import cell_len

from tui.kit.canvas import Canvas, Sheet
from tui.kit.text import Line, cut, pad, styled, wrap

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
    assert all(line.width <= width for line in lines)
    assert "".join(map(str, lines)).replace(" ", "") == str(Line(text)).replace(" ", "")


@SEEDED
@given(TEXTS, strategies.integers(0, 20))
def test_padding_is_exact(text, width):
    assert pad(text, width, "centre").width == width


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
