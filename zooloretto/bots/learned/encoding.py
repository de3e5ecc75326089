"""A position as a row of small counts, from which `features` works on many positions at once.

Counts are the bytes of a large integer, so that the counts of a zoo are the sum of those of its parts,
and each part is worked out once.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul
from typing import Final

from engine.core.protocols import Seat
from zooloretto.chapters.scoring import enclosure_score, score
from zooloretto.model.tiles import BAG_TILES, COPIES, FEMALE, KIND, MALE, SPECIES, STALLS, Tile, Tiles
from zooloretto.model.zoo import PLOTS, Enclosure, Zoo, enclosure
from zooloretto.options import Setup
from zooloretto.state import State

SLOTS: Final = 4
"""Enclosures that are told apart. The second expansion counts with the first, which it is like."""
SCORE_OFFSET: Final = 30
"""Added to a score, which may be negative."""
MOST_COINS: Final = 20


class Fields:
    """Named runs of bytes."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        ends = list(accumulate(sizes.values()))
        self.size = ends[-1]
        self.at = {
            name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends, strict=True)
        }

    def one(self, name: str, index: int = 0) -> int:
        return 1 << 8 * (self.at[name].start + index)

    def pack(self, counts: int) -> bytes:
        return counts.to_bytes(self.size, "little")


_EACH_SPECIES, _EACH_STALL = len(SPECIES), len(STALLS)
_HEAP = {
    "animals": _EACH_SPECIES,
    "males": _EACH_SPECIES,
    "females": _EACH_SPECIES,
    "stalls": _EACH_STALL,
    "coins": 1,
}
HEAP: Final = Fields({**_HEAP, "present": 1, "room": 1})
"""A truck, or the bag."""
ZOO: Final = Fields(
    {
        **_HEAP,  # the barn
        # By species, over the enclosures with room:
        **dict.fromkeys(("room", "lone_males", "lone_females", "filling_coins"), _EACH_SPECIES),
        "points": 3 * _EACH_SPECIES,  # for the first, second and third more animal
        "built_stalls": _EACH_STALL,
        "species": len(PLOTS),
        "spaces_left": len(PLOTS),
        **dict.fromkeys(("score", "empty", "stall_room", "stall_cover"), 1),
        # From here on they are features as they stand.
        "holds": sum(plot.spaces for plot in PLOTS[:SLOTS]),
        **dict.fromkeys(("slot_stalls", "slot_fertile", "slot_points"), SLOTS),
        **dict.fromkeys(("enclosures", "swap_points", "swap_room", "swap_in_points", "swap_in_animals"), 1),
    }
)

_HOLDS_FROM = [0, *accumulate(plot.spaces for plot in PLOTS)]


def _tile_counts(tile: Tile) -> int:
    kind = KIND[tile]
    if kind not in SPECIES:
        return HEAP.one("stalls", STALLS.index(tile)) if tile in STALLS else HEAP.one("coins")
    index = SPECIES.index(kind)
    sex = (tile == MALE[kind]) * HEAP.one("males", index) + (tile == FEMALE[kind]) * HEAP.one(
        "females", index
    )
    return HEAP.one("animals", index) + sex


_TILES: Final = {tile: _tile_counts(tile) for tile in COPIES}
_BAG_TILES: Final = [_TILES[tile] for tile in BAG_TILES]


@cache  # bounded by the sizes of the enclosures
def points_with(number: int, animals: int, stall: bool = False) -> int:
    """What an enclosure scores for so many animals, or for as many of them as fit."""
    held = SPECIES[:1] * min(animals, PLOTS[number].spaces)
    return enclosure_score(enclosure(number, held, STALLS[:stall]))[1]


@cache  # bounded by the contents that the rules allow
def _enclosure_counts(home: Enclosure) -> int:
    one, slot, held = ZOO.one, min(home.number, SLOTS - 1), len(home.animals)
    points = [points_with(home.number, held + more, bool(home.stalls)) for more in range(4)]
    counts = one("enclosures") + home.stall_room * one("stall_room") + points[0] * one("slot_points", slot)
    counts += len(home.stalls) * one("slot_stalls", slot) + home.room * one("spaces_left", home.number)
    counts += sum(one("built_stalls", STALLS.index(stall)) for stall in home.stalls)
    counts += sum(one("holds", _HOLDS_FROM[slot] + index) for index in range(held))
    if home.species is None:
        return counts + one("empty")
    male, female = MALE[home.species] in home.animals, FEMALE[home.species] in home.animals
    counts += (male or female) * one("slot_fertile", slot)
    if home.room:
        index = SPECIES.index(home.species)
        counts += (index + 1) * one("species", home.number) + home.room * one("room", index)
        counts += male * one("lone_males", index) + female * one("lone_females", index)
        counts += home.plot.coins * one("filling_coins", index)
        for more in range(3):
            counts += (points[more + 1] - points[more]) * one("points", more * _EACH_SPECIES + index)
    return counts


