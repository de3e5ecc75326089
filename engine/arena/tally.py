"""What a run of games adds up to. Its size does not grow with their number."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from engine.core.errors import GameError
from engine.core.protocols import Seat
from engine.record import Record

FORFEITS_KEPT = 3
"""Forfeits of each entrant that a tally keeps in full. The rest are only counted."""

_Z_95 = 1.959964


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a rate."""
    if not games:
        return 0.0, 1.0
    square = _Z_95**2
    centre = wins + square / 2
    reach = _Z_95 * sqrt(wins * (games - wins) / games + square / 4)
    low, high = (centre - reach) / (games + square), (centre + reach) / (games + square)
    return low if wins else 0.0, high if wins < games else 1.0


class Forfeit(NamedTuple):
    """A game that a bot lost by raising, or by choosing no legal move in time."""

    number: int
    """The game's number in the run, from 1."""
    entrant: int
    seat: Seat
    fault: GameError
    trace: str
    """The traceback, if the bot raised."""
    position: dict[str, Any]
    record: Record
    """The game up to the question that the bot failed."""
    file: str | None = None


class Standing(NamedTuple):
    """One entrant's totals."""

    label: str
    games: int = 0
    exact_wins: Fraction = Fraction()
    """A shared win is split. Fractions add up alike however the games are batched."""
    total_score: int = 0
    forfeits: int = 0

    @property
    def wins(self) -> float:
        return float(self.exact_wins)

    @property
    def win_rate(self) -> float:
        return float(self.exact_wins / self.games) if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    @property
    def mean_score(self) -> float:
        return self.total_score / self.games if self.games else 0.0

    def plus(self, other: "Standing") -> "Standing":
        return Standing(
            self.label,
            self.games + other.games,
            self.exact_wins + other.exact_wins,
            self.total_score + other.total_score,
            self.forfeits + other.forfeits,
        )


@dataclass(frozen=True)
class Tally:
    players: tuple[Standing, ...]
    """In the order of the entrants."""
    games: int = 0
    moves: int = 0
    """Chance included."""
    rounds: int = 0
    knockouts: int = 0
    """Games that ended with one player left."""
    endings: Counter[str] = field(default_factory=Counter)
    """Games by how they ended: "rules", "move-cap" or "forfeit"."""
    summaries: Counter[Hashable] = field(default_factory=Counter)
    """How often `summarise` gave each value."""
    forfeits: tuple[Forfeit, ...] = field(default=(), compare=False)
    seconds: float = field(default=0.0, compare=False)

    def forfeits_to_keep(self, later: "Tally") -> list[Forfeit]:
        """Those of the later games' forfeits for which this tally has room."""
        kept = Counter(forfeit.entrant for forfeit in self.forfeits)
        fresh = []
        for forfeit in later.forfeits:
            kept[forfeit.entrant] += 1
            if kept[forfeit.entrant] <= FORFEITS_KEPT:
                fresh.append(forfeit)
        return fresh

    def __add__(self, later: "Tally") -> "Tally":
        return Tally(
            tuple(map(Standing.plus, self.players, later.players)),
            self.games + later.games,
            self.moves + later.moves,
            self.rounds + later.rounds,
            self.knockouts + later.knockouts,
            self.endings + later.endings,
            self.summaries + later.summaries,
            (*self.forfeits, *self.forfeits_to_keep(later)),
            self.seconds + later.seconds,
        )
