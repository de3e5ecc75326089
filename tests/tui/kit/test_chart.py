import pytest

from tui.kit.canvas import Canvas, Sheet
from tui.kit.chart import draw_lines, sparkline
from tui.prefs.settings import settings


def chart(series, width=9, height=3):
    sheet = Sheet(width, height)
    draw_lines(Canvas(sheet), series, 0, 2)
    assert sheet.overflow == []
    return str(sheet).split("\n")


def test_a_sparkline_is_stretched_or_thinned_and_keeps_its_ends():
    assert sparkline([0, 7], 4, 0, 7) == "▁▁██"
    assert sparkline(range(701), 8, 0, 700) == "▁▂▃▄▅▆▇█"
    assert sparkline([-5, 50], 2, 0, 7) == "▁█"
    assert (sparkline([], 5, 0, 1), sparkline([3], 2, 3, 3)) == ("", "▁▁")


def test_a_line_is_unbroken_and_ends_in_its_mark():
    assert chart([([0, 0, 0, 0, 2, 2, 1, 1, 1], "good", "●")]) == ["    ╭─╮", "    │ ╰─●", "──●─╯"]


def test_lines_that_coincide_can_be_told_apart_in_ascii():
    settings.override(ascii=True)
    row = chart([([1], "good", "●"), ([1], "bad", "▲")], width=30)[1]
    assert row.isascii() and "o" in row and "^" in row


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (2, 1), (1, 5)])
def test_any_room_will_do(size):
    assert len(chart([([], "good", "●"), ([0, 9], "bad", "▲")], *size)) == max(size[1], 1)
