"""What a move, a state and a bot must offer, whatever the game."""

from collections.abc import Sequence
from typing import Any, Final, Literal, Protocol, Self, TypeAlias, runtime_checkable

from engine.core.facts import Event
from engine.core.phrases import Remark

CHANCE: Final = "*"

Seat: TypeAlias = int
Actor: TypeAlias = Seat | Literal["*"]


class Move(Protocol):
    """An immutable, hashable value. `str(move)` is its notation."""

    @property
    def seat(self) -> Actor: ...

    @property
    def verb(self) -> str: ...


class State(Protocol):
    """An immutable, hashable, picklable value with no random generator and no secret.

    Moves go in as `Any` because each game takes only its own kind.
    """

    @property
    def to_act(self) -> Actor | None: ...

    @property
    def phase(self) -> str: ...

    @property
    def round(self) -> int: ...

    @property
    def turn(self) -> Seat:
        """Whose turn it is, who need not be the one to act."""

    @property
    def winners(self) -> tuple[Seat, ...]: ...

    def legal_moves(self, seat: Seat | None = None) -> Sequence[Move]: ...

    def chances(self) -> Sequence[tuple[Move, int]]:
        """Outcomes and their weights, in a fixed order on which seeded games depend."""

    def is_legal(self, move: Any) -> bool: ...

    def apply(self, move: Any) -> Self: ...

    def step(self, move: Any) -> tuple[Self, Sequence[Event]]: ...

    def position(self) -> dict[str, Any]: ...


History: TypeAlias = Sequence[tuple[Any, Any]]
"""The game so far, as (state, move made in it) pairs."""


class Bot(Protocol):
    def choose(self, state: Any, seat: Seat, history: History) -> Move | None:
        """A legal move; None only if the seat is not to act and has nothing to do."""


@runtime_checkable
class Explains(Protocol):
    """A bot that can say why it makes a move."""

    def explain(self, state: Any, move: Any, history: History) -> Remark | None: ...


@runtime_checkable
class SeesClock(Protocol):
    """A bot that is told, before it chooses, how many rounds of a timed game probably remain."""

    rounds_left: float | None


@runtime_checkable
class MakesOffers(Protocol):
    """A bot that is told, before it chooses, who wants no offers."""

    silenced: frozenset[Seat]
