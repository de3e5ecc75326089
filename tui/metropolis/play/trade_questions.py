"""Drawing up a deal line by line, and answering one."""

from functools import partial
from typing import Any, NamedTuple, Self

from engine.core.errors import GameError
from engine.core.protocols import Seat
from metropolis import Bundle, State, View, moves
from metropolis.bots.player import Cpu
from metropolis.chapters.terms import Terms
from tui.metropolis.play import trades
from tui.metropolis.play.holdings import Item, completer, items_of
from tui.metropolis.play.names import colour_name, pardon_name
from tui.metropolis.play.queries import deed_words
from tui.play.asker import Answer, Asker, Question
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import listed, say, whole_number


class TradeDraft(NamedTuple):
    seat: Seat
    partner: Seat
    give: Bundle = Bundle()
    get: Bundle = Bundle()

    def paying(self, cash: int) -> Self:
        """Below zero, the partner pays."""
        return self._replace(give=self.give.with_cash(max(cash, 0)), get=self.get.with_cash(max(-cash, 0)))


class TradeQuestions:
    def __init__(self, asker: Asker) -> None:
        self.asker, self.narrator, self.say = asker, asker.narrator, asker.say

    @property
    def game(self) -> View:
        """As it is when the deal is proposed, which for a counter-offer is after declining."""
        state: State = self.asker.state
        return View(trades.before_offer(state))

    def answering(self, seat: Seat) -> Question:
        offer, game = View(self.asker.state).offer, self.game
        assert offer is not None
        terms = game.terms(offer.seat, seat, offer.give, offer.get)
        answers = [Answer(_("Decline"), [moves.Decline(seat)]), Answer(_("Accept"), [moves.Accept(seat)])]
        if game.phase == "turn":
            draft = TradeDraft(seat, offer.seat, offer.get, offer.give)
            answers.append(Answer(_("Counter"), then=partial(self._review, draft)))
        title = self.say("{seat:player}: an offer from {maker:player}", seat=seat, maker=offer.seat)
        lines = [_swap(self.asker, offer.get, offer.give), *self._outcomes(terms, seat, offer.seat)]
        if game.debt:
            lines += [_("Accepting makes this your pledge."), trades.relief_line(game, terms)]
        return Question(title, lines, answers)

    def begin(self, seat: Seat) -> Question:
        def pick(partner: Seat) -> Question:
            return self._items(TradeDraft(seat, partner), "give", first_time=True)

        partners = trades.possible_partners(self.game, seat)
        if len(partners) == 1:
            return pick(partners[0])
        answers = [Answer(self.narrator.cast.label(it), then=partial(pick, it)) for it in partners]
        return Question(_("With whom? Enter goes back."), [], answers, None)

    def _items(self, draft: TradeDraft, side: str, first_time: bool = False) -> Question:
        game = self.game
        giver, taker = (draft.seat, draft.partner)[:: 1 if side == "give" else -1]
        items = items_of(game, giver)

        def chosen(*picked: Item) -> Question:
            squares, cards = (
                [it for it in picked if isinstance(it, int)],
                [it for it in picked if isinstance(it, str)],
            )
            bundle = Bundle(squares, cards, getattr(draft, side).cash)
            after = draft._replace(give=bundle) if side == "give" else draft._replace(get=bundle)
            return self._items(after, "get") if first_time else self._review(after)

        def several(text: str) -> Answer:
            numbers = {whole_number(word) for word in text.replace(",", " ").replace("、", " ").split()}
            if not numbers <= set(range(1, len(items) + 1)):
                raise GameError(N_("Give a whole number from {least} to {most}."), least=1, most=len(items))
            return Answer("", then=partial(chosen, *(items[number - 1] for number in numbers)))

        def answer(item: Item) -> Answer:
            if isinstance(item, str):
                return Answer(pardon_name(item), then=partial(chosen, item))
            note: Words = colour_name(str(game.deed(item).printed.group))
            if completer(game, item) == taker:
                note = say("★ completes {colours}", colours=note)
            return Answer(deed_words(game, item), note=note, then=partial(chosen, item))

        if not items:
            return chosen()
        title = self.say("What does {seat:player} give? Type one number or several.", seat=giver)
        answers = [*map(answer, items), Answer(_("None of these"), then=chosen, number=0)]
        return Question(title, [], answers, len(items), several)

    def _outcomes(self, terms: Terms, *seats: Seat) -> list[Words]:
        label = self.narrator.cast.label
        return [
            Line(label(seat), ": ", Line.join(_(", "), trades.outcome(self.game, terms, seat)))
            for seat in seats
        ]

    def _review(self, draft: TradeDraft, *news: Words) -> Question:
        game, state = self.game, self.asker.state
        terms = game.terms(*draft)
        lines, answers = [_swap(self.asker, draft.give, draft.get)], []
        if terms.refusal is None:
            lines += self._outcomes(terms, draft.seat, draft.partner)
            lines += [trades.relief_line(game, terms)] if game.debt else []
            first = [moves.Decline(draft.seat)] if game.state is not state else []
            label = _("Pledge") if game.phase == "rescue" else _("Send offer")
            answers.append(Answer(label, [*first, terms.move], number=1))
        else:
            lines.append(self.narrator.tell(terms.refusal))
        if least := trades.least_price(terms):
            lines.append(say("The least legal price is {least:money}.", least=least[1]))
        changes = [
            (_("Pay cash"), partial(self._cash, draft, 1)),
            (_("Ask for cash"), partial(self._cash, draft, -1)),
            (_("Change what you give"), partial(self._items, draft, "give")),
            (_("Change what you get"), partial(self._items, draft, "get")),
        ]
        if not game.debt and (cpu := trades.pricing_cpu(self.asker.session.match, draft.partner)):
            changes.append((_("Balance this deal"), partial(self._balance, draft, cpu)))
        answers += [
            Answer(words, then=then, number=number) for number, (words, then) in enumerate(changes, 2)
        ]
        title = self.say("A deal with {seat:player}", seat=draft.partner)
        return Question(title, [*news, *lines], [*answers, Answer(_("Cancel"), number=0)], None)

    def _balance(self, draft: TradeDraft, cpu: Cpu[Any]) -> Question:
        cash, words = trades.balance(self.asker.session, cpu, *draft)
        return self._review(draft if cash is None else draft.paying(cash), words)

    def _cash(self, draft: TradeDraft, sign: int) -> Question:
        def read(text: str) -> Answer:
            return Answer("", then=partial(self._review, draft.paying(sign * whole_number(text))))

        return Question(_("Type the amount. Enter goes back."), read=read)


def _swap(asker: Asker, give: Bundle, get: Bundle) -> Words:
    game = View(asker.state)

    def side(bundle: Bundle) -> Words:
        cash = [asker.narrator.score(bundle.cash)] if bundle.cash else []
        deeds = [deed_words(game, square) for square in bundle.squares]
        return listed([*deeds, *map(pardon_name, bundle.cards), *cash]) or _("nothing")

    return say("You give {give}, and get {get}.", give=side(give), get=side(get))
