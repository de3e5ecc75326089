"""An auction, as everyone sees it and as the person who is asked answers it."""

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import GROUPS, SQUARES, moves
from metropolis.model.board import BID_STEP
from metropolis.model.pending import Bidding
from tui.kit.canvas import Canvas
from tui.kit.keys import DOWN, LESS, MORE, UP
from tui.kit.text import cut, short_names
from tui.metropolis.play.keys import PASS
from tui.metropolis.play.names import square_name
from tui.metropolis.play.situation import holders
from tui.metropolis.table import cards
from tui.metropolis.table.panels.amount import AmountField
from tui.metropolis.table.panels.base import MetropolisPanel, fitted
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView

RAISES = {
    10: Key("metropolis.raise-10", "a", N_("raise by 10")),
    50: Key("metropolis.raise-50", "s", N_("raise by 50")),
    100: Key("metropolis.raise-100", "d", N_("raise by 100")),
}
STAY_OUT = Key("metropolis.stay-out", "q", N_("Stay out"))

BUTTON_ROWS = 2


class WatchAuctionPanel(MetropolisPanel):
    large = True
    help_topic = "auction"

    @property
    def bidding(self) -> Bidding:
        bidding = self.game.auction
        assert bidding is not None
        return bidding

    def title(self) -> Words:
        if self.game.turn in self.game.playing:
            return _("Auction")
        return self.say("The bank's auction: {count} more to come", count=len(self.bidding.queue))

    def size(self, width: int, height: int) -> tuple[int, int]:
        if self.page.upright:
            return width, len(self.game.playing) + 5 + self.answer_rows()
        return min(width, 70), min(height, 17)

    def answer_rows(self) -> int:
        return 2 + self.touch if self.table.extra_buttons() else 2

    def lit(self) -> Collection[int]:
        return self.bidding.queue or GROUPS[str(SQUARES[self.bidding.square].group)]

    def draw(self, canvas: Canvas) -> None:
        side = upper = canvas.sub(
            height=canvas.height - (self.answer_rows() if canvas.upright else BUTTON_ROWS + 1)
        )
        if canvas.upright:
            deed = SQUARES[self.bidding.square]
            side.put(0, 0, cut(square_name(deed.square), side.right(0, money(deed.price), "dim") - 1), "bold")
            side = side.sub(0, 1)
        else:
            card = upper.sub(0, 0, cards.WIDTH, min(upper.height - 1, cards.MOST_ROWS))
            cards.draw_square_card(card, self.game, self.bidding.square)
            side = upper.sub(cards.WIDTH + 2)
        side.put(0, 0, cut(self._high_bid(), side.width), "bold")
        y = self._draw_bidders(side, 1 + (side.height > len(self.game.playing) + 6))
        y += side.height > y + 4
        bids = [Line(self.cast.shape(bid.seat), money(bid.amount)) for bid in reversed(self.bidding.bids)]
        who = holders(self.view.narrator, self.game, self.bidding.square, self.table.acting)
        y = side.lines(y, fitted(who, side.width, 2))
        if bids:
            so_far = self.say("Bids: {bids}", bids=Line.join(_(", "), bids))
            side.lines(y, fitted(so_far, side.width, side.height - y), "dim")
        self.draw_answer(canvas.sub(0, upper.height))

    def _high_bid(self) -> Line:
        bidding = self.bidding
        if bidding.bidder is None:
            return Line(_("No bid yet"))
        bid = styled(money(bidding.bid), "gold")
        if self.view.motion.sold:
            return self.say("Sold to {seat:player} for {bid}", seat=bidding.bidder, bid=bid)
        return self.say("High bid {bid}: {seat:player}", seat=bidding.bidder, bid=bid)

    def _draw_bidders(self, canvas: Canvas, top: int) -> int:
        game = self.game
        canvas.sub(width=23).right(top, _("reach"), "dim")
        for y, seat in enumerate(game.playing, top + 1):
            row = canvas.sub(0, y, height=1)
            if seat == game.to_act:
                row.tint("raised")
                row.put(0, 0, "▸", "gold")
            row.put(1, 0, short_names(self.cast.label(seat), 11))
            row.sub(width=23).right(0, money(game.reach(seat)))
            row.right(0, cut(self._standing(seat), row.width - 24))
        return top + 1 + len(game.playing)

    def _standing(self, seat: Seat) -> Words:
        game, bidding = self.game, self.bidding
        if seat == bidding.bidder:
            return styled(_("leads"), "bold good")
        if seat == game.to_act:
            return styled(_("asked"), "gold")
        if self.table.session.highest_bids.get(seat) == 0:
            return styled(_("out"), "dim")
        passed = isinstance(game.to_act, int) and seat in game.others(game.to_act)[::-1][: bidding.passes]
        return styled(_("passed"), "dim") if passed else ""

    def draw_answer(self, canvas: Canvas) -> None:
        if isinstance(seat := self.game.to_act, int) and not self.view.motion.sold:
            canvas.put(0, 1, self.say("{seat:player} is to bid or pass.", seat=seat), "dim")
            self.draw_buttons(canvas, self.table.extra_buttons(), 2)


