"""Before the first turn: the welcome, the roll for order, and the deal."""

from collections.abc import Collection
from functools import partial

from metropolis import View
from tui.kit.canvas import Canvas
from tui.kit.stack import Stack
from tui.kit.text import pad, short_names
from tui.metropolis.play.opening import deeds_dealt, differences, rolls_for_order
from tui.metropolis.table.dice import DIE_ROWS, PAIR_WIDTH, draw_dice
from tui.metropolis.table.holdings import deed_mark
from tui.metropolis.table.panels.base import LEAST_WIDE, BoardView, MetropolisPanel, first_fitting
from tui.metropolis.table.short_names import fitted_name
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.play.rule_changes import rules_line
from tui.table.book_lines import marked_lines
from tui.words.i18n import N_, _
from tui.words.line import Line, styled

_SEAT_CELLS = 14


class OpeningPanel(MetropolisPanel):
    """It follows the dice or the deeds. Once all are out, it `holds` until they have been seen."""

    large = stays = True
    widest = 66
    help_topic = "order"

    def __init__(self, view: BoardView, holds: bool = False) -> None:
        super().__init__(view)
        self.holds = holds


class WelcomePanel(OpeningPanel):
    heading = N_("Welcome to the city")

    def parts(self, stack: Stack) -> None:
        stack.text(_("Buy streets, complete colours and build, until the city is yours."), style="bold")
        stack.gap()
        if changes := self.game.rules.changes():
            stack.text(rules_line(self.table.match.game.name, changes))
            stack.gap()
        stack.text(_("These rules differ from the boxed game:"), style="dim")
        stack.text(
            *(row for it in differences(self.game.rules) for row in marked_lines("•", it, stack.width))
        )
        stack.gap()
        stack.buttons(self.buttons())

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("Roll for the order"))]


class OrderPanel(OpeningPanel):
    heading = N_("The order of play")

    def parts(self, stack: Stack) -> None:
        game = View(self.table.state) if self.holds else self.game
        stack.block(partial(self._draw_rolls, game), len(game.order))
        stack.gap()
        if self.holds:
            stack.text(self.say("{seat:player} goes first.", seat=game.order[0]), style="bold")
        else:
            stack.block(self._draw_dice, DIE_ROWS + 1)
        stack.text(_("The highest goes first. Ties roll again."), style="dim")
        stack.gap(self.holds)
        stack.buttons(self.buttons())

    def _draw_dice(self, canvas: Canvas) -> None:
        if self.view.motion.dice:
            draw_dice(canvas.sub((canvas.width - PAIR_WIDTH) // 2), self.view.motion.dice)

    def _draw_rolls(self, game: View, canvas: Canvas) -> None:
        tumbling = self.view.motion.roller is None and game.phase == "order" and not self.holds
        for y, seat in enumerate(game.order):
            mark = f"{y + 1}." if self.holds else "▸ " if seat == game.roller else "  "
            x = canvas.put(0, y, Line(styled(mark, "bold gold"), " ", pad(self.cast.label(seat), 15)))
            rolls = rolls_for_order(self.table.match, self.table.session.shown - tumbling, seat)
            throws = [pad(Line(styled(f"{a}+{b}=", "dim"), styled(a + b, "bold")), 6) for a, b in rolls]
            latest = [Line.join(styled(f" {_('tie')} → ", "gold"), throws[-count:]) for count in (3, 2, 1)]
            canvas.sub(x).lines(y, first_fitting(latest, canvas.width - x))

    def buttons(self) -> list[Choice]:
        label = _("Deal the deeds") if self.game.rules.deal else _("Begin")
        return [Choice(CONFIRM, self.close, label)] if self.holds else []


class DealtPanel(OpeningPanel):
    """The deeds of H12, as they are dealt."""

    heading = N_("The deal")

    def lit(self) -> Collection[int]:
        dealt = deeds_dealt(self.table.match, self.table.session.shown)
        return () if self.holds else [event.square for event in dealt[-1:]]

    def parts(self, stack: Stack) -> None:
        rows = (self.game.rules.deal + 1) // 2 + (stack.width < LEAST_WIDE)
        stack.block(partial(self._draw_deeds, rows), len(self.game.order) * rows)
        stack.gap()
        stack.buttons(self.buttons())

    def _draw_deeds(self, rows: int, canvas: Canvas) -> None:
        dealt = deeds_dealt(self.table.match, self.table.session.shown)
        left = _SEAT_CELLS if canvas.width >= LEAST_WIDE else 0
        cells, below = (canvas.width - left) // 2, int(not left)
        for index, seat in enumerate(self.game.order):
            canvas.put(0, index * rows, short_names(self.cast.label(seat), _SEAT_CELLS - 3))
            for nth, square in enumerate(event.square for event in dealt if event.seat == seat):
                name = Line(deed_mark(square, canvas.sheet.colourless), " ", fitted_name(square, cells - 3))
                canvas.put(left + nth % 2 * cells, index * rows + below + nth // 2, name)

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("Begin"))] if self.holds else []
