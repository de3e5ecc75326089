"""Values a zoo by its score now, plus round figures for its prospects that a regular player might go by."""

from functools import lru_cache
from math import comb
from typing import Final, TypeAlias

from zooloretto.bots.simple.outlook import Outlook
from zooloretto.chapters.scoring import enclosure_score
from zooloretto.model.tiles import BAG_INDEX, FEMALE, KIND, MALE, SPECIES, STALLS, Tiles
from zooloretto.model.zoo import (
    BARN_PENALTY,
    PLOTS,
    STALL_POINTS,
    STARTING_ENCLOSURES,
    Enclosure,
    Zoo,
    enclosure,
)

TIE_BREAK: Final = 0.02
"""What a coin is worth when the game is over."""
PURSES: Final = (0.0, 0.8, 1.6, 2.4, 2.9, 3.4, 3.9, 4.4)
"""The prospects of so many coins, or of more than the last."""


_Layout: TypeAlias = tuple[float, list[str], bool, int]
"""What a zoo's enclosures are worth, and what its barn needs to know of them: the species that have a home
with room, whether a stall would fit, and the smallest group of animals."""


@lru_cache(maxsize=8192)
def _at_least(needed: int, supply: int, chance: float) -> float:
    """The chance of getting `needed` of `supply` tiles, each with this chance."""
    return 1 - sum(
        [comb(supply, n) * chance**n * (1 - chance) ** (supply - n) for n in range(min(needed, supply + 1))]
    )


@lru_cache(maxsize=4096)
def _groups(barn: Tiles) -> tuple[tuple[str, int, bool], ...]:
    """Each kind in the barn, how many there are, and whether a fertile pair is among them."""
    kinds = [KIND[tile] for tile in barn]
    return tuple(
        (kind, kinds.count(kind), MALE.get(kind) in barn and FEMALE[kind] in barn)
        for kind in dict.fromkeys(kinds)
    )


def _weight_of_prospects(rounds: float) -> float:
    """They count in full with four rounds to come, and for nothing at the end."""
    return min(rounds * 2 / 3, 0.5 + rounds / 6, 2 / 3 + rounds / 12, 1.0)


class Valuation:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._weight = _weight_of_prospects(outlook.rounds)
        # A player who wants a tile gets more than an even share of them.
        self._catch = round(outlook.share_drawn() * (0.6 if outlook.setup.players == 2 else 0.45), 2)
        self._enclosures: dict[Enclosure, float] = {}
        self._layouts: dict[tuple[Enclosure, ...], _Layout] = {}

    def value(self, zoo: Zoo, coins: int) -> float:
        enclosures, barn = zoo
        layout = self._layouts.get(enclosures) or self._layout(enclosures)
        total = layout[0] + TIE_BREAK * coins + self._weight * PURSES[coins if coins < len(PURSES) else -1]
        return total + self._barn(barn, coins, layout) if barn else total

    def _barn(self, barn: Tiles, coins: int, layout: _Layout) -> float:
        _, wanted, stall_room, smallest_group = layout
        groups = _groups(barn)
        prospects = 0.0
        movable = homeless = 0
        for kind, count, pair in groups:
            if kind in STALLS:
                prospects += 0.0 if stall_room else 0.5
                movable += stall_room
            elif kind in wanted:
                prospects += 1.7 + 0.3 * count + 0.5 * pair
                movable += 1
            elif not smallest_group:
                prospects += 0.7 + 0.3 * count + 0.5 * pair
                movable += count == 1
            else:
                prospects += 1.2 + 0.5 * pair + (0.3 * min(count - 2, 3) if count > 2 else 0.0)
                homeless = count if count > homeless else homeless
        if coins:
            prospects += 0.5 * (movable if movable < coins else coins)
            if homeless > smallest_group:
                prospects += 0.3 * min(3, homeless - smallest_group)
        return self._weight * prospects - BARN_PENALTY * len(groups)

    def _layout(self, enclosures: tuple[Enclosure, ...]) -> _Layout:
        known = self._enclosures
        total = prospects = 0.0
        wanted: list[str] = []
        stalls: Tiles = ()
        smallest, stall_room = len(enclosures[0].animals), False
        for home in enclosures:
            total += known[home] if home in known else self._enclosure(home)
            stalls += home.stalls
            if home.stall_room:
                stall_room = True
            if len(home.animals) < smallest:
                smallest = len(home.animals)
            if home.room and home.species:
                if home.species in wanted:
                    prospects -= 1.5
                wanted.append(home.species)
        kinds = len(set(stalls))
        if not smallest:
            prospects += 0.5
        if stall_room:
            prospects += 0.5 * (len(STALLS) - kinds)
        total += STALL_POINTS * kinds + self._weight * prospects
        layout = self._layouts[enclosures] = total, wanted, stall_room, smallest
        return layout

    def _enclosure(self, home: Enclosure) -> float:
        supply = mates = 0
        if home.room and (species := home.species):
            pool = self.outlook.pool
            males, females = pool[BAG_INDEX[MALE[species]]], pool[BAG_INDEX[FEMALE[species]]]
            supply = pool[BAG_INDEX[species]] + males + females
            mates = females if MALE[species] in home.animals else males * (FEMALE[species] in home.animals)
        points, prospects = _enclosure_worth(
            home.number, home.room, bool(home.stalls), supply, mates, self._catch
        )
        value = self._enclosures[home] = points + self._weight * prospects
        return value


@lru_cache(maxsize=1 << 15)
def _enclosure_worth(
    number: int, room: int, stall: bool, supply: int, mates: int, catch: float
) -> tuple[int, float]:
    """Its points and its prospects, given how many of its species and how many mates are to come."""
    plot = PLOTS[number]
    count = plot.spaces - room
    # Animals that score nothing yet are on their way to it, and a full enclosure has no use for more.
    prospects = 0.5 * count if room > 1 else 0.0 if room else -1.5
    if number >= STARTING_ENCLOSURES:
        prospects += 3.0
    if room and count:
        prospects += 0.5 * (plot.full - plot.one_short) * _at_least(room, supply, catch)
    if room > 1 and count:
        short = _at_least(room - 1, supply, catch)
        prospects += 0.5 * short * plot.one_short + _at_least(1, mates, catch)
        if stall:
            prospects -= count * short + 0.5 * (1 - short)
    return enclosure_score(enclosure(number, SPECIES[:1] * count, STALLS[:stall]))[1], prospects


valuation_for = lru_cache(maxsize=8)(Valuation)
