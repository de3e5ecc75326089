"""The next state while a move is being played."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from engine.core.facts import Event
from engine.core.protocols import Actor, Seat
from metropolis.model.estate import Estate
from metropolis.model.seating import Seating
from metropolis.refusals import Reason

if TYPE_CHECKING:
    from metropolis.state import State


class Draft:
    """A state's fields, open to change. The values are still immutable, and shared with the old state.

    Rules make events only while the draft is `watched`, so `apply` does not pay for them.
    """

    __slots__ = (
        "at", "cash", "doubles", "estate", "events", "jail", "mortgaged", "pending",
        "phase", "round", "seen", "table", "to_act", "turn", "watched",
    )  # fmt: skip

    phase: str
    to_act: Actor | None
    turn: Seat
    round: int
    cash: tuple[int, ...]
    at: tuple[int, ...]
    jail: tuple[int | None, ...]
    mortgaged: int
    estate: Estate
    seen: tuple[tuple[str, ...], ...]
    table: Seating
    doubles: int
    pending: Any
    watched: bool
    events: list[Event]

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def add_cash(self, seat: Seat, amount: int) -> None:
        cash = [*self.cash]
        cash[seat] += amount
        self.cash = tuple(cash)

    def place(self, seat: Seat, square: int) -> None:
        at = [*self.at]
        at[seat] = square
        self.at = tuple(at)

    def set_jail(self, seat: Seat, tries: int | None) -> None:
        jail = [*self.jail]
        jail[seat] = tries
        self.jail = tuple(jail)


StateOrDraft: TypeAlias = "State | Draft"
"""What a rule that only reads can be given."""
Check: TypeAlias = Callable[[StateOrDraft, Any], Reason | None]
Play: TypeAlias = Callable[[Draft, Any], None]
Rule: TypeAlias = tuple[Check | None, Play]
