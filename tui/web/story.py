"""The latest lines of a table's log. Each is worded and marked up once."""

from itertools import islice

from markupsafe import Markup

from tui.play.logbook import Logbook, Passage
from tui.prefs.settings import settings
from tui.web.markup import spans

LINES = 14


class Story:
    def __init__(self, book: Logbook) -> None:
        self._book, self._revision = book, settings.revision
        book.cached_moves = 4 * LINES  # A server holds one for each visitor.
        self._told: list[tuple[Passage, str]] = []

    def markup(self, moves: int) -> Markup:
        """It reads back only as far as a run of events that is unchanged, since all before that is too."""
        known = (
            [(it.move, it.events) for it, _html in self._told] if self._revision == settings.revision else []
        )
        told, new = [], []
        for passage in islice(self._book.newest_first(moves), LINES):
            is_run = passage.events and not isinstance(passage.events[0], self._book.narrator.asides)
            if is_run and known.count(place := (passage.move, passage.events)) == 1:
                told = self._told[: known.index(place) + 1]
                break
            new.append(passage)
        for passage in reversed(new):
            number = sum(it.move == passage.move for it, _html in told)
            kind = "off-desktop" if passage.chat else ""
            opening = f'<p id="told-{passage.move}-{number}" class="{kind}">'
            told.append((passage, f"{opening}{spans(passage.line)}</p>"))
        self._told, self._revision = told[-LINES:], settings.revision
        return Markup("".join(html for _passage, html in self._told))
