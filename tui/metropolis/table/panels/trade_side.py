"""One column of the trade editor: what a player has, and what of it is in the deal."""

from engine.core.protocols import Seat
from metropolis import Bundle, View
from tui.kit.listing import Listing
from tui.metropolis.play.holdings import Item, completer, items_of
from tui.metropolis.table.panels.amount import AmountField

CASH_STEP = 10


class TradeSide:
    def __init__(self, game: View, seat: Seat, taker: Seat, bundle: Bundle) -> None:
        self.seat = seat
        self.items: list[Item] = items_of(game, seat)
        self.chosen = {item for item in self.items if item in (*bundle.squares, *bundle.cards)}
        self.cash = AmountField(bundle.cash, CASH_STEP, range(game.player(seat).cash + 1))
        self.sought = {
            item for item in self.items if isinstance(item, int) and completer(game, item) == taker
        }
        """The lots that would complete a colour for the other side."""
        first = self.chosen or self.sought
        self.listing = Listing(next((n for n, item in enumerate(self.items) if item in first), 0))

    @property
    def current(self) -> Item | None:
        return self.items[self.listing.cursor] if self.items else None

    @property
    def bundle(self) -> Bundle:
        squares = [item for item in self.chosen if isinstance(item, int)]
        return Bundle(squares, [item for item in self.chosen if isinstance(item, str)], self.cash.value)
