"""Provisional bankruptcy (M18): as everyone sees it, as a helper answers, and as the debtor meets it."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import takewhile
from typing import cast

from engine.core.protocols import Seat
from metropolis import COLOURS, Move, State, View, events, moves
from metropolis.bots.advice import least_harmful_payment
from metropolis.model.board import HOTEL
from metropolis.view import Answer
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.keys import APPEAL, ASSETS, TRADE
from tui.metropolis.play.names import buildings_name, pardon_name, square_name
from tui.metropolis.play.planning import PlanDraft
from tui.metropolis.play.trades import TradeDraft
from tui.play.inputs import Option, PickMany
from tui.play.keys import YES
from tui.play.questions import Choice, Draft, Entry, Question, nothing
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, money, say, say_n, signed_money

_OWED = {
    "rent": N_("{debtor:player} owes {creditor:player} {amount:money} for {at:square}."),
    "tax": N_("{debtor:player} owes the bank {amount:money} in {at:square}."),
    "bail": N_("{debtor:player} owes the bank {amount:money} to leave {jail}."),
    "card": N_("{debtor:player} owes the bank {amount:money} for a card."),
    "pay-each": N_("{debtor:player} owes the others {amount:money} in all for a card."),
    "collect-each": N_("{debtor:player} owes {creditor:player} {amount:money} for a card."),
}
_STATUS = {"waiting": N_("not asked yet"), "asked": N_("is being asked"), "answered": N_("no pledge")}


class DebtStanding(Draft):
    def __init__(self, asker: FloorAsker, seat: Seat, game: View | None = None) -> None:
        self.asker, self.seat, self.game = asker, seat, game or asker.game
        debt = self.game.debt
        assert debt is not None
        self.debt = debt
        self.chosen = list(next(iter(self.game.sufficient_sets), ()))
        """The helpers whose pledges are counted."""

    @property
    def squares(self) -> list[int]:
        """The deeds at stake."""
        return [square for pledge in self.debt.pledges for square in pledge.get.squares]

    @property
    def answers(self) -> tuple[Answer, ...]:
        return self.game.answers if self.debt.appealed or self.debt.pledges else ()

    def owed(self) -> Line:
        debt = self.debt
        return self.asker.say(_OWED[debt.cause], **debt._asdict(), at=self.game.player(debt.debtor).at)

    def raised(self) -> list[tuple[str, int]]:
        """What the debtor's cash, own assets and counted pledges each bring."""
        game, cash = self.game, self.game.player(self.debt.debtor).cash
        rescues = sum(answer.relief for answer in game.answers if answer.seat in self.chosen)
        assets = game.means(self.debt.debtor) - cash
        return [(_("cash"), cash), (_("own assets"), assets), (_("rescues"), rescues)]

    def answer_words(self, answer: Answer, brief: bool = False) -> Line:
        if pledge := answer.pledge:
            if brief:
                count = len(pledge.get.squares) + len(pledge.get.cards)
                return say_n(
                    "{cash:money} for {count} item",
                    "{cash:money} for {count} items",
                    count,
                    cash=pledge.give.cash,
                )
            return self.asker.say("{give:bundle} for {get:bundle}", give=pledge.give, get=pledge.get)
        session = self.asker.session
        earlier = (session.match.history[index] for index in reversed(range(session.shown)))
        in_debt = takewhile(lambda entry: View(cast(State, entry[0])).debt is not None, earlier)
        if any(isinstance(move, moves.Rescue) and answer.seat in move.helpers for _state, move in in_debt):
            return styled(_("came to the rescue"), "good")
        return styled(_(_STATUS[answer.status]), "gold" if answer.status == "asked" else "dim")

    def advice(self) -> list[Words]:
        return [styled(self.asker.say("Waiting for {seat:player}.", seat=self.game.to_act), "dim")]

    def _answer_line(self, answer: Answer) -> Line:
        return Line(self.asker.narrator.cast.label(answer.seat), ": ", self.answer_words(answer))

    def _heir(self) -> Words:
        heir = self.game.bequest.creditor if self.game.bequest else None
        return _("the bank") if heir is None else self.asker.narrator.cast.label(heir)

    def lines(self) -> list[Words]:
        raised = Line.join(_(", "), [Line(name, " ", money(cash)) for name, cash in self.raised() if cash])
        return [self.owed(), raised, *map(self._answer_line, self.answers), *self.advice()]

    def question(self) -> Question:
        return Question("debt", _("Provisional bankruptcy"), self.lines(), colour="bad")


