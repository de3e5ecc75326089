"""What moves while a move is told, and when. The style sheet does the moving."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.facts import Event
from engine.core.protocols import Seat
from metropolis import cash_changes, events
from metropolis.model.board import SIZE
from tui.web.board import Cue

STEP_SECONDS, LONGEST_WALK_SECONDS = 0.11, 1.4
_CUES: dict[type, Cue] = {
    events.DiceRolled: Cue("dice", 0.55),
    events.OrderRolled: Cue("dice", 0.9),
    events.CardDrawn: Cue("card", 1.8),
    events.Dealt: Cue("card", 0.45),
    events.Built: Cue("build", 0.5),
    events.BidMade: Cue(None, 0.4),
    events.AuctionWon: Cue(None, 0.7),
    events.ColourCompleted: Cue(None, 1.0),
    events.WentBankrupt: Cue(None, 1.5),
    events.TurnBegan: Cue(None, 0.35),
    events.GameEnded: Cue("win", 0.5),
}


def _steps(event: events.Moved) -> int:
    """Negative if backwards, which is also how one is taken to jail."""
    if event.how == "jail":
        return event.end - event.start
    return -((event.start - event.end) % SIZE) if event.how == "back" else (event.end - event.start) % SIZE


def cue_for(event: Event) -> Cue | None:
    if isinstance(event, events.Moved):
        return Cue("step", min(STEP_SECONDS * abs(_steps(event)), LONGEST_WALK_SECONDS), suspense=True)
    return _CUES.get(type(event), Cue("money", 0.7) if cash_changes(event) else None)


class Payment(NamedTuple):
    """None is the bank."""

    payer: Seat | None
    receiver: Seat | None
    amount: int
    begins: float


class Motion:
    """Times are in seconds from the start of the move."""

    def __init__(self, told: Sequence[Event]) -> None:
        self.rolls = any(isinstance(it, events.DiceRolled | events.OrderRolled) for it in told)
        self.walks: dict[Seat, tuple[int, float, float]] = {}
        """The steps, and when they begin and end."""
        self.payments: list[Payment] = []
        self.arrives = now = 0.0
        for event in told:
            began, now = now, now + (cue_for(event) or Cue()).seconds
            if isinstance(event, events.Moved):
                steps, began, _ended = self.walks.get(event.seat, (0, began, now))
                self.walks[event.seat], self.arrives = (steps + _steps(event), began, now), now
            if changes := cash_changes(event):
                sides = {change > 0: seat for seat, change in changes}
                self.payments.append(Payment(sides.get(False), sides.get(True), abs(changes[0][1]), began))
