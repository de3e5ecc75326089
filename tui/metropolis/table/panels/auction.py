"""An auction, as everyone sees it and as the person who is asked answers it."""

from collections.abc import Collection
from functools import partial

from metropolis import GROUPS, SQUARES
from metropolis.model.pending import Bidding
from tui.kit.canvas import Canvas
from tui.kit.field import AmountField
from tui.kit.keys import DOWN, LESS, MORE, UP
from tui.kit.stack import Stack
from tui.kit.text import cut, short_names, width_of
from tui.metropolis.play.buying import RAISES, Bid, high_bid, standing
from tui.metropolis.play.names import square_name
from tui.metropolis.play.situation import holders
from tui.metropolis.table import cards
from tui.metropolis.table.panels.base import (
    LEAST_WIDE,
    BoardView,
    MetropolisPanel,
    first_fitting,
    steady_text,
)
from tui.play.inputs import Amount
from tui.play.questions import Choice
from tui.play.table_keys import HIGHEST_BID
from tui.table.tabletop import within
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import money

MOST_BIDS, FIELD_CELLS = 4, 19


class WatchAuctionPanel(MetropolisPanel):
    large, widest = True, 70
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

    def lit(self) -> Collection[int]:
        return self.bidding.queue or GROUPS[str(SQUARES[self.bidding.square].group)]

    def parts(self, stack: Stack) -> None:
        rows = len(self.game.playing) + 6 if stack.width < LEAST_WIDE else cards.MOST_ROWS + 1
        stack.block(self._draw_bidding, rows, least=1, grows=True)
        self.answer_parts(stack)

    def answer_parts(self, stack: Stack) -> None:
        seat, buttons = self.game.to_act, self.table.session.side_choices()
        asked = isinstance(seat, int) and not self.view.motion.sold
        awaited = self.say("{seat:player} is to bid or pass.", seat=seat) if asked else ""
        stack.text("", awaited, style="dim", least=2)
        if buttons:
            stack.buttons(buttons)
        else:
            stack.text("")

    def _draw_bidding(self, canvas: Canvas) -> None:
        if canvas.width < LEAST_WIDE:
            deed = SQUARES[self.bidding.square]
            room = canvas.right(0, money(deed.price), "dim") - 1
            canvas.put(0, 0, cut(square_name(deed.square), room), "bold")
            side = canvas.sub(0, 1)
        else:
            card = canvas.sub(0, 0, cards.WIDTH, min(canvas.height - 1, cards.MOST_ROWS))
            cards.draw_square_card(card, self.game, self.bidding.square)
            side = canvas.sub(cards.WIDTH + 2)
        high = high_bid(self.view.narrator, self.bidding, bool(self.view.motion.sold))
        side.put(0, 0, within(high, side.width), "bold")
        y = self._draw_bidders(side, 1 + (side.height > len(self.game.playing) + 6))
        y += side.height > y + 4
        bids = [Line(self.cast.shape(bid.seat), money(bid.amount)) for bid in reversed(self.bidding.bids)]
        who = holders(self.view.narrator, self.game, self.bidding.square, self.table.acting)
        y = side.paragraph(y, who)
        if bids and y < side.height:
            latest = [Line.join(_(", "), bids[:count]) for count in range(min(len(bids), MOST_BIDS), 0, -1)]
            forms = [self.say("Latest bids: {bids}", bids=it) for it in latest]
            side.lines(y, first_fitting(forms, side.width, side.height - y), "dim")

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
            row.right(0, cut(standing(self.view.asker, game, self.bidding, seat), row.width - 24))
        return top + 1 + len(game.playing)


class AuctionPanel(WatchAuctionPanel):
    draft: Bid

    def __init__(self, view: BoardView, draft: Bid) -> None:
        super().__init__(view, draft)
        self.field = AmountField()

    def title(self) -> Words:
        return Line(super().title(), " · ", self.cast.label(self.draft.seat))

    def typed(self, key: str, text: str | None) -> bool:
        return "amount" in self.question and self.field.typed(self.question["amount"], key, text)

    def answer_parts(self, stack: Stack) -> None:
        buttons = self.buttons()
        raises = [it for key in (*RAISES.values(), HIGHEST_BID) for it in buttons if it.key is key]
        outcome = self.draft.outcome()
        beside = stack.width >= LEAST_WIDE and width_of(outcome) <= stack.width - FIELD_CELLS
        stack.targets(partial(self._draw_amount, outcome if beside else ""))
        if not beside:
            steady_text(stack, 1, outcome)
        stack.buttons([it for it in buttons if it not in raises])
        stack.buttons(raises)

    def _draw_amount(self, outcome: Words, canvas: Canvas) -> None:
        x = self.field.draw(canvas, self.question["amount"]) + 2 if "amount" in self.question else 0
        canvas.put(x, 0, outcome)

    def actions(self) -> list[Choice]:
        steps = [
            Choice(key, partial(amount.step, way), brief=_("amount"), listed=key in (MORE, LESS))
            for key, way in ((MORE, 1), (LESS, -1), (UP, 1), (DOWN, -1))
            for amount in self.question.inputs
            if isinstance(amount, Amount)
        ]
        return [*super().actions(), *steps]
