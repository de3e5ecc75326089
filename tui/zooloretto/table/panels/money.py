"""A step of a money action."""

from collections.abc import Sequence

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.text import cut, width_of
from tui.play.questions import Choice
from tui.words.line import Line, Words, styled
from tui.zooloretto.play.outcome import gain
from tui.zooloretto.play.spending import Spending
from tui.zooloretto.play.targets import Target
from tui.zooloretto.play.tiles import pen_number, tile_name
from tui.zooloretto.table.chips import chip, pen_summary
from tui.zooloretto.table.panels.choosing import BoardPanel, targets_of
from tui.zooloretto.table.scene import Mark
from zooloretto import KIND


class MoneyPanel(BoardPanel):
    draft: Spending

    def _with_chip(self, targets: Sequence[Target], words: Words) -> Words:
        first, swap = targets[0], self.draft.action == "swap"
        if first.tile:
            face = Line(chip(KIND[first.tile]), f" ×{len(targets):<2}") if swap else chip(first.tile)
            return Line(face, " ", words)
        pens = self.draft.view.zoo(first.number).enclosures
        return Line(pen_summary(pens[pen_number(first.place) - 1]), " ", words) if swap else words

    def label(self, choice: Choice) -> Words:
        return self._with_chip(targets_of(choice), choice.brief)

    def badge(self, choice: Choice) -> Words:
        return super().badge(choice) if self.draft.pays else gain(self.draft.outcomes[choice.id].points)

    def lines(self) -> Sequence[Words]:
        if self.draft.pays:
            return super().lines()
        bought = tile_name(targets_of(self.current)[0].tile) if self.draft.action == "buy" else ""
        return [bought, styled(self.current.note, "dim")]

    def looks_at(self) -> Seat:
        return targets_of(self.current)[0].number

    def marks(self) -> dict[Target, Mark]:
        source = self.draft.source
        return dict.fromkeys(self.draft.all_of(source) if source else (), Mark(True)) | super().marks()

    def draw_heading(self, canvas: Canvas, spare: int) -> int:
        if not (source := self.draft.source):
            return canvas.paragraph(0, self.question.lines[0])
        arrow = styled(" ←→" if self.draft.action == "swap" else " →", "dim")
        name = self._with_chip(self.draft.all_of(source), self.draft.name(source))
        canvas.put(0, 0, Line(cut(name, canvas.width - width_of(arrow)), arrow))
        return 1
