"""Values a zoo by its expected final score: its score now, plus weighted features of its prospects."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate, combinations
from math import comb
from typing import NamedTuple

from zooloretto.bots.outlook import Outlook
from zooloretto.bots.weights import LAST_PLOT, MOST_COINS, USEFUL_COINS
from zooloretto.chapters.scoring import enclosure_score
from zooloretto.model.tiles import BAG_INDEX, FEMALE, KIND, MALE, SPECIES, STALLS, Tiles
from zooloretto.model.zoo import BARN_PENALTY, COSTS, PLOTS, STALL_POINTS, Enclosure, Zoo, enclosure

TIE_BREAK = 0.02
"""What a coin is worth when the game is over."""


class _Layout(NamedTuple):
    """What a zoo's enclosures are worth, and what its barn and coins need to know of them."""

    value: float
    wanted: set[str]
    """The species that have a home with room."""
    empty: int
    stall_room: int
    smallest_group: int
    swap_value: float
    expandable: bool


@lru_cache(maxsize=8192)
def at_least(needed: int, supply: int, chance: float) -> float:
    """The chance of getting `needed` of `supply` tiles, each with this chance."""
    return sum(comb(supply, n) * chance**n * (1 - chance) ** (supply - n) for n in range(needed, supply + 1))


@lru_cache(maxsize=4096)
def barn_groups(barn: Tiles) -> tuple[tuple[str, int, bool], ...]:
    """Each kind in the barn, how many there are, and whether a fertile pair is among them."""
    kinds = [KIND[tile] for tile in barn]
    return tuple(
        (kind, kinds.count(kind), MALE.get(kind) in barn and FEMALE[kind] in barn)
        for kind in dict.fromkeys(kinds)
    )


@cache  # bounded by the sizes of the enclosures
def points_with(number: int, count: int) -> int:
    """What an enclosure with no stall scores for so many animals."""
    return enclosure_score(enclosure(number, SPECIES[:1] * count))[1]


@cache  # bounded by the sizes of the enclosures
def _swap_prospects(counts: tuple[int, ...]) -> tuple[int, int]:
    """The most points, and the most room for a group that has run out of it, that one swap could bring."""
    gain = room = 0
    for pair in combinations(range(len(counts)), 2):
        small, large = sorted(pair, key=lambda number: PLOTS[number].spaces)
        a, b = counts[small], counts[large]
        if a and 0 < b <= PLOTS[small].spaces:
            swapped = points_with(small, b) + points_with(large, a)
            gain = max(gain, swapped - points_with(small, a) - points_with(large, b))
            if PLOTS[small].spaces - 1 <= a < PLOTS[large].spaces - 1 or a == PLOTS[small].spaces:
                room = max(room, a - b)
    return gain, room


