"""The end: every zoo scored line by line, side by side, and how a tie was broken."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.text import cut, short_names, width_of
from tui.table.result import ResultPanel
from tui.table.tabletop import Tabletop
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say_n, signed
from tui.zooloretto.play.outcome import points_text, tie_words
from tui.zooloretto.play.tiles import place_title
from tui.zooloretto.table.chips import chips, pen_summary, purse
from tui.zooloretto.table.panels.welcome import draw_parade
from tui.zooloretto.table.scale import SMALL
from zooloretto import BARN, PLOTS, View

_LABELS = 12
Cell = tuple[Words, Words]
"""What stands left and right in one player's column."""


class ZooResult(ResultPanel):
    def __init__(self, table: Tabletop, open_score: Callable[[Seat], object]) -> None:
        super().__init__(table)
        self.view, self.open_score = View(table.state), open_score

    def how_it_ended(self) -> Words:
        return super().how_it_ended() or tie_words(self.view, self.result.winners)

    def _pen(self, number: int, seat: Seat) -> Cell:
        pens = self.view.zoo(seat).enclosures
        if number >= len(pens):
            return "", ""
        return pen_summary(pens[number]), signed(self.view.score_lines(seat)[number].points)

    def _kinds(self, kinds: tuple[str, ...], room: int, seat: Seat) -> Cell:
        lines = [line for line in self.view.score_lines(seat) if line.kind in kinds]
        faces = chips([line.subject or "" for line in lines])
        if width_of(faces) > room:
            faces = styled(say_n("{count} kind", "{count} kinds", len(lines)), "dim")
        return faces, signed(sum(line.points for line in lines))

    def _rows(self, room: int, height: int) -> Iterator[tuple[Words, Callable[[Seat], Cell]]]:
        pens = max(len(zoo.enclosures) for zoo in self.view.zoos)
        for number in range(pens):
            yield place_title(PLOTS[number].place), partial(self._pen, number)
        yield _("Stalls"), partial(self._kinds, ("stall",), room)
        if height > pens + 5:
            yield _("Barn animals"), partial(self._kinds, ("barn_species",), room)
            yield _("Barn stalls"), partial(self._kinds, ("barn_stall",), room)
        else:
            yield place_title(BARN), partial(self._kinds, ("barn_species", "barn_stall"), room)
        yield (
            styled(_("Total"), "bold text"),
            lambda seat: ("", styled(points_text(self.view.zoo(seat).score), "bold gold")),
        )
        yield _("Coins"), lambda seat: ("", purse(self.view.zoo(seat).coins))

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, min(len(self.ranked) + 9, height)

    def draw_scoring(self, canvas: Canvas) -> None:
        if canvas.upright:  # The board is still in view, and a zoo's tab opens its score.
            super().draw_scoring(canvas.sub(0, 1))
            return
        width = min((canvas.width - _LABELS) // len(self.ranked), 28)
        rows = list(self._rows(width - 6, canvas.height))
        spare = canvas.height - len(rows) - 1
        top = min(max(spare - 1, 0), 1)
        if spare >= SMALL.height + 2:
            pens = self.view.zoo(self.ranked[0]).enclosures
            draw_parade(
                canvas.sub(0, spare > SMALL.height + 2),
                tuple(tile for pen in pens for tile in dict.fromkeys(pen.animals)) or self.view.species,
            )
            top = SMALL.height + 1 + (spare > SMALL.height + 2)
        canvas.sub(0, top + 1).lines(0, [cut(label, _LABELS) for label, _cell in rows], "dim")
        for index, seat in enumerate(self.ranked):
            column = canvas.sub(_LABELS + index * width + 1, top, width - 1, len(rows) + 1)
            column.tint("raised" if seat in self.result.winners else "panel")
            column.on_click(partial(self.open_score, seat))
            place = styled(self.result.places[seat], "bold gold" if seat in self.result.winners else "dim")
            column.put(0, 0, Line(place, " ", short_names(self.table.cast.label(seat), column.width - 4)))
            for y, (_label, cell) in enumerate(rows, 1):
                left, right = cell(seat)
                column.put(0, y, cut(left, column.right(y, right) - 1))
