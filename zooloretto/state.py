"""The state of a game: an immutable value that shares all that a move left unchanged with the last one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, Literal, NamedTuple, TypeAlias, TypeVar

from engine.core.errors import IllegalMove
from engine.core.facts import Event
from engine.core.phrases import Refusal
from engine.core.protocols import Actor, Seat
from zooloretto.model.tiles import Tiles
from zooloretto.model.zoo import Zoo
from zooloretto.moves import Move
from zooloretto.options import Setup

T = TypeVar("T")
Phase: TypeAlias = Literal["turn", "tile", "load", "place", "over"]
Trucks: TypeAlias = tuple[Tiles | None, ...]
Took: TypeAlias = tuple[int | None, ...]

UNKNOWN_TRUCK: Final = -1
"""In `State.took`, for a player who was sitting out in a position that did not say with which truck."""


class State(NamedTuple):
    """Bots and tables read it through `zooloretto.View`; the layout of these fields may change."""

    setup: Setup
    phase: Phase
    to_act: Actor | None
    turn: Seat
    round: int
    trucks: Trucks
    """None once taken."""
    took: Took
    """For each seat, the truck that it has taken in this round."""
    hand: Tiles
    zoos: tuple[Zoo, ...]
    coins: tuple[int, ...]
    bag: bytes
    """How many of each of `tiles.BAG_TILES` are undrawn."""

    @property
    def winners(self) -> tuple[Seat, ...]:
        return scoring.leaders(self) if self.to_act is None else ()

    def legal_moves(self, seat: Seat | None = None) -> Sequence[Move]:
        if seat is not None and seat != self.to_act:
            return ()
        return dispatch.LISTS[self.phase](self)

    def chances(self) -> Sequence[tuple[Move, int]]:
        return trucks.tile_chances(self.bag) if self.phase == "tile" else ()

    def why_not(self, move: Move) -> Refusal | None:
        """The rule that forbids the move now, or None if it is legal."""
        return dispatch.why_not(self, move)

    def is_legal(self, move: Move) -> bool:
        return dispatch.why_not(self, move) is None

    def apply(self, move: Move, _events: list[Event] | None = None) -> "State":
        if (refusal := dispatch.why_not(self, move)) is not None:
            raise IllegalMove(move, refusal)
        return dispatch.EFFECTS[move.verb](self, move, _events)

    def step(self, move: Move) -> tuple["State", Sequence[Event]]:
        events: list[Event] = []
        return self.apply(move, events), tuple(events)

    def position(self) -> dict[str, Any]:
        return position.write(self)


Fields: TypeAlias = tuple[
    Setup, Phase, Actor | None, Seat, int, Trucks, Took, Tiles, tuple[Zoo, ...], tuple[int, ...], bytes
]
new_state: Final[Callable[[Fields], State]] = partial(tuple.__new__, State)
"""`State(*fields)` in half the time, for the moves."""


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)


# The chapters of the rules build states, so they can be imported only now.
from zooloretto.chapters import dispatch, scoring, trucks  # noqa: E402
from zooloretto.formats import position  # noqa: E402
