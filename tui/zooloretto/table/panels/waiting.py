"""While somebody else moves: who it is, and the tiles in their hand."""

from collections.abc import Callable

from engine.core.protocols import Seat
from tui.kit.buttons import draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.text import wrap
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.line import Words
from tui.zooloretto.play.waiting import doing, meanwhile
from tui.zooloretto.table.chips import chips
from tui.zooloretto.table.scale import LARGE, draw_portrait, draw_tile_heading
from zooloretto import View


class WaitingPanel(TablePanel):
    colour = "faint"

    def __init__(self, table: Tabletop, shown: Callable[[], View], mover: Callable[[], Seat | None]) -> None:
        super().__init__(table)
        self.shown, self.mover = shown, mover

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, 6

    def title(self) -> Words:
        seat = self.mover()
        return "" if seat is None else self.table.cast.label(seat)

    def draw(self, canvas: Canvas) -> None:
        table, view, mover = self.table, self.shown(), self.mover()
        seat = view.turn if mover is None else mover
        beside, top, portrait = canvas, 0, table.cast.portrait(seat)
        if portrait and canvas.height >= portrait.height + LARGE.height + 2:
            canvas.pixels(0, 0, *portrait)
            beside, top = canvas.sub(portrait.width + 2, 1), portrait.height
        hand = canvas.sub(0, max(beside.paragraph(0, doing(table.session, view, seat)), top) + 1)
        pictured = hand.height >= LARGE.height
        if view.hand:
            more, _rows = draw_tile_heading(hand, view.hand[0], pictured)
            (more if pictured else hand.sub(0, 1)).put(0, 0, chips(view.hand[1:]))
        elif view.phase == "tile" and pictured:
            draw_portrait(hand, "back")
        notes = wrap(meanwhile(table.session, view), canvas.width)
        notes = notes[: hand.height - LARGE.height + 1 if pictured else 2]
        canvas.lines(canvas.height - len(notes), notes)
        if not notes:
            draw_buttons(canvas, table.skipping(), table.perform)