class HelpDraft(DebtStanding):
    def advice(self) -> list[Words]:
        game = self.game
        means = say("You have {cash:money} to pledge for deeds or cards.", cash=game.player(self.seat).cash)
        if not game.shortfall:
            return [_("The debtor could pay without help."), means]
        return [
            say("Alone, the debtor is {short:money} short.", short=game.shortfall),
            means,
            styled(say("In a bankruptcy, everything goes to {heir}.", heir=self._heir()), "dim"),
        ]

    def question(self) -> Question:
        asker, seat = self.asker, self.seat
        choices = [
            asker.choice("pass", moves.Pass(seat), label=_("Pass")),
            Choice(TRADE, partial(TradeDraft, asker, seat), _("Make a pledge"), number=4),
            Choice(ASSETS, partial(PlanDraft, asker, seat), _("Mortgage first"), number=5),
        ]
        title = asker.say("{seat:player}: will you help?", seat=seat)
        return Question("help", title, self.lines(), choices, "pass")


class DebtDraft(DebtStanding):
    def __init__(self, asker: FloorAsker, seat: Seat) -> None:
        super().__init__(asker, seat)
        self.payment = least_harmful_payment(self.game.state)
        if self.payment:
            self.chosen = []

    @property
    def squares(self) -> list[int]:
        if self.chosen:
            return [square for it in self.debt.pledges if it.seat in self.chosen for square in it.get.squares]
        return [move.square for move in self.payment if isinstance(move, moves.Mortgage | moves.Sell)]

    def advice(self) -> list[Words]:
        game, state = self.game, self.game.state
        if self.chosen:
            return [*self._on_the_rescue(moves.Rescue(self.seat, self.chosen))]
        if len(self.payment) == 1:
            return [styled(_("✓ Your cash now covers it."), "good")]
        if self.payment:
            left = reduce(State.apply, self.payment, state).cash[self.seat]
            return [
                styled(_("The least harmful way to pay:"), "bold"),
                *_steps(state, self.payment),
                styled(say("You would have {left:money} left.", left=left), "dim"),
            ]
        if game.sufficient_sets:
            return [_("A rescue would save you, so you cannot go bankrupt. Choose the pledges to take.")]
        short = say("Selling and mortgaging everything leaves you {short:money} short.", short=game.shortfall)
        if state.is_legal(moves.Appeal(self.seat)):
            return [short, _("The other players may rescue you.")]
        last_hope = _("No rescue is enough.") if self.debt.appealed else _("Nobody can rescue you.")
        return [short, styled(last_hope, "bad")]

    def _on_the_rescue(self, rescue: moves.Rescue) -> Iterator[Words]:
        narrator, state = self.asker.narrator, self.game.state
        if refusal := state.why_not(rescue):
            yield styled(Line("✗ ", narrator.tell(refusal)), "bad")
            return
        lost = listed([*map(square_name, self.squares)])
        parting = [say("You part with {deeds}.", deeds=lost)] if lost else []
        yield Line.join(" ", [styled(_("✓ This is enough."), "good"), *parting])
        warnings: dict[type, str] = {
            events.Razed: N_("Your {colour:colour} buildings are sold first."),
            events.ColourCompleted: N_("It completes {colour:colour} for {seat:player}."),
        }
        for event in state.step(rescue)[1]:
            if warning := warnings.get(type(event)):
                yield styled(narrator.say(warning, **vars(event)), "gold")

    def _way_out(self) -> Choice:
        """What Enter does. It never goes bankrupt by itself."""
        asker, seat = self.asker, self.seat
        if self.chosen or (self.game.sufficient_sets and not self.payment):
            rescue = moves.Rescue(seat, self.chosen)
            return asker.choice("rescue", rescue, label=_("Take the rescue"), targets=self.squares)
        if self.payment:
            label = (
                _("Pay this way") if self.payment[1:] else say("Pay {price:money}", price=self.debt.amount)
            )
            return asker.choice("pay", *self.payment, label=label, targets=self.squares)
        if self.game.state.is_legal(moves.Bankrupt(seat)):
            return Choice("bankrupt", partial(BankruptcyDraft, asker, seat), _("Go bankrupt…"))
        return asker.choice(APPEAL, moves.Appeal(seat), number=3)

    def question(self) -> Question:
        asker, seat, way_out = self.asker, self.seat, self._way_out()
        entries: list[Entry] = [way_out]
        if pledges := [
            Option(it.seat, self._answer_line(it), signed_money(it.relief), it.pledge.get.squares)
            for it in self.answers
            if it.pledge
        ]:
            entries.append(PickMany("pledges", _("Pledges to take"), pledges, self.chosen, self._choose))
        legal = {type(move) for move in self.game.state.legal_moves()}
        if legal & {moves.Mortgage, moves.Sell, moves.Raze}:
            entries.append(Choice(ASSETS, partial(PlanDraft, asker, seat), _("Sell or mortgage"), number=5))
        if way_out.id != APPEAL.id:
            entries.append(asker.choice(APPEAL, moves.Appeal(seat), number=3, listed=moves.Appeal in legal))
        if self.game.helpers and moves.Pay not in legal:
            entries.append(Choice(TRADE, partial(TradeDraft, asker, seat), _("Make an offer"), number=4))
        return Question("debt", _("Provisional bankruptcy"), self.lines(), entries, way_out.id, "bad")

    def _choose(self, helpers: list[Seat]) -> None:
        self.chosen = helpers


