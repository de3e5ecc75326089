"""A player's rating and accuracy over time."""

from engine.stats.careers import Career
from engine.stats.ratings import START
from tui.kit.canvas import Canvas
from tui.kit.chart import draw_lines
from tui.kit.text import pad
from tui.play.archive.accuracy import mean_accuracy
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.ratings import rating_figure, rating_words
from tui.words.wording import local_time, say

_DATES_CELLS = 40


def draw_rating(canvas: Canvas, career: Career, name: Words = "") -> None:
    written = rating_figure if career.shown.provisional and canvas.width < _DATES_CELLS else rating_words
    rating = say("Rating {rating}", rating=styled(written(*career.shown), "gold"))
    title = Line.join(" · ", filter(None, [name, rating]))
    if career.rated and career.rating.fixed:
        canvas.frame(title).paragraph(0, _("This rating was measured between CPUs, and is fixed."), "dim")
    elif career.rated:
        draw_history(canvas, title, career.points, [START])
    else:
        canvas.frame(title).paragraph(0, _("No game has been rated yet."), "dim")


def draw_history(canvas: Canvas, title: Words, dated: list[tuple[str, int]], start: list[int]) -> None:
    """`start` is what comes before the first date."""
    inside, points = canvas.frame(title), [*start, *(value for _date, value in dated)]
    low, high = min(points), max(points)
    inside.put(0, 0, pad(str(high), 4, "right"), "dim")
    inside.put(0, inside.height - 1, pad(str(low), 4, "right"), "dim")
    draw_lines(inside.sub(5), [(points, "info", "")], low, high)
    if canvas.width >= _DATES_CELLS:
        first, last = (f" {local_time(dated[end][0])[:10]} " for end in (0, -1))
        foot = canvas.sub(6, canvas.height - 1, canvas.width - 8)
        foot.put(0, 0, first, "dim")
        foot.right(0, last, "dim")


def draw_accuracy(canvas: Canvas, history: list[tuple[str, float]]) -> None:
    title: Words = say("Accuracy {accuracy}", accuracy=styled(mean_accuracy(history), "gold"))
    if history:
        points = [(date, round(100 * accuracy)) for date, accuracy in history]
        draw_history(canvas, title, points, [])
    else:
        canvas.frame(title).paragraph(0, _("No game has been reviewed yet."), "dim")
