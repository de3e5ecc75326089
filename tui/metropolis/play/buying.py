"""An unowned deed: buying it, or bidding for it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.protocols import Seat
from metropolis import GROUPS, SQUARES, View, moves
from metropolis.model.board import BID_STEP
from metropolis.model.pending import Bidding
from tui.metropolis.play.decision import Decision
from tui.metropolis.play.floor import FloorAsker
from tui.metropolis.play.keys import PASS
from tui.metropolis.play.situation import holders
from tui.play.inputs import Amount
from tui.play.keys import YES, Key
from tui.play.narrator import Narrator
from tui.play.questions import Choice, Entry, Question
from tui.words.i18n import N_, _
from tui.words.line import Words, styled
from tui.words.wording import money

AUCTION = Key("metropolis.auction", "a", N_("Put up for auction"))
RAISES = {
    10: Key("metropolis.raise-10", "a", N_("raise by 10")),
    50: Key("metropolis.raise-50", "s", N_("raise by 50")),
    100: Key("metropolis.raise-100", "d", N_("raise by 100")),
}
STAY_OUT = Key("metropolis.stay-out", "q", N_("Stay out"))


class Buying(Decision):
    @property
    def square(self) -> int:
        return self.game.player(self.seat).at

    @property
    def squares(self) -> Sequence[int]:
        return GROUPS[str(SQUARES[self.square].group)]

    @property
    def after(self) -> View:
        """The game once it is bought, if it can be."""
        buy = moves.Buy(self.seat)
        return View(self.state.apply(buy)) if self.state.is_legal(buy) else self.game

    def question(self) -> Question:
        game, say, seat, price = self.game, self.say, self.seat, SQUARES[self.square].price
        refuse = (
            self.choice(AUCTION, moves.Auction(seat), brief=_("auction"))
            if game.rules.auctions
            else self.choice(PASS, moves.Pass(seat))
        )
        label, left = say("Buy for {price:money}", price=price), game.player(seat).cash - price
        buy = self.choice("buy", moves.Buy(seat), label=label, brief=_("buy"), targets=[self.square])
        choices, outcome = [buy, refuse], say("You would have {left:money} left.", left=left)
        if buy.why_not:
            choices, outcome = [refuse], styled(buy.why_not, "bad")
        elif left < 0:
            short = say("You are {short:money} short, and would have to mortgage.", short=-left)
            outcome = styled(short, "gold")
        title = say("{seat:player}: buy {square:square}?", seat=seat, square=self.square)
        lines = [holders(self.narrator, game, self.square, seat), outcome]
        return Question("buy", title, lines, choices, choices[0].id)


def high_bid(narrator: Narrator, bidding: Bidding, sold: bool = False) -> Words:
    if bidding.bidder is None:
        return _("No bid yet")
    template = N_("Sold to {seat:player} for {bid}") if sold else N_("High bid {bid}: {seat:player}")
    return narrator.say(template, seat=bidding.bidder, bid=styled(money(bidding.bid), "gold"))


def standing(asker: FloorAsker, game: View, bidding: Bidding, seat: Seat) -> Words:
    if seat == bidding.bidder:
        return styled(_("leads"), "bold good")
    if seat == game.to_act:
        return styled(_("asked"), "gold")
    if asker.session.highest_bids.get(seat) == 0:
        return styled(_("out"), "dim")
    passed = isinstance(game.to_act, int) and seat in game.others(game.to_act)[::-1][: bidding.passes]
    return styled(_("passed"), "dim") if passed else ""


class Bid(Decision):
    """Enter bids above the list price or the cash in hand only a sum that the player has set."""

    def __init__(self, asker: FloorAsker, seat: Seat) -> None:
        super().__init__(asker, seat)
        bidding, self.open_bids = self.game.auction, self.game.legal_bids(seat)
        assert bidding is not None
        self.bidding, self.amount = bidding, self.open_bids.start
        self.price, self.cash = SQUARES[bidding.square].price, self.game.player(seat).cash
        self._wished = False

    def outcome(self) -> Words:
        """Of the bid as it stands."""
        if not self.open_bids:
            return styled(_("Another bid is beyond your reach."), "dim")
        if reason := self.state.why_not(moves.Bid(self.seat, self.amount)):
            return styled(self.narrator.tell(reason), "bad")
        if (left := self.cash - self.amount) < 0:
            return styled(self.say("You would have to raise {short:money}.", short=-left), "gold")
        return self.say("You would have {left:money} left.", left=left)

    def question(self) -> Question:
        bidding, seat = self.bidding, self.seat
        title = self.say(
            "{seat:player}: auction of {square:square}, priced {price:money}",
            seat=seat,
            square=bidding.square,
            price=self.price,
        )
        lines = [high_bid(self.narrator, bidding), self.outcome()]
        if all(bid.seat != seat for bid in bidding.bids):
            lines.insert(1, holders(self.narrator, self.game, bidding.square, seat))
        safe = self.open_bids and (self._wished or self.amount <= min(self.price, self.cash))
        return Question("auction", title, lines, self._entries(), "bid" if safe else STAY_OUT.id)

    def _entries(self) -> Sequence[Entry]:
        session, lot = self.asker.session, self.bidding.square
        leaving = [
            self.choice(PASS, moves.Pass(self.seat), number=2),
            Choice(STAY_OUT, lambda: session.bid_up_to(self.seat, lot, 0), commits=True, number=3),
        ]
        if not self.open_bids:
            return leaving
        label = self.say("Bid {amount:money}", amount=self.amount)
        bid = moves.Bid(self.seat, self.amount)
        return [
            self.choice("bid", bid, label=label, key=YES, targets=[self.bidding.square]),
            *leaving,
            replace(session.limit_choice(self.seat), listed=False),
            Amount("amount", _("Your bid"), self.amount, self._set, self.open_bids, BID_STEP, then="bid"),
            *(
                self.choice(key, moves.Bid(self.seat, total), label=money(total))
                for step, key in RAISES.items()
                for total in [self.bidding.bid + step]
            ),
        ]

    def _set(self, amount: int) -> None:
        self.amount, self._wished = amount, True
