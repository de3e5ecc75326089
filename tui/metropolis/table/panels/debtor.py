"""A debt as the debtor meets it: the ways to pay, the appeal and the choice of pledges."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import State, events, moves
from metropolis.bots.advice import least_harmful_payment
from tui.kit.canvas import Canvas
from tui.kit.keys import TOGGLE
from tui.kit.listing import Listing
from tui.metropolis.play.keys import APPEAL
from tui.metropolis.play.names import square_name
from tui.metropolis.play.situation import steps
from tui.metropolis.table.panels.assets import AssetsPanel
from tui.metropolis.table.panels.bankruptcy import BankruptcyPanel
from tui.metropolis.table.panels.base import ASSETS, TRADE
from tui.metropolis.table.panels.debt import WatchDebtPanel
from tui.metropolis.table.panels.trade import TradePanel
from tui.play.keys import CONFIRM
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView


class DebtPanel(WatchDebtPanel):
    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        self.seat, self.listing = seat, Listing()
        self.payment = least_harmful_payment(self.state)
        if self.payment:
            self.chosen = set()
        elif self.sufficient:
            self.listing.cursor = self.game.helpers.index(self.sufficient[0][0])

    def lit(self) -> Collection[int]:
        if self.chosen:
            return [square for each in self._counted() if each.pledge for square in each.pledge.get.squares]
        return [move.square for move in self.payment if isinstance(move, moves.Mortgage | moves.Sell)]

    def draw_answers(self, canvas: Canvas) -> None:
        if not self.debt.pledges:
            super().draw_answers(canvas)
            return
        answers = self.game.answers

        def draw_row(row: Canvas, index: int) -> None:
            answer = answers[index]
            box = "[x]" if answer.seat in self.chosen else "[ ]" if answer.pledge else "   "
            self.draw_answer(row.sub(row.put(0, 0, box, "bold gold") + 1), answer)

        self.listing.draw(canvas, len(answers), draw_row, self._toggle)

    def _toggle(self) -> None:
        if (answer := self.game.answers[self.listing.cursor]).pledge:
            self.chosen ^= {answer.seat}

    def lines(self) -> Sequence[Words]:
        return [*self._advice(), *self.speech()]

    def _advice(self) -> list[Words]:
        if self.chosen:
            if refusal := self.why_not(moves.Rescue(self.seat, self.chosen)):
                return [styled(Line("✗ ", refusal), "bad")]
            lost = listed([square_name(square) for square in self.lit()])
            parting = [self.say("You part with {deeds}.", deeds=lost)] if lost else []
            return [Line.join(" ", [styled(_("✓ This is enough."), "good"), *parting]), *self._side_effects()]
        if len(self.payment) == 1:
            return [styled(_("✓ Your cash now covers it."), "good")]
        if self.payment:
            left = reduce(State.apply, self.payment, self.state).cash[self.seat]
            return [
                styled(_("The least harmful way to pay:"), "bold"),
                *steps(self.payment),
                styled(self.say("You would have {left:money} left.", left=left), "dim"),
            ]
        if self.sufficient:
            return [_("A rescue would save you, so you cannot go bankrupt. Choose the pledges to take.")]
        short = self.say(
            "Selling and mortgaging everything leaves you {short:money} short.", short=self.game.shortfall
        )
        last_hope = _("No rescue is enough.") if self.debt.appealed else _("Nobody can rescue you.")
        may_appeal = self.state.is_legal(moves.Appeal(self.seat))
        return [short, _("The other players may rescue you.") if may_appeal else styled(last_hope, "bad")]

    def _side_effects(self) -> Iterator[Words]:
        for event in self.state.step(moves.Rescue(self.seat, self.chosen))[1]:
            if isinstance(event, events.Razed):
                yield styled(
                    self.say("Your {colour:colour} buildings are sold first.", **vars(event)), "gold"
                )
            elif isinstance(event, events.ColourCompleted):
                yield styled(
                    self.say("It completes {colour:colour} for {seat:player}.", **vars(event)), "gold"
                )

    def _obvious(self) -> Choice:
        """What Enter does."""
        if self.chosen or (self.sufficient and not self.payment):
            return self.move_action(CONFIRM, moves.Rescue(self.seat, self.chosen), _("Take the rescue"))
        if self.payment:
            label = self.say("Pay {price:money}", price=self.debt.amount)
            pay = partial(self.table.submit, *self.payment)
            return Choice(CONFIRM, pay, _("Pay this way") if self.payment[1:] else label, commits=True)
        if self.state.is_legal(moves.Bankrupt(self.seat)):
            face_it = partial(self.table.open_panel, BankruptcyPanel(self.view, self.seat))
            return Choice(CONFIRM, face_it, _("Go bankrupt…"))
        return self.move_action(CONFIRM, moves.Appeal(self.seat), _(APPEAL.name))

    def buttons(self) -> list[Choice]:
        buttons, legal = [self._obvious()], {type(move) for move in self.state.legal_moves()}
        if legal & {moves.Mortgage, moves.Sell, moves.Raze}:
            buttons.append(
                Choice(ASSETS, lambda: AssetsPanel(self.view, self.seat).open(), _("Sell or mortgage"))
            )
        if moves.Appeal in legal and (self.payment or self.sufficient):
            buttons.append(self.move_action(APPEAL, moves.Appeal(self.seat)))
        if self.game.helpers and moves.Pay not in legal:
            buttons.append(Choice(TRADE, lambda: TradePanel(self.view, self.seat).open(), _("Make an offer")))
        return buttons

    def actions(self) -> list[Choice]:
        choosing = [Choice(TOGGLE, self._toggle, brief=_("pick")), *self.listing.actions()]
        appeal = self.move_action(APPEAL, moves.Appeal(self.seat))
        appeal.listed = False
        return [*self.buttons(), *(choosing if self.debt.pledges else []), appeal]
