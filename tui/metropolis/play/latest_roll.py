"""What has happened since the dice last fell, which a board goes on showing."""

from engine.core.facts import Event
from engine.core.protocols import Seat
from engine.match import Match
from metropolis import cash_changes, events, moves

RECALLED_MOVES = 60


class LatestRoll:
    def recall(self, match: Match, shown: int) -> None:
        """Start afresh, with the dice, the card and the money as the first `shown` moves left them."""
        self.dice: tuple[int, int] | None = None
        self.roller: Seat | None = None
        """Who threw the dice. None while they tumble."""
        self.card: events.CardDrawn | None = None
        self.deed: int | None = None
        """The deed that was last paid for or on."""
        self.changes: dict[Seat, int] = {}
        """What each player has gained or lost since the dice last fell."""
        recent = range(max(shown - RECALLED_MOVES, 0), shown)
        rolls = (index for index in reversed(recent) if isinstance(match.history[index][1], moves.Dice))
        for index in range(next(rolls, recent.start), shown):
            for event in match.events_at(index):
                self.note(event)

    def note(self, event: Event) -> None:
        match event:
            case events.DiceRolled() | events.OrderRolled():
                self.dice, self.roller = (event.first, event.second), event.seat
                self.changes, self.deed = {}, None
                if not (isinstance(event, events.DiceRolled) and event.purpose == "utility"):
                    self.card = None
            case events.OrderSettled():
                self.dice = self.roller = None
            case events.CardDrawn():
                self.card = event
            case events.TurnBegan():
                self.card = None
            case events.Bought() | events.RentPaid() | events.RentWaived():
                self.deed = event.square
        for seat, change in cash_changes(event):
            so_far = self.changes.get(seat, 0)
            self.changes[seat] = so_far + change if so_far * change > 0 else change
