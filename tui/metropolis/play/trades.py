"""Drawing up a trade, a counter-offer, a debtor's offer or a helper's pledge."""

from collections.abc import Collection
from functools import partial
from typing import Any

from engine.core.dial import LapsingBot
from engine.core.protocols import Seat
from metropolis import SQUARES, Bundle, moves
from metropolis.bots.advice import balancing_cash, price_named
from metropolis.bots.player import Cpu
from metropolis.chapters.terms import Terms
from metropolis.refusals import PriceTooLow, Reason
from tui.metropolis.play.deals import Deal, relief_line
from tui.metropolis.play.decision import Business
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.keys import CLEAR
from tui.metropolis.play.names import colour_name
from tui.metropolis.play.situation import Item, by_group, completer
from tui.play.inputs import Amount, Option, PickMany, PickOne
from tui.play.keys import BACK, Key
from tui.play.questions import Choice, Entry, Question, nothing
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, money, say

BALANCE = Key("metropolis.ask-price", "a", N_("Balance this deal"))
LEAST_PRICE = Key("metropolis.least-price", "m", N_("Least legal price"))

CASH_STEP = 10
GOODS, CASH = ("give", "get"), ("pay", "ask")
"""The ids of each side's inputs."""


class TradeDraft(Deal, Business):
    def __init__(self, asker: FloorAsker, seat: Seat) -> None:
        super().__init__(asker, seat)
        self.reply: Line | None = None
        """What came of balancing it, until it changes."""
        shown = asker.session.shown
        match [move for _state, move in asker.session.match.history[max(shown - 2, 0) : shown]]:
            case [moves.Offer() as own, moves.Decline()] if own.seat == seat:  # So that it can be improved.
                self.partner, self.bundles = own.to, (own.give, own.get)
            case _ if not self.offer:
                self.partner, self.bundles = max(self.partners, key=self._promise), (Bundle(), Bundle())

    def refit(self) -> None:
        if not self.offer:
            self._game = self.asker.game
        self.partner = self.partner if self.partner in self.partners else self.partners[0]
        for side in (0, 1):
            self.pick(side, self.goods(side))

    @property
    def partners(self) -> tuple[Seat, ...]:
        game = self.game
        if self.offer:
            return (self.offer.seat,)
        if game.debt:
            return game.helpers if game.debt.debtor == self.seat else (game.debt.debtor,)
        return game.others(self.seat)

    def _deeds(self, seat: Seat) -> list[int]:
        """Those that can be traded."""
        return [it for it in by_group(self.game.player(seat).deeds) if not self.game.why_not_trade(seat, it)]

    def _completing(self, giver: Seat, taker: Seat) -> list[int]:
        return [square for square in self._deeds(giver) if completer(self.game, square) == taker]

    def sought(self, side: int) -> list[int]:
        """Its lots that would complete a colour for the other side."""
        return self._completing(self.seats[side], self.seats[1 - side])

    def _promise(self, partner: Seat) -> tuple[bool, bool]:
        """It opens with whoever could complete a colour for the player, or else has anything."""
        return bool(self._completing(partner, self.seat)), bool(self._deeds(partner))

    # Changes

    def _put(self, side: int, bundle: Bundle) -> None:
        self.bundles, self.reply = (self.bundles[0], bundle) if side else (bundle, self.bundles[1]), None

    def pick(self, side: int, items: Collection[Item]) -> None:
        squares = [it for it in self._deeds(self.seats[side]) if it in items]
        cards = [it for it in self.game.player(self.seats[side]).cards if it in items]
        self._put(side, Bundle(squares, cards, self.bundles[side].cash))

    def set_cash(self, side: int, cash: int) -> None:
        """Cash goes one way only."""
        self._put(side, self.bundles[side].with_cash(cash))
        if cash:
            self._put(1 - side, self.bundles[1 - side].with_cash(0))

    def turn_to(self, partner: Seat) -> None:
        if partner != self.partner:
            self.partner = partner
            self._put(1, Bundle())

    def toggle_deed(self, square: int) -> int | None:
        """In or out, with its owner as the partner. Returns its side, if it can be traded."""
        owner = self.game.deed(square).owner
        if owner is None or owner not in (self.seat, *self.partners) or square not in self._deeds(owner):
            return None
        if side := int(owner != self.seat):
            self.turn_to(owner)
        self.pick(side, {*self.goods(side)} ^ {square})
        return side

    def _clear(self) -> None:
        self.bundles, self.reply = (Bundle(), Bundle()), None

    # Prices

    def _least_price(self, terms: Terms) -> tuple[int, int] | None:
        """The side that has to add cash to make the deal legal, and the least that will do."""
        needs = ((side, legal.start) for side, legal in enumerate((terms.pay, terms.ask)) if legal.start)
        return next(needs, None) if terms.refusal else None

    def _saving_price(self, terms: Terms) -> tuple[int, int] | None:
        """In a debt, the helper's side, and the least cash with which this deal alone would be enough."""
        if not self.game.debt:
            return None
        side = int(self.game.debt.debtor == self.seat)
        legal = (terms.pay, terms.ask)[side]
        cash = max(self.bundles[side].cash + self.game.shortfall - terms.relief, legal.start)
        return (side, cash) if cash in legal else None

    def _cpu(self) -> Cpu[Any] | None:
        """The partner's player, if it is one of the game's own CPUs, which can name a price."""
        match = self.asker.session.match
        bot = None if self.partner in match.people else match.bot(self.partner)
        if isinstance(bot, LapsingBot):
            bot = bot.playing(self.game.state)
        return bot if isinstance(bot, Cpu) else None

    def _balance(self) -> None:
        """At the cash to which a CPU agrees. Between people, at the least that saves the debtor."""
        narrator = self.narrator
        if cpu := self._cpu():
            cpu.rounds_left = self.asker.session.match.rounds_left()
            cash = balancing_cash(self.game.state, *self.seats, *self.bundles, cpu)
            if isinstance(cash, int):
                self.set_cash(0, max(cash, 0))
                self.set_cash(1, max(-cash, 0))
            if isinstance(cash, Reason):
                self.reply = styled(narrator.tell(cash), "bad")
            else:
                quote = price_named(cash) if isinstance(cash, int) else cash
                self.reply = narrator.quote(self.partner, partial(narrator.tell, quote))
        elif price := self._saving_price(self.terms()):
            self.set_cash(*price)
        else:
            self.reply = styled(_("No price that can be paid for this would cover the debt."), "bad")

    # The question

    def verdict(self) -> list[Line]:
        terms = self.terms()
        if self.reply:
            relief = self.game.debt and not terms.refusal
            return [self.reply, relief_line(self.game, terms)] if relief else [self.reply]
        if not any(self.bundles):
            advice = [styled(_("Choose what changes hands, and type any cash."), "dim")]
            if self.sought(0) or self.sought(1):
                advice.append(styled(_("A lot marked ★ would complete a colour."), "dim"))
            return advice
        if terms.refusal is None:
            legal = styled(_("✓ This is a legal trade."), "good")
            return [legal, relief_line(self.game, terms)] if self.game.debt else [legal]
        why = styled(Line("✗ ", self.narrator.tell(terms.refusal)), "bad")
        if (least := self._least_price(terms)) and not isinstance(terms.refusal, PriceTooLow):
            return [why, say("The least legal price is {least:money}.", least=least[1])]
        return [why]

    def _inputs(self, side: int) -> list[Entry]:
        game, giver, sought = self.game, self.seats[side], self.sought(side)

        def option(item: int) -> Option:
            group = colour_name(str(SQUARES[item].group))
            note = say("★ completes {colours}", colours=group) if item in sought else group
            return Option(item, self._name(item), Line(note, _(", "), money(SQUARES[item].price)), [item])

        barred = [it for it in game.player(giver).deeds if game.why_not_trade(giver, it)]
        built = [*map(colour_name, dict.fromkeys(str(SQUARES[it].group) for it in barred))]
        cards = [Option(deck, self._name(deck)) for deck in game.player(giver).cards]
        options, pick = [*map(option, self._deeds(giver)), *cards], partial(self.pick, side)
        help = say("Built on, so not for trade: {colours}.", colours=listed(built)) if built else ""
        goods = PickMany(
            GOODS[side], self.heading(side), options, self.goods(side), pick, help=help, number=2 + side
        )
        if game.debt and game.debt.debtor == giver:
            return [goods]
        label, means = self.say("{seat:player} pays", seat=giver), range(game.player(giver).cash + 1)
        cash, change = self.bundles[side].cash, partial(self.set_cash, side)
        return [goods, Amount(CASH[side], label, cash, change, means, CASH_STEP, number=4 + side)]

    def _sending(self, terms: Terms) -> Choice:
        why_not: Words | None = self.narrator.tell(terms.refusal) if terms.refusal else None
        if self.offer and self.bundles == (self.offer.get, self.offer.give):
            why_not = _("This is the offer that you were made. Change it first.")
        send = partial(self.asker.play, *[moves.Decline(self.seat)] * bool(self.offer), terms.move)
        label = _("Pledge") if self.game.phase == "rescue" else _("Send offer")
        return Choice("send", send, label, why_not=why_not, targets=self.squares, number=9, commits=True)

    def question(self) -> Question:
        game, terms, label = self.game, self.terms(), self.narrator.cast.label
        entries = sorted([*self._inputs(0), *self._inputs(1)], key=lambda entry: entry.number or 0)
        if len(partners := [(seat, label(seat)) for seat in self.partners]) > 1:
            entries.insert(
                0, PickOne("partner", _("Partner"), partners, self.partner, self.turn_to, number=1)
            )
        too_little = not terms.refusal and game.shortfall > terms.relief
        if price := self._saving_price(terms) if too_little else self._least_price(terms):
            words = say("Set {least:money}", least=price[1])
            entries.append(Choice(LEAST_PRICE, partial(self.set_cash, *price), words, number=6))
        if game.debt or self._cpu():
            entries.append(Choice(BALANCE, self._balance, number=7))
        entries += [
            Choice(CLEAR, self._clear, number=8),
            self._sending(terms),
            Choice(BACK, nothing, number=0, closes=True),
        ]
        title = _("Counter-offer") if self.offer else _("Trade")
        if game.debt:
            title = _("Pledge") if game.phase == "rescue" else _("Offer for a rescue")
        if not any(self.bundles):
            return Question("trade", title, self.verdict(), entries)
        return Question("trade", title, [*self._outcome_lines(), *self.verdict()], entries, "send")
