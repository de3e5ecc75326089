"""Z12: the score, line by line, and who wins."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from engine.core.protocols import Seat
from zooloretto.events import TieBreak
from zooloretto.model.tiles import KIND, SPECIES
from zooloretto.model.zoo import BARN, BARN_PENALTY, STALL_POINTS, Enclosure, Place, Zoo
from zooloretto.state import State

LineKind: TypeAlias = Literal[
    "full", "one_short", "with_stall", "too_empty", "stall", "barn_species", "barn_stall"
]


class ScoreLine(NamedTuple):
    kind: LineKind
    """One of the first four for each enclosure, then a line per kind of stall and per kind in the barn."""
    place: Place | None
    """None for a kind of stall, which may stand in several places."""
    subject: str | None
    """The species or the kind of stall. None for an empty enclosure."""
    tiles: int
    """How many of them."""
    points: int


def enclosure_score(enclosure: Enclosure) -> tuple[LineKind, int]:
    if enclosure.room == 0:
        return "full", enclosure.plot.full
    if enclosure.room == 1:
        return "one_short", enclosure.plot.one_short
    return ("with_stall", len(enclosure.animals)) if enclosure.stalls else ("too_empty", 0)


def score_lines(zoo: Zoo) -> tuple[ScoreLine, ...]:
    lines = []
    for enclosure in zoo.enclosures:
        kind, points = enclosure_score(enclosure)
        lines.append(ScoreLine(kind, enclosure.place, enclosure.species, len(enclosure.animals), points))
    stalls = [stall for enclosure in zoo.enclosures for stall in enclosure.stalls]
    for stall in sorted(set(stalls)):
        lines.append(ScoreLine("stall", None, stall, stalls.count(stall), STALL_POINTS))
    stored = [KIND[tile] for tile in zoo.barn]
    for subject in sorted(set(stored)):
        kind = "barn_species" if subject in SPECIES else "barn_stall"
        lines.append(ScoreLine(kind, BARN, subject, stored.count(subject), -BARN_PENALTY))
    return tuple(lines)


@lru_cache(maxsize=4096)
def score(zoo: Zoo) -> int:
    """The sum of `score_lines`, without making them."""
    points = 0
    stalls: set[str] = set()
    for enclosure in zoo.enclosures:
        points += enclosure_score(enclosure)[1]
        stalls.update(enclosure.stalls)
    return points + STALL_POINTS * len(stalls) - BARN_PENALTY * len({KIND[tile] for tile in zoo.barn})


def scores(state: State) -> tuple[int, ...]:
    return tuple(map(score, state.zoos))


def merits(state: State) -> list[tuple[int, int]]:
    return list(zip(scores(state), state.coins, strict=True))


def leaders(state: State) -> tuple[Seat, ...]:
    """Who would win if the game ended now."""
    standing = merits(state)
    best = max(standing)
    return tuple(seat for seat, merit in enumerate(standing) if merit == best)


def tie_break(state: State) -> TieBreak:
    points = scores(state)
    if points.count(max(points)) == 1:
        return "none"
    return "coins" if len(leaders(state)) == 1 else "shared"
