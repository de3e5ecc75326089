"""Before the first turn: the welcome, the roll for order, and the deal."""

from collections.abc import Collection
from itertools import takewhile
from typing import TYPE_CHECKING, cast

from engine.core.protocols import Seat
from metropolis import State, View, events, moves
from metropolis.options import Rules
from tui.kit.canvas import Canvas
from tui.kit.text import cut, pad, wrap
from tui.metropolis.play.names import square_name
from tui.metropolis.table.dice import DIE_ROWS, PAIR_WIDTH, draw_dice
from tui.metropolis.table.holdings import deed_mark
from tui.metropolis.table.panels.base import MetropolisPanel
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.play.rule_changes import rules_line
from tui.table.book_lines import marked_lines
from tui.words.i18n import _
from tui.words.line import Line, Words, styled

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView

_SEAT_CELLS = 14


def _differences(rules: Rules) -> list[str]:
    taxes = _("Taxes are flat, and a deed that nobody buys is auctioned.")
    return [
        taxes if rules.auctions else _("Taxes are flat."),
        _("Anyone may build or trade, but only between turns."),
        *[_("A deed must fetch more than its mortgage value.")] * rules.price_floors,
        _("A mortgaged deed changes hands with no fee."),
        _("Before you go bankrupt, the others may rescue you."),
    ]


class WelcomePanel(MetropolisPanel):
    large = stays = True

    def title(self) -> Words:
        return _("Welcome to the city")

    def _text(self, width: int) -> list[Line]:
        aim = _("Buy streets, complete colours and build, until the city is yours.")
        lines = [*wrap(styled(aim, "bold"), width), Line()]
        if changes := self.game.rules.changes():
            lines += [*wrap(rules_line(self.table.match.game.name, changes), width), Line()]
        lines += wrap(styled(_("These rules differ from the boxed game:"), "dim"), width)
        for difference in _differences(self.game.rules):
            lines += marked_lines("•", difference, width)
        return lines

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 66)
        return width, min(len(self._text(width)) + 1 + self.touch, height)

    def draw(self, canvas: Canvas) -> None:
        top = self.draw_buttons(canvas, self.buttons())
        canvas.lines(0, self._text(canvas.width)[:top])

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("Roll for the order"))]


class OpeningPanel(MetropolisPanel):
    """It follows the dice or the deeds. Once all are out, it `holds` until they have been seen."""

    large = stays = True
    help_topic = "order"

    def __init__(self, view: "MetropolisView", holds: bool = False) -> None:
        super().__init__(view)
        self.holds = holds


class OrderPanel(OpeningPanel):
    def title(self) -> Words:
        return _("The order of play")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 66), min(
            len(self.game.order) + (4 + self.touch if self.holds else DIE_ROWS + 3), height
        )

    def _rolls(self) -> dict[Seat, list[moves.Dice]]:
        table = self.table
        tumbling = self.view.motion.roller is None and self.game.phase == "order" and not self.holds
        shown = (table.match.history[index] for index in range(table.session.shown - tumbling))
        rolls: dict[Seat, list[moves.Dice]] = {seat: [] for seat in self.game.order}
        for state, move in takewhile(lambda entry: entry[0].phase == "order", shown):
            if isinstance(move, moves.Dice) and (seat := View(cast(State, state)).roller) is not None:
                rolls[seat].append(move)
        return rolls

    def draw(self, canvas: Canvas) -> None:
        game, rolls = View(self.table.state) if self.holds else self.game, self._rolls()
        for y, seat in enumerate(game.order):
            mark = f"{y + 1}." if self.holds else "▸ " if seat == game.roller else "  "
            x = canvas.put(0, y, Line(styled(mark, "bold gold"), " ", pad(self.cast.label(seat), 15)))
            throws = [
                Line(styled(f"{roll.first}+{roll.second}=", "dim"), styled(roll.first + roll.second, "bold"))
                for roll in rolls[seat][-3:]
            ]
            again = styled(f" {_('tie')} → ", "gold")
            canvas.put(x, y, cut(Line.join(again, [pad(throw, 6) for throw in throws]), canvas.width - x))
        below = canvas.sub(0, len(game.order) + 1)
        if self.holds:
            below.put(0, 0, self.say("{seat:player} goes first.", seat=game.order[0]), "bold")
        elif self.view.motion.dice:
            draw_dice(below.sub((below.width - PAIR_WIDTH) // 2), self.view.motion.dice)
        below.put(0, 1 if self.holds else DIE_ROWS + 1, _("The highest goes first. Ties roll again."), "dim")
        self.draw_buttons(canvas, self.buttons())

    def buttons(self) -> list[Choice]:
        label = _("Deal the deeds") if self.game.rules.deal else _("Begin")
        return [Choice(CONFIRM, self.close, label)] if self.holds else []


class DealtPanel(OpeningPanel):
    """The deeds of H12, as they are dealt."""

    def title(self) -> Words:
        return _("The deal")

    def lit(self) -> Collection[int]:
        return () if self.holds else [event.square for event in self._dealt()[-1:]]

    def _dealt(self) -> list[events.Dealt]:
        told = map(self.table.match.events_at, range(self.table.session.shown))
        return [event for each in told for event in each if isinstance(event, events.Dealt)]

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 66), min(
            len(self.game.order) * ((self.game.rules.deal + 1) // 2) + 1 + self.touch, height
        )

    def draw(self, canvas: Canvas) -> None:
        dealt, rows = self._dealt(), (self.game.rules.deal + 1) // 2
        cells = (canvas.width - _SEAT_CELLS) // 2
        for index, seat in enumerate(self.game.order):
            canvas.put(0, index * rows, cut(self.cast.label(seat), _SEAT_CELLS - 1))
            for nth, square in enumerate(event.square for event in dealt if event.seat == seat):
                name = Line(deed_mark(square, canvas.sheet.colourless), " ", square_name(square, cells - 3))
                canvas.put(_SEAT_CELLS + nth % 2 * cells, index * rows + nth // 2, name)
        self.draw_buttons(canvas, self.buttons())

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("Begin"))] if self.holds else []
