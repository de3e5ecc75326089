"""Seats a round, so that everyone goes first equally often and meets as many others as can be found."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from math import ceil
from random import Random

TRIES = 6000
"""Swaps. They take about a hundredth of a second, in which the server does nothing else."""
SETBACKS = 0.003
"""So often a swap for the worse is kept, to get out of a dead end."""

Draw = list[list[int]]
"""Each table's entrants, in their order of play."""


def table_count(entrants: int, seats: int) -> int:
    """Nobody sits out: tables are smaller than `seats` if need be, and an odd one makes a pair three."""
    return min(ceil(entrants / seats), entrants // 2)


def draw(entrants: Sequence[int], seats: int, earlier: Draw, random: Random) -> Draw:
    firsts = Counter(table[0] for table in earlier)
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    # A first repeat costs a new acquaintance, and further ones are spread out.
    cost = {one: {other: met[one, other] and met[one, other] + 2 for other in entrants} for one in entrants}
    waiting = sorted(random.sample(entrants, len(entrants)), key=firsts.__getitem__)
    count = table_count(len(entrants), seats)
    tables = _mixed([waiting[start::count] for start in range(count)], cost, firsts, random)
    lateness = Counter(
        entrant for table in earlier for seat, entrant in enumerate(table) for _ in range(seat)
    )
    return [[first, *sorted(rest, key=lambda entrant: -lateness[entrant])] for first, *rest in tables]


def _mixed(tables: Draw, cost: dict[int, dict[int, int]], firsts: Counter[int], random: Random) -> Draw:
    """Swaps entrants. A first seat passes only to one who has had it just as often."""
    chairs = [(table, seat) for table in tables for seat in range(len(table))]
    least = total = sum(cost[one][other] for table in tables for one, other in permutations(table, 2)) // 2
    best = [table.copy() for table in tables]
    for _ in range(TRIES if len(tables) > 1 else 0):
        if not least:
            break
        (here, seat), (there, other_seat) = random.choices(chairs, k=2)
        one, other = here[seat], there[other_seat]
        if 0 in (seat, other_seat) and firsts[one] != firsts[other]:
            continue
        change = 0
        if here is not there:
            change += sum(cost[other][each] - cost[one][each] for each in here if each != one)
            change += sum(cost[one][each] - cost[other][each] for each in there if each != other)
        if change <= 0 or random.random() < SETBACKS:
            here[seat], there[other_seat] = other, one
            if (total := total + change) < least:
                least, best = total, [table.copy() for table in tables]
    return best
