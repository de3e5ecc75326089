"""What one frame of the board shows: a state, the things on it that can be picked, and those lit up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.text import cut, short_names, width_of
from tui.players.cast import Cast
from tui.words.line import Line, Words, styled
from tui.zooloretto.play.targets import Target
from tui.zooloretto.table.chips import chip
from zooloretto import Tile, View

_LEAST_NAME = 4


class Mark(NamedTuple):
    """A target is lit, with what picking it would bring."""

    selected: bool = False
    note: Words = ""
    worth: tuple[Line, ...] = ()
    """Of a truck, to each player: written out, and ever shorter."""

    def badge(self) -> Line:
        if not self.note:
            return Line()
        margin = " " if width_of(self.note) < 4 else ""
        if self.selected:
            return Line(margin, str(self.note), margin, style="bold ink on gold")
        return Line(margin, self.note, margin, style="bold on ground")


@dataclass
class Scene:
    view: View
    mover: Seat | None
    """Whose turn is on show. The state's turn has passed on already while its last step is in motion."""
    cast: Cast
    you_mark: Callable[[Seat], Line]
    marks: dict[Target, Mark]
    pick: Callable[[Target], object]
    open_zoo: Callable[[Seat], object]
    open_score: Callable[[Seat], object]
    coin_changes: dict[Seat, int]
    anchors: dict[Target, tuple[int, int]] = field(default_factory=dict)
    """Where on the sheet each target was drawn, for a tile that flies between two of them."""

    def label(self, seat: Seat, cells: int) -> Line:
        """A shape, and a name in so many cells. Short of room, "you" stands for the viewer's name."""
        you = self.you_mark(seat)
        if you and cells - width_of(you) < _LEAST_NAME:
            return cut(Line(self.cast.shape(seat), you), cells + 2)
        return Line(short_names(self.cast.label(seat), cells - width_of(you)), you)

    def show(self, canvas: Canvas, target: Target) -> Mark | None:
        """The canvas is where this target stands."""
        self.anchors[target] = (canvas.left + canvas.width // 2 - 1, canvas.top + canvas.height // 2)
        canvas.on_click(partial(self.pick, target))
        return self.marks.get(target)

    def lit_chip(self, tile: Tile, targets: Iterable[Target]) -> Line:
        marks = [self.marks[target] for target in targets if target in self.marks]
        if any(mark.selected for mark in marks):
            return styled(str(chip(tile)), "bold underline ink on gold")
        return styled(chip(tile), "underline") if marks else chip(tile)

    def is_selected(self, targets: Iterable[Target]) -> bool:
        return any(self.marks[target].selected for target in targets if target in self.marks)
