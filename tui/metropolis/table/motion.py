"""What the table shows while a move's events play out, one after another."""

from collections.abc import Iterator
from random import Random

from engine.core.facts import Event
from engine.core.protocols import Seat
from metropolis import State, View, cash_changes, events
from metropolis.model.assets import Worth
from metropolis.model.board import SIZE
from tui.metropolis.play.latest_roll import LatestRoll
from tui.table.tabletop import Tabletop

TUMBLES, TUMBLE_SECONDS = 6, 0.07
STEP_SECONDS, LONGEST_WALK_SECONDS = 0.09, 1.2
COUNTS, COUNT_SECONDS = 5, 0.05
CARD_SECONDS = 1.8
SOLD_SECONDS = 0.7
DEAL_SECONDS = 0.45
TURN_SECONDS = 0.35
COUNT_LINE_SECONDS = 0.8

_TURNING_POINTS = (
    events.AuctionOpened,
    events.Bought,
    events.Built,
    events.Dealt,
    events.DebtOpened,
    events.Mortgaged,
    events.PurchaseOpened,
    events.Razed,
    events.Sold,
    events.Traded,
    events.TurnBegan,
    events.Unmortgaged,
    events.WentBankrupt,
)
"""From these events on, the board and the panels show the state after the move."""
_ON_A_SQUARE = (
    events.Bought,
    events.Built,
    events.Mortgaged,
    events.RentPaid,
    events.Sold,
    events.TaxPaid,
    events.Unmortgaged,
)


class Motion(LatestRoll):
    def __init__(self, table: Tabletop) -> None:
        self.table = table
        self.reset()

    def reset(self) -> None:
        self.recall(self.table.match, self.table.session.shown)
        self.start_from(self.table.state)

    def start_from(self, state: State) -> None:
        self.state = state
        self.cash, self.at = list(state.cash), list(state.at)
        self.jailed = {seat for seat, tries in enumerate(state.jail) if tries is not None}
        self.pot = View(state).pot
        self.walker: Seat | None = None
        self.payment: tuple[int, int] | None = None
        """A square, and the money that is changing hands there."""
        self.sold: events.AuctionWon | None = None
        self.counted: int | None = None
        """How many lines of the final count of worth are shown."""

    def play(self, event: Event) -> Iterator[float]:
        if isinstance(event, events.DiceRolled | events.OrderRolled):
            yield from self._tumble()
        self.note(event)
        if isinstance(event, _TURNING_POINTS) or self._stays_in_flow():
            self.state = self.table.state
        match event:
            case events.Moved():
                yield from self._walk(event)
            case events.PotGrew():
                self.pot = event.pot
            case events.PotTaken():
                self.pot = 0
            case events.Dealt():
                self.table.sound("card")
                yield DEAL_SECONDS
            case events.Jailed():
                self.jailed.add(event.seat)
            case events.Freed():
                self.jailed.discard(event.seat)
            case events.CardDrawn():
                self.table.sound("card")
                yield CARD_SECONDS
            case events.AuctionWon():
                self.sold = event
                yield SOLD_SECONDS
            case events.TurnBegan():
                yield TURN_SECONDS
            case events.GameEnded() if event.cause != "bankruptcy":
                yield from self._count_worth()
        if changes := cash_changes(event):
            self.table.sound("build" if isinstance(event, events.Built) else "money")
            self.payment = (event.square, changes[0][1]) if isinstance(event, _ON_A_SQUARE) else None
            yield from self._count_cash(changes)

    def _stays_in_flow(self) -> bool:
        """Whether the move is one more step of the same auction or debt."""
        before, after = View(self.state), View(self.table.state)
        if before.auction and after.auction:
            return before.for_sale == after.for_sale
        return bool(before.debt and after.debt and before.debt.debtor == after.debt.debtor)

    def _tumble(self) -> Iterator[float]:
        self.table.sound("dice")
        self.roller = None
        faces = Random(self.table.session.shown)
        for _ in range(TUMBLES):
            self.dice = (faces.randint(1, 6), faces.randint(1, 6))
            yield TUMBLE_SECONDS

    def _walk(self, event: events.Moved) -> Iterator[float]:
        step = -1 if event.how == "back" else 1
        steps = 0 if event.how == "jail" else (event.end - event.start) * step % SIZE
        self.walker = event.seat
        for taken in range(1, steps + 1):
            self.at[event.seat] = (event.start + step * taken) % SIZE
            self.table.sound("step")
            yield min(STEP_SECONDS, LONGEST_WALK_SECONDS / steps)
        self.at[event.seat] = event.end

    def _count_cash(self, changes: tuple[tuple[Seat, int], ...]) -> Iterator[float]:
        start = self.cash.copy()
        for count in range(1, COUNTS + 1):
            for seat, change in changes:
                self.cash[seat] = start[seat] + change * count // COUNTS
            yield COUNT_SECONDS

    def _count_worth(self) -> Iterator[float]:
        self.state = self.table.state
        for lines in range(1, len(Worth._fields) + 1):
            self.counted = lines
            yield COUNT_LINE_SECONDS