class Valuation:
    """Linear in the weights, which is how the tuning script reads the features off it."""

    def __init__(self, outlook: Outlook, weights: Mapping[str, float]) -> None:
        self.outlook = outlook
        self._w = weights
        tiles = max(1, sum(outlook.pool))
        self._supply = {species: outlook.supply(species) for species in outlook.setup.species}
        self._share = {species: supply / tiles for species, supply in self._supply.items()}
        # A player who wants a tile gets more than an even share of them.
        self._catch = round(outlook.share_drawn() * (0.6 if outlook.setup.players == 2 else 0.45), 2)
        steps = [weights[f"coin_{count}"] for count in range(1, MOST_COINS + 1)]
        self._coins = list(accumulate(steps, initial=weights["base"]))
        self._enclosures: dict[Enclosure, float] = {}
        self._layouts: dict[tuple[Enclosure, ...], _Layout] = {}

    def value(self, zoo: Zoo, coins: int) -> float:
        w = self._w
        layout = self._layouts.get(zoo.enclosures) or self._layout(zoo.enclosures)
        total = layout.value + TIE_BREAK * coins + self._coins[coins if coins < MOST_COINS else MOST_COINS]
        if coins:
            total = total + layout.swap_value
        if not layout.expandable:
            total = total + w["coins_after_expanding"] * min(coins, USEFUL_COINS)
        elif coins >= COSTS["expand"]:
            total = total + w["can_expand"]
        return total + self._barn(zoo.barn, coins, layout) if zoo.barn else total

    def _barn(self, barn: Tiles, coins: int, layout: _Layout) -> float:
        w = self._w
        total = 0.0
        movable = lone = homeless = 0
        for kind, count, pair in barn_groups(barn):
            total -= BARN_PENALTY
            if kind in STALLS:
                total += w["barn_stall_fits" if layout.stall_room else "barn_stall_stuck"]
                movable += layout.stall_room > 0
                lone += not layout.stall_room
                continue
            if pair:
                total += w["barn_pair"]
            if kind in layout.wanted:
                total += w["barn_fits"] + w["barn_fits_more"] * (count - 1)
                movable += 1
            elif layout.empty:
                total += w["barn_could_start"] + w["barn_could_start_more"] * (count - 1)
                movable += count == 1
            else:
                total += w["barn_one"] if count == 1 else w["barn_two"] + w["barn_more"] * min(count - 2, 3)
                total += w["barn_welcome"] * self._share[kind]
                lone += count == 1
                homeless = max(homeless, count)
        if coins:
            total += w["can_move"] * min(movable, coins) + w["can_discard"] * min(lone, coins // 2)
            if homeless > layout.smallest_group:
                total += w["can_swap_in"] * min(3, homeless - layout.smallest_group)
            if homeless and layout.expandable and coins >= COSTS["expand"]:
                total += w["can_expand_for_barn"]
        return total

    def _layout(self, enclosures: tuple[Enclosure, ...]) -> _Layout:
        w, known = self._w, self._enclosures
        total = 0.0
        wanted: set[str] = set()
        stalls: Tiles = ()
        counts = []
        empty = stall_room = 0
        for home in enclosures:
            total += known[home] if home in known else self._enclosure(home)
            stalls += home.stalls
            stall_room += home.stall_room
            counts.append(len(home.animals))
            if home.species is None:
                empty += 1
            elif home.room:
                if home.species in wanted:
                    total += w["twin"]
                wanted.add(home.species)
        if empty:
            total += w["one_empty"] + w["two_empty"] * (empty > 1)
        else:
            total += w["welcome"] * sum([self._share[species] for species in sorted(wanted)])
        kinds = len(set(stalls))
        total += (STALL_POINTS + w["stall_kinds"]) * kinds
        if stall_room:
            total += w["stall_welcome"] * (len(STALLS) - kinds)
        gain, room = _swap_prospects(tuple(counts))
        swap_value = w["swap_points"] * gain + w["swap_room"] * room
        expandable = len(enclosures) < self.outlook.setup.most_enclosures
        layout = _Layout(total, wanted, empty, stall_room, min(counts), swap_value, expandable)
        self._layouts[enclosures] = layout
        return layout

    def _enclosure(self, home: Enclosure) -> float:
        w, plot, room, count = self._w, home.plot, home.room, len(home.animals)
        total = enclosure_score(home)[1] + w[f"e{min(home.number, LAST_PLOT)}_holds_{count}"]
        total += w["stall_space"] * home.stall_room
        if (species := home.species) is not None:
            supply, catch = self._supply[species], self._catch
            total += w["surplus"] * max(0.0, supply * catch - room)
            if room:
                full = at_least(room, supply, catch)
                total += (
                    w["reach_full"] * (plot.full - plot.one_short) + w["reach_coins"] * plot.coins
                ) * full
                total += w["supply"] * min(room, supply * catch)
            if room > 1:
                short = at_least(room - 1, supply, catch)
                total += w["reach_short"] * short * plot.one_short
                if home.stalls:
                    total += w["stall_animals"] * count * short + w["stall_cover"] * (1 - short)
            for sex, mate in ((MALE, FEMALE), (FEMALE, MALE)):
                if room and sex[species] in home.animals:
                    mates = self.outlook.pool[BAG_INDEX[mate[species]]]
                    total += w["mate" if room > 1 else "mate_no_room"] * at_least(1, mates, catch)
        self._enclosures[home] = total
        return total