@cache  # bounded by the sizes of the enclosures
def _points(number: int, stall: bool) -> list[int]:
    """What an enclosure scores, by the number of its animals."""
    return [points_with(number, animals, stall) for animals in range(PLOTS[number].spaces + 1)]


@lru_cache(maxsize=1 << 16)
def _prospects(shape: bytes, group: int) -> int:
    """What one swap or stall could bring, given the enclosures' shapes and the barn's largest group."""
    points = room = cover = points_in = animals_in = 0
    seen: list[tuple[int, int, list[int]]] = []
    for number, code in enumerate(shape):
        held, stall = divmod(code, 2)
        if not held:
            continue
        spaces, scores = PLOTS[number].spaces, _points(number, bool(stall))
        cover = max(cover, _points(number, True)[held] - scores[held])
        if held < group <= spaces:
            points_in, animals_in = (
                max(points_in, scores[group] - scores[held]),
                max(animals_in, group - held),
            )
        for theirs, their_spaces, their_scores in seen:
            if theirs <= spaces and held <= their_spaces:
                points = max(
                    points, scores[theirs] + their_scores[held] - scores[held] - their_scores[theirs]
                )
                tightest = min(spaces - held, their_spaces - theirs)
                room = max(room, min(spaces - theirs, their_spaces - held) - tightest)
        seen.append((held, spaces, scores))
    return sum(map(mul, (points, room, cover, points_in, animals_in), _PROSPECTS))


_PROSPECTS = [
    ZOO.one(name) for name in ("swap_points", "swap_room", "stall_cover", "swap_in_points", "swap_in_animals")
]


@lru_cache(maxsize=1 << 13)
def _barn(barn: Tiles) -> tuple[int, int]:
    """Its counts, and the size of its largest group of animals."""
    counts = sum([_TILES[tile] for tile in barn])
    return counts, max(HEAP.pack(counts)[HEAP.at["animals"]])


_POINT = ZOO.one("score")


@lru_cache(maxsize=1 << 12)
def _zoo(zoo: Zoo) -> bytes:
    counts, group = _barn(zoo.barn)
    counts += _prospects(bytes([2 * len(home.animals) + bool(home.stalls) for home in zoo.enclosures]), group)
    return ZOO.pack(
        sum(map(_enclosure_counts, zoo.enclosures), counts + (score(zoo) + SCORE_OFFSET) * _POINT)
    )


@lru_cache(maxsize=1 << 13)
def _truck(tiles: Tiles | None, spaces: int) -> bytes:
    if tiles is None:
        return HEAP.pack(0)
    counts = HEAP.one("present") + (spaces - len(tiles)) * HEAP.one("room")
    return HEAP.pack(sum([_TILES[tile] for tile in tiles], counts))


@lru_cache(maxsize=1 << 11)
def _bag(bag: bytes) -> bytes:
    return HEAP.pack(sum(map(mul, bag, _BAG_TILES)))


@lru_cache(maxsize=1 << 12)
def _coins(coins: tuple[int, ...]) -> bytes:
    return bytes([min(count, MOST_COINS) for count in coins])


@lru_cache(maxsize=1 << 13)
def _order(took: tuple[int | None, ...], turn: Seat, drawing: bool) -> bytes:
    """The seats in the order in which they next have a turn, those who sit out last, and each one's rank."""
    seats = range(len(took))
    order = sorted(seats, key=lambda seat: (took[seat] is not None, (seat - turn - drawing) % len(took)))
    return bytes([*order, *map(order.index, seats), took.count(None), drawing])


@cache
def row_fields(setup: Setup) -> Fields:
    players = setup.players
    return Fields(
        {
            "zoos": players * ZOO.size,
            "trucks": len(setup.truck_spaces) * HEAP.size,
            "bag": HEAP.size,
            **dict.fromkeys(("coins", "order", "rank"), players),
            **dict.fromkeys(("still_in", "drawing", "last_round_at", "most_enclosures"), 1),
        }
    )


def row(state: State) -> bytes:
    """Of a state in the phase `turn` or `tile`."""
    setup, phase, _, turn, _, trucks, took, _, zoos, coins, bag = state
    return b"".join(
        [
            *map(_zoo, zoos),
            *map(_truck, trucks, setup.truck_spaces),
            _bag(bag),
            _coins(coins),
            _order(took, turn, phase == "tile"),
            bytes((setup.last_round_at, setup.most_enclosures)),
        ]
    )
