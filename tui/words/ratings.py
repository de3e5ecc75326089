"""How a rating is written, at home and online."""

from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say


def rating_words(points: int | None, provisional: bool) -> Words:
    if points is None:
        return "−"
    return say("{rating} (provisional)", rating=str(points)) if provisional else str(points)


def rating_figure(points: int | None, provisional: bool) -> Line:
    """For a column, with `provisional_note` near it."""
    return Line(rating_words(points, False), styled("?" if provisional else " ", "gold"))


def provisional_note() -> Line:
    return Line("? ", _("provisional"))
