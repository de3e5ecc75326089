"""Taking a truck, and placing its tiles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.text import cut
from tui.play.questions import Choice, message
from tui.play.table_keys import HINT, UNDO
from tui.words.i18n import _, pgettext
from tui.words.line import Line, Words, styled
from tui.zooloretto.play.keys import OTHER_TILE
from tui.zooloretto.play.targets import Target, place_target
from tui.zooloretto.play.tiles import destination, pen_number
from tui.zooloretto.play.trucks import Unloading, best_for_all
from tui.zooloretto.play.turn import Taking
from tui.zooloretto.table.chips import chip, chips
from tui.zooloretto.table.panels.choosing import BoardPanel, targets_of
from tui.zooloretto.table.scale import draw_tile_heading
from tui.zooloretto.table.scene import Mark
from zooloretto import BARN, Tile

_ROOMY_ROWS = 13


class TakePanel(BoardPanel):
    draft: Taking
    _roomy = False

    def draw_heading(self, canvas: Canvas, spare: int) -> int:
        self._roomy = canvas.height >= _ROOMY_ROWS
        return 0

    def label(self, choice: Choice) -> Words:
        return Line(choice.number, " ", chips(self.draft.view.trucks[targets_of(choice)[0].number].tiles))

    def lines(self) -> Sequence[Words]:
        steps = [(it.tile, it.place) for it in self.draft.advised(self.current).moves[1:]]
        if self._roomy:
            zoo = self.draft.view.zoo(self.draft.seat)
            return [
                *self.draft.prospect(self.current),
                *(Line(chip(it), " → ", destination(zoo, it, to)) for it, to in steps),
            ]
        short = [Line(chip(it), "→", _("barn") if to == BARN else pen_number(to)) for it, to in steps]
        return [*self.draft.prospect(self.current), Line.join("  ", short)]

    def marks(self) -> dict[Target, Mark]:
        """The places that the best way to unload it would use are lit as well."""
        steps = self.draft.advised(self.current).moves[1:]
        return super().marks() | {place_target(self.draft.seat, it.place): Mark() for it in steps}

    def buttons(self) -> list[Choice]:
        best = best_for_all(self.draft, self.draft.advised(self.current))
        return [self.enter(), replace(best, label="")]


class PlacePanel(BoardPanel):
    draft: Unloading

    def _hold(self, tile: Tile | None = None) -> None:
        """This tile, or the next."""
        if tile:
            self.draft.hold(tile)
        else:
            self.question["tile"].turn(1)
        self.table.redraw()
        self.to_default()

    def actions(self) -> list[Choice]:
        actions, draft = super().actions(), self.draft
        if "tile" in self.question:
            actions.append(Choice(OTHER_TILE, self._hold))
        if draft.drafted:
            actions.append(Choice(UNDO, self.close, listed=False))
        if draft.drafted and self.table.session.assists:  # The table's own hint knows nothing of the draft.
            actions.append(Choice(HINT, lambda: message(_("Hint"), draft.told(draft.plan))))
        return actions

    def draw_heading(self, canvas: Canvas, spare: int) -> int:
        waiting = list(self.draft.view.hand)
        waiting.remove(self.draft.tile)
        width = 4 * len(waiting)
        more, top = draw_tile_heading(canvas.sub(width=canvas.width - width), self.draft.tile, spare > 7)
        row, x = (more, 0) if more.height else (canvas, canvas.width - width + 1)
        if more.height and waiting:
            row = canvas.sub(more.left - canvas.left, more.top - canvas.top)
            x = row.put(0, 0, cut(styled(pgettext("zooloretto", "then"), "dim"), row.width - width)) + 1
        for tile in waiting:
            x = row.put(x, 0, chip(tile), click=None if row.upright else partial(self._hold, tile)) + 1
        return top
