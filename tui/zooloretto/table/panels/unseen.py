"""The tiles that nobody has seen yet, in the draw pile and the end pile together."""

from collections.abc import Callable

from tui.kit.canvas import Canvas
from tui.kit.stack import Stack
from tui.kit.text import pad
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.zooloretto.play.tiles import tile_name, unseen_title
from tui.zooloretto.table.chips import chip, mark_sign
from zooloretto import COIN, STALLS, View


def _count(sign: str, count: int) -> Line:
    return Line(styled(sign, "dim"), count, style="bold text" if count else "faint")


def draw_unseen(canvas: Canvas, view: View) -> None:
    """Each species as plain, male and female tiles; then the stalls and the coins."""
    unseen = view.unseen
    named = canvas.height >= len(view.species) + 3
    columns = 1 if named else 2
    rows = -(-len(view.species) // columns)
    width = min(canvas.width // columns, 36)
    for index, species in enumerate(view.species):
        counts = [
            _count("", unseen[species]),
            *(_count(mark_sign(sex), unseen[f"{species}:{sex}"]) for sex in "mf"),
        ]
        name = pad(tile_name(species), width - 13) if named else ""
        canvas.put(
            index // rows * width, index % rows, Line(chip(species), " ", name, Line.join(" ", counts))
        )
    top = rows + (canvas.height > rows + 3)
    for index, tile in enumerate((*STALLS, COIN)):
        canvas.put(index % 4 * 7, top + index // 4, Line(chip(tile), " ", _count("", unseen[tile])))


class UnseenPanel(TablePanel):
    stays = True
    help_topic = "load"

    def __init__(self, table: Tabletop, shown: Callable[[], View]) -> None:
        super().__init__(table)
        self.shown = shown

    def title(self) -> Words:
        return unseen_title(self.shown())

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("OK"))]

    def parts(self, stack: Stack) -> None:
        stack.block(lambda canvas: draw_unseen(canvas, self.shown()), 8, 0, grows=True)
        stack.buttons(self.buttons())
