"""Landing chances, from a Markov chain over the board and the decks."""

from collections import Counter
from functools import lru_cache

from metropolis.chapters.cards import destination
from metropolis.chapters.dice import DOUBLES_TO_JAIL, THROWS
from metropolis.model.board import JAIL, SIZE, SQUARES
from metropolis.model.decks import DECKS

JAILED = SIZE
"""Stands for the cell, as against a visit to its square."""

_SWEEPS = 40
Chances = tuple[tuple[int, float], ...]


@lru_cache(maxsize=SIZE)
def stops(square: int) -> Chances:
    """Where a token that lands on a square ends up, once any card has moved it."""
    kind = SQUARES[square].kind
    if kind not in DECKS:
        return ((JAILED if kind == "go-to-jail" else square, 1.0),)
    ends: dict[int, float] = {}
    for card in DECKS[kind].values():
        target = destination(card, square)
        stay = ((JAILED if card.effect == "jail" else square, 1.0),)
        for end, chance in stay if target is None else stops(target):
            ends[end] = ends.get(end, 0) + chance / len(DECKS[kind])
    return tuple(ends.items())


@lru_cache(maxsize=2 * SIZE)
def after_roll(square: int, doubles: bool) -> Chances:
    """Where the rolls that are doubles, or those that are not, lead from a square."""
    totals = Counter(dice.first + dice.second for dice, _ in THROWS if (dice.first == dice.second) == doubles)
    ends: dict[int, float] = {}
    for total, ways in totals.items():
        for end, chance in stops((square + total) % SIZE):
            ends[end] = ends.get(end, 0) + chance * ways / len(THROWS)
    return tuple(ends.items())


def _roll(tokens: dict[tuple[int, int], float]) -> dict[tuple[int, int], float]:
    """One step of the chain, whose states are (square, doubles in a row)."""
    moved: dict[tuple[int, int], float] = {}
    for (square, run), share in tokens.items():
        for doubles in (False, True):
            for end, chance in after_roll(square, doubles):
                jailed = end == JAILED or (doubles and run + 1 == DOUBLES_TO_JAIL)
                key = (JAIL, 0) if jailed else (end, run + 1 if doubles else 0)
                moved[key] = moved.get(key, 0) + share * chance
    return moved


def _long_run() -> tuple[float, ...]:
    tokens = {(square, 0): 1 / SIZE for square in range(SIZE)}
    for _ in range(_SWEEPS):
        tokens = _roll(tokens)
    runs = range(DOUBLES_TO_JAIL)
    return tuple(sum(tokens.get((square, run), 0) for run in runs) for square in range(SIZE))


LANDINGS = _long_run()
"""The share of all rolls that end on each square, if jail is left at once."""


@lru_cache(maxsize=SIZE)
def turn_ahead(square: int) -> tuple[float, ...]:
    """How often the next turn from a square stops on each square, extra rolls included."""
    visits = [0.0] * SIZE
    rolling = {(square, 0): 1.0}
    while rolling:
        moved = _roll(rolling)
        for (end, _), share in moved.items():
            visits[end] += share
        rolling = {key: share for key, share in moved.items() if key[1]}
    return tuple(visits)
