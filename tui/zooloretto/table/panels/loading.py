"""After a draw: which truck gets the tile, and what each would then be worth to each player."""

from collections.abc import Sequence

from tui.kit.canvas import Canvas
from tui.kit.text import pad, short_names, width_of
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.zooloretto.play.outcome import gain
from tui.zooloretto.play.targets import Target
from tui.zooloretto.play.trucks import Loading, worth_words
from tui.zooloretto.table.panels.choosing import BoardPanel
from tui.zooloretto.table.scale import draw_tile_heading
from tui.zooloretto.table.scene import Mark

_WORTH_CELLS = 7


class LoadPanel(BoardPanel):
    draft: Loading

    def title(self) -> Words:
        return _("Load a truck")

    def lines(self) -> Sequence[Words]:
        return [styled(line, "dim") for line in self.question.lines]

    def badge(self, choice: Choice) -> Words:
        return worth_words(self.draft.worths[choice.id][self.draft.seat])

    def marks(self) -> dict[Target, Mark]:
        shape, marks = self.table.cast.shape, super().marks()
        for (target, mark), worths in zip(marks.items(), self.draft.worths.values(), strict=True):
            whole = [Line(shape(seat), worth_words(worth)) for seat, worth in worths.items()]
            points = [Line(shape(seat), gain(worth.points)) for seat, worth in worths.items()]
            marks[target] = mark._replace(
                worth=(Line.join("  ", whole), Line.join(" ", points), Line(*points))
            )
        return marks

    def _columns(self, room: int) -> list[tuple[Line, int]]:
        """Each one's heading and width. Unless all the names fit whole, the shapes stand for them."""
        takers = self.draft.takers
        cast, even = self.table.cast, min(room // len(takers), 14)
        names = [short_names(cast.label(seat), room) for seat in takers]
        for least in (even, _WORTH_CELLS):
            widths = [max(width_of(name) + 1, least) for name in names]
            if sum(widths) <= room:
                return list(zip(names, widths, strict=True))
        return [(cast.shape(seat), even) for seat in takers]

    def draw_heading(self, canvas: Canvas, spare: int) -> int:
        _more, top = draw_tile_heading(canvas, self.draft.tile, pictured=spare > 6)
        self.columns = self._columns(canvas.width - width_of(_("truck")) - 2 * canvas.upright)
        top += spare - top > 4
        x = canvas.put(0, top, _("truck"), "dim")
        canvas.put(x, top, Line(*[pad(name, cells, "right") for name, cells in self.columns]))
        return top + 1

    def draw_row(self, row: Canvas, index: int) -> None:
        choice = self.rows()[index]
        worths = zip(self.draft.worths[choice.id].values(), self.columns, strict=True)
        cells = [pad(worth_words(worth, " " * (size > 6)), size, "right") for worth, (_name, size) in worths]
        row.put(0, 0, Line(pad(str(choice.number), width_of(_("truck")) - 2), *cells), "bold")
