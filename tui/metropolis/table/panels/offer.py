"""An offer, as its receiver sees it: accept, decline or counter."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import Bundle, View, moves
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.text import cut
from tui.metropolis.play.holdings import Item
from tui.metropolis.play.keys import PASS
from tui.metropolis.play.trades import relief_line
from tui.metropolis.table.holdings import draw_item
from tui.metropolis.table.panels.base import MetropolisPanel, fitted
from tui.metropolis.table.panels.trade import TradePanel
from tui.metropolis.table.panels.trade_outcome import OUTCOME_ROWS, columns, draw_outcome
from tui.play.keys import CONFIRM, YES, Key
from tui.play.questions import Choice
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money

if TYPE_CHECKING:
    from tui.metropolis.table.view import MetropolisView

COUNTER = Key("metropolis.counter", "c", N_("Counter"))
SILENCE = Key("metropolis.silence", "m", N_("No more CPU offers"))

NOTE_ROWS = 3


def _items(bundle: Bundle) -> list[Item]:
    return [*bundle.squares, *bundle.cards]


class OfferPanel(MetropolisPanel):
    """Enter declines, so that a player who keeps pressing it never gives a deed away."""

    large = True
    help_topic = "trade"

    def __init__(self, view: "MetropolisView", seat: Seat) -> None:
        super().__init__(view)
        offer = self.game.offer
        assert offer is not None
        self.seat, self.offer, self.decline = seat, offer, moves.Decline(seat)
        self.before_offer = View(self.state.apply(self.decline))
        self.terms = self.before_offer.terms(offer.seat, seat, offer.give, offer.get)
        self.scroller = Scroller()
        self.rows = max(len(_items(side)) + bool(side.cash) for side in (offer.give, offer.get))

    def title(self) -> Words:
        return self.say("{seat:player}: an offer from {maker:player}", seat=self.seat, maker=self.offer.seat)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 66), min(self.rows + OUTCOME_ROWS + NOTE_ROWS + 5 * self.touch, height)

    def lit(self) -> Collection[int]:
        return (*self.offer.give.squares, *self.offer.get.squares)

    def _note(self) -> Line:
        if self.game.debt:
            return Line(_("Accepting makes this your pledge."), " ", relief_line(self.game, self.terms))
        return Line(*self.speech())

    def draw(self, canvas: Canvas) -> None:
        end = self.draw_buttons(canvas, self.buttons()) - NOTE_ROWS
        canvas.lines(end, fitted(self._note(), canvas.width, NOTE_ROWS))
        sides = ((self.seat, self.offer.get), (self.offer.seat, self.offer.give))
        for column, (seat, bundle) in zip(columns(canvas.sub(height=end - 1)), sides, strict=True):
            column.put(0, 0, cut(self.say("{seat:player} gives", seat=seat), column.width))
            items, outcome = (
                _items(bundle),
                min(self.rows + 2, column.height - OUTCOME_ROWS - 2 * column.upright),
            )
            listed = column.sub(0, 1, height=min(self.rows, outcome - 1))
            for index, row in self.scroller.rows(listed, self.rows):
                if bundle.cash and index == 0:
                    row.put(0, 0, styled(money(bundle.cash), "bold"))
                elif (number := index - bool(bundle.cash)) < len(items):
                    draw_item(row, self.game, items[number], "bold")
            draw_outcome(column.sub(0, outcome), self.before_offer, self.terms, seat)

    def _silence(self) -> None:
        self.table.submit(self.decline)
        self.table.notice(_("The CPUs will make no more offers. The settings can bring them back."), "info")
        settings.change(cpu_offers=False)

    def buttons(self) -> list[Choice]:
        buttons = [
            self.move_action(CONFIRM, self.decline, _("Decline")),
            self.move_action(YES, moves.Accept(self.seat), _("Accept")),
        ]
        if self.before_offer.phase == "turn":
            buttons.append(Choice(COUNTER, lambda: TradePanel(self.view, self.seat).open()))
            if self.offer.seat not in self.table.match.people and self.table.session.assists:
                buttons.append(Choice(SILENCE, self._silence, commits=True))
        return buttons

    def actions(self) -> list[Choice]:
        scrolling = self.scroller.actions() if self.scroller.count > self.scroller.height else []
        decline = self.move_action(PASS, self.decline, _("Decline"))
        decline.listed = False
        return [*self.buttons(), *scrolling, decline]
