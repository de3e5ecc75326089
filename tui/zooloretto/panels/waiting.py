"""While somebody else moves: who it is, and the tiles in their hand."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tui.i18n import N_, _
from tui.kit.canvas import Canvas
from tui.kit.text import Line, Words, styled, wrap
from tui.table.view import TablePanel
from tui.zooloretto.panels.choosing import draw_tile_heading
from tui.zooloretto.scale import LARGE, draw_portrait
from tui.zooloretto.tiles import chips
from zooloretto import View

if TYPE_CHECKING:
    from tui.table.page import Table

_DOING = {
    "turn": N_("{seat:player} is thinking."),
    "tile": N_("{seat:player} draws a tile."),
    "load": N_("{seat:player} is choosing a truck."),
    "place": N_("{seat:player} is placing tiles."),
    "over": N_("The game is over."),
}


class WaitingPanel(TablePanel):
    colour = "faint"

    def __init__(self, table: "Table", shown: Callable[[], View]) -> None:
        super().__init__(table)
        self.shown = shown

    def title(self) -> Words:
        return self.table.cast.label(self.shown().turn)

    def draw(self, canvas: Canvas) -> None:
        table, view = self.table, self.shown()
        canvas.paragraph(0, table.narrator.say(_DOING[view.phase], seat=view.turn))
        hand = canvas.sub(0, 2)
        if view.hand:
            more, _rows = draw_tile_heading(hand, view.hand[0], 0)
            more.put(0, 0, chips(view.hand[1:]))
        elif view.phase == "tile":
            draw_portrait(hand, "back")
        notes: list[Line] = []
        if table.speech:
            notes = wrap(styled(table.speech[1](), "italic"), canvas.width)
        elif (seats := table.session.seats) and all(view.zoo(seat).sitting_out for seat in seats):
            if view.turn not in seats:
                notes = wrap(styled(_("You have your truck, and sit out this round."), "dim"), canvas.width)
        notes = notes[: canvas.height - LARGE.height - 1]
        canvas.lines(canvas.height - len(notes), notes)