class AuctionPanel(WatchAuctionPanel):
    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        self.seat, self.open_bids = seat, self.game.legal_bids(seat)
        self.amount = AmountField(self.open_bids.start, BID_STEP, self.open_bids)

    def title(self) -> Words:
        return Line(super().title(), " · ", self.cast.label(self.seat))

    def answer_rows(self) -> int:
        return 3 * self.touch

    def typed(self, key: str, text: str | None) -> bool:
        return bool(self.open_bids) and self.amount.typed(key, text)

    def draw_answer(self, canvas: Canvas) -> None:
        bid, left = self.amount.value, self.game.player(self.seat).cash - self.amount.value
        if not self.open_bids:
            canvas.put(0, 0, _("Another bid is beyond your reach."), "dim")
        else:
            x = self.amount.draw(canvas, 0, 0) + 2
            if refusal := self.why_not(moves.Bid(self.seat, bid)):
                outcome = styled(refusal, "bad")
            elif left < 0:
                outcome = styled(self.say("You would have to raise {short:money}.", short=-left), "gold")
            else:
                outcome = self.say("You would have {left:money} left.", left=left)
            canvas.sub(x).lines(0, fitted(outcome, canvas.width - x, canvas.touch))
        buttons = self.buttons()
        raises = [action for action in buttons if action.key in RAISES.values()]
        self.draw_buttons(canvas, [action for action in buttons if action not in raises], canvas.touch)
        self.draw_buttons(canvas, self.table.extra_buttons() or raises, 2 * canvas.touch)

    def _stay_out(self) -> None:
        self.table.session.bid_up_to(self.seat, 0)
        if self.table.session.over_days:  # The server passes for the player.
            self.table.wake()
        else:
            self.table.submit(moves.Pass(self.seat))

    def buttons(self) -> list[Choice]:
        passing, stay_out = moves.Pass(self.seat), Choice(STAY_OUT, self._stay_out, commits=True)
        if not self.open_bids:
            return [self.move_action(CONFIRM, passing, _("Pass")), stay_out]
        label = self.say("Bid {amount:money}", amount=self.amount.value)
        return [
            self.move_action(CONFIRM, moves.Bid(self.seat, self.amount.value), label),
            self.move_action(PASS, passing),
            stay_out,
            *(
                self.move_action(key, moves.Bid(self.seat, self.bidding.bid + step), f"+{money(step)}")
                for step, key in RAISES.items()
            ),
        ]

    def actions(self) -> list[Choice]:
        if not self.open_bids:
            return [*self.buttons(), self.move_action(PASS, moves.Pass(self.seat))]
        steps = ((MORE, 1), (LESS, -1), (UP, 1), (DOWN, -1))
        return self.buttons() + [
            Choice(key, partial(self.amount.step, way), brief=_("amount"), listed=key in (MORE, LESS))
            for key, way in steps
        ]