class BankruptcyDraft(DebtStanding):
    """The last step: where everything would go, and a deliberate yes."""

    @property
    def squares(self) -> list[int]:
        return [*self.game.player(self.debt.debtor).deeds]

    def lines(self) -> list[Words]:
        game, lost = self.game, self.game.bequest
        assert lost is not None
        goods: list[Words] = [money(lost.cash), *map(pardon_name, lost.cards)]
        deeds: list[Words] = [square_name(square) for square in lost.squares]
        auctioned = deeds and lost.creditor is None and game.rules.auctions and not game.next_bankruptcy_ends
        lines: list[Words] = [styled(_("You would leave the game."), "bold bad"), ""]
        if game.next_bankruptcy_ends:
            lines[0] = Line(lines[0], " ", _("That ends it for everyone."))
        if buildings := buildings_name(lost.houses, lost.hotels):
            lines.append(say("Back to the bank: {buildings}.", buildings=buildings))
        handed_over = listed(goods if auctioned else goods + deeds)
        lines.append(say("To {heir}: {list}.", heir=self._heir(), list=handed_over))
        if auctioned:
            lines.append(say("To be auctioned by the bank, one by one: {list}.", list=listed(deeds)))
        return lines

    def question(self) -> Question:
        asker, seat = self.asker, self.seat
        choices = [
            Choice("not-yet", nothing, _("Not yet"), closes=True),
            asker.choice(YES, moves.Bankrupt(seat), label=_("Go bankrupt"), targets=self.squares),
        ]
        title = asker.say("{seat:player}: bankruptcy", seat=seat)
        return Question("bankruptcy", title, self.lines(), choices, "not-yet", "bad")


def _steps(state: State, payment: Sequence[Move]) -> list[Words]:
    before, after = View(state), View(reduce(State.apply, payment, state))
    deeds = sorted(move.square for move in payment if isinstance(move, moves.Mortgage))
    steps: list[Words] = []
    for lots in COLOURS.values():
        levels = {lot: range(after.deed(lot).houses + 1, before.deed(lot).houses + 1) for lot in lots}
        if sold := [level for lot in lots for level in levels[lot]]:
            buildings = buildings_name(len(sold) - sold.count(HOTEL), sold.count(HOTEL))
            where = listed([square_name(lot) for lot in lots if levels[lot]])
            steps.append(say("Sell {buildings} on {list}.", buildings=buildings, list=where))
    return steps + [say("Mortgage {list}.", list=listed([*map(square_name, deeds)]))] * bool(deeds)
