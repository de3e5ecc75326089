"""After a draw: which truck gets the tile, and what each would then be worth to each player."""

from functools import partial
from typing import TYPE_CHECKING

from engine.core.phrases import Refusal
from tui.kit.canvas import Canvas
from tui.kit.text import pad, short_names, width_of
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, say
from tui.zooloretto.play.outcome import gain
from tui.zooloretto.table.panels.choosing import ChoicePanel, Option, draw_tile_heading
from tui.zooloretto.table.scene import Mark, Target, truck_target
from zooloretto import State, moves
from zooloretto.bots.advice import Worth, truck_worth

if TYPE_CHECKING:
    from tui.table.page import Table

_WORTH_CELLS = 7


def _worth(worth: Worth, gap: str = " ") -> Line:
    return Line(gain(worth.points), styled(gap + money(worth.coins) if worth.coins else "", "gold"))


class LoadPanel(ChoicePanel):
    help_topic = "load"

    def __init__(self, table: "Table", state: State) -> None:
        super().__init__(table, state)
        self.tile, trucks = self.view.hand[0], self.view.trucks
        self.takers = [zoo.seat for zoo in self.view.zoos if not zoo.sitting_out]
        self.columns: list[tuple[Line, int]] = []
        loads = self.view.moves("load")
        self.worths = [
            {seat: truck_worth(state, seat, (*trucks[move.truck].tiles, self.tile)) for seat in self.takers}
            for move in loads
        ]
        self.offer(
            [
                Option(
                    [truck_target(move.truck)],
                    partial(str, move.truck + 1),
                    partial(table.submit, move),
                    partial(_worth, worths[self.seat]),
                    self._about,
                    commits=True,
                )
                for move, worths in zip(loads, self.worths, strict=True)
            ]
        )

    def _about(self) -> list[Words]:
        if len(self.takers) == 1:
            return [styled(_("What each truck would then be worth to you."), "dim")]
        return [styled(_("What each truck would then be worth to each player still in."), "dim")]

    def title(self) -> Words:
        return _("Load a truck")

    def verb(self) -> Words:
        return say("Load truck {number}", number=self.current.label())

    def why_not(self, target: Target) -> Refusal | None:
        return self.view.why_not(moves.load(self.seat, target.number)) if target.kind == "truck" else None

    def marks(self) -> dict[Target, Mark]:
        shape, marks = self.table.cast.shape, super().marks()
        for option, worths in zip(self.options, self.worths, strict=True):
            whole = [Line(shape(seat), _worth(worth)) for seat, worth in worths.items()]
            points = [Line(shape(seat), gain(worth.points)) for seat, worth in worths.items()]
            lines = (Line.join("  ", whole), Line.join(" ", points), Line(*points))
            marks[option.targets[0]] = marks[option.targets[0]]._replace(worth=lines)
        return marks

    def _columns(self, room: int) -> list[tuple[Line, int]]:
        """Each one's heading and width. Unless all the names fit whole, the shapes stand for them."""
        cast, even = self.table.cast, min(room // len(self.takers), 14)
        names = [short_names(cast.label(seat), room) for seat in self.takers]
        for least in (even, _WORTH_CELLS):
            widths = [max(width_of(name) + 1, least) for name in names]
            if sum(widths) <= room:
                return list(zip(names, widths, strict=True))
        return [(cast.shape(seat), even) for seat in self.takers]

    def draw_heading(self, canvas: Canvas) -> int:
        _more, top = draw_tile_heading(canvas, self.tile, len(self.options) + 4)
        self.columns = self._columns(canvas.width - width_of(_("truck")) - 2 * canvas.upright)
        top += canvas.height - top > (len(self.options) + 1) * canvas.touch + 4
        x = canvas.put(0, top, _("truck"), "dim")
        canvas.put(x, top, Line(*[pad(name, cells, "right") for name, cells in self.columns]))
        return top + 1

    def draw_row(self, row: Canvas, index: int) -> None:
        worths = zip(self.worths[index].values(), self.columns, strict=True)
        cells = [pad(_worth(worth, " " * (size > 6)), size, "right") for worth, (_name, size) in worths]
        number = pad(self.options[index].label(), width_of(_("truck")) - 2)
        row.put(0, 0, Line(number, *cells), "bold")
