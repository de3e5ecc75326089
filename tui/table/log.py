"""Draws the log: its latest lines at the table, and all of it in a dialog."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from tui.kit.canvas import Canvas
from tui.kit.keys import DOWN, FIRST, LAST, PAGE_DOWN, PAGE_UP, UP
from tui.kit.panel import Panel
from tui.kit.text import cut, wrap, wrap_all
from tui.play.keys import BACK
from tui.play.logbook import Log, Logbook
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, styled


def draw_latest(
    canvas: Canvas, log: Logbook, moves: int, events: int | None = None, chat: bool = True
) -> None:
    """As many whole lines of the story as fit, the newest last and brightest."""
    rows: list[Line] = []
    story = (it.line for it in log.newest_first(moves, events) if chat or not it.chat)
    for age, sentence in enumerate(islice(story, canvas.height)):
        lines = [styled(line, "dim" if age else "text") for line in wrap(sentence, canvas.width)]
        if rows and len(rows) + len(lines) > canvas.height:
            break
        rows = lines + rows
    if len(rows) > canvas.height > 0:
        rows[canvas.height - 1 :] = [cut(Line.join(" ", rows[canvas.height - 1 :]), canvas.width)]
    canvas.lines(max(canvas.height - len(rows), 0), rows[: canvas.height])


class LogDialog(Panel):
    """The whole log. It scrolls by a move and a row within it, so that it never words more than it shows."""

    def __init__(self, draft: Log) -> None:
        self.draft, self.log, self.moves = draft, draft.book, draft.moves
        self._top: tuple[int, int] | None = None
        self._width = self._height = 1

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 90), height

    def _rows(self, index: int) -> list[Line]:
        rows = wrap_all(self.log.sentences(index), self._width)
        if index == self.draft.mark:
            rows.insert(0, Line("── ", _("your last move"), " ──", style="bold gold"))
        return rows

    def _from(self, place: tuple[int, int]) -> Iterator[tuple[tuple[int, int], Line]]:
        for index in range(place[0], self.moves):
            rows = enumerate(self._rows(index))
            yield from (((index, row), line) for row, line in rows if (index, row) >= place)

    def _back(self, place: tuple[int, int], count: int) -> tuple[int, int]:
        earlier = (
            (index, row)
            for index in range(min(place[0], self.moves - 1), -1, -1)
            for row in reversed(range(len(self._rows(index))))
            if (index, row) < place
        )
        return [place, *islice(earlier, count)][-1]

    def _end(self) -> tuple[int, int]:
        return self._back((self.moves, 0), self._height)

    def scroll(self, rows: int) -> None:
        top = self._top or self._end()
        if rows < 0:
            self._top = self._back(top, -rows)
        else:
            self._top = min(
                [top, *(place for place, _line in islice(self._from(top), rows + 1))][-1], self._end()
            )

    def draw(self, canvas: Canvas) -> None:
        self._width, self._height = canvas.width, canvas.height
        canvas.on_click(None, lambda rows: self.scroll(3 * rows))
        lines = [line for _place, line in islice(self._from(self._top or self._end()), canvas.height)]
        canvas.lines(0, lines or [styled(_("Nothing has happened yet."), "dim")])

    def actions(self) -> list[Choice]:
        return [
            Choice(UP, partial(self.scroll, -1), brief=_("scroll")),
            Choice(DOWN, partial(self.scroll, 1), brief=_("scroll")),
            Choice(PAGE_UP, partial(self.scroll, -self._height), brief=_("page")),
            Choice(PAGE_DOWN, partial(self.scroll, self._height), brief=_("page")),
            Choice(FIRST, partial(setattr, self, "_top", (0, 0))),
            Choice(LAST, partial(setattr, self, "_top", None)),
            Choice(BACK, self.close),
        ]
