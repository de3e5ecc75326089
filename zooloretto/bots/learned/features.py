"""What the network is shown of each seat: its zoo, the tiles to come, and what the trucks would do for it.

No feature names a species, so what is learned of one holds for all. In every array here the last axis is
the position, and the first is the seat, if it differs by seat. A change here needs new weights.
"""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.network import Floats
from zooloretto.bots.learned.encoding import HEAP, SCORE_OFFSET, SLOTS, ZOO, Fields, row, row_fields
from zooloretto.model.tiles import SPECIES
from zooloretto.model.zoo import COSTS
from zooloretto.options import Setup
from zooloretto.state import State

Array: TypeAlias = NDArray[Any]

FEATURES: Final = 176

FULLNESS: Final = 0.8
"""The share of the trucks' spaces that a round usually fills."""

_F = np.float32
_AS_THEY_STAND = ZOO.at["holds"].start
_SCALES = np.ones(ZOO.size, _F)
for _name in ("slot_points", "enclosures", "swap_points", "swap_in_points"):
    _SCALES[ZOO.at[_name]] = 0.25

# A rough worth in points of what a truck brings, in the order of `_Batch.truck_effects`: with many rounds
# to go, and in the last. It only puts the trucks in order and guesses who gets which.
_WORTH_EARLY = np.array([1.0, 0.25, 0.8, -1.0, 0.2, 1.7, 1.0], _F)[:, None, None, None]
_WORTH_LAST = np.array([0.0, 1.0, 0.0, -2.0, 0.0, 2.0, 0.05], _F)[:, None, None, None]


def _total(counts: Array, axis: int = -2) -> Array:
    """By default, over the species or the stalls."""
    total: Array = np.add.reduce(counts, axis=axis, dtype=np.int8)
    return total


def _share(amounts: Array) -> Array:
    """Held between 0 and 1, in a third of the time that `np.clip` takes."""
    held: Array = np.minimum(np.maximum(amounts, 0), 1)
    return held


def _split(fields: Fields, counts: Array) -> dict[str, Array]:
    return {name: counts[..., at, :] for name, at in fields.at.items()}


class _Batch:
    """Positions at tables of one size."""

    def __init__(self, setup: Setup, encoded: Sequence[bytes]) -> None:
        size = len(encoded)
        self.players = players = setup.players
        rows = np.frombuffer(b"".join(encoded), np.int8).reshape(size, -1)
        self.table = table = _split(row_fields(setup), np.ascontiguousarray(rows.T))
        self.zoo_counts = table["zoos"].reshape(players, ZOO.size, size)
        self.zoo = zoo = _split(ZOO, self.zoo_counts)
        self.trucks = _split(HEAP, table["trucks"].reshape(-1, HEAP.size, size))
        self.bag = bag = _split(HEAP, table["bag"])
        self.positions = np.arange(size)

        self.tiles = (_total(bag["animals"]) + _total(bag["stalls"]) + bag["coins"][0]).astype(_F)
        self.spare = np.maximum(self.tiles - table["last_round_at"][0], 0)
        self.free = _total(self.trucks["room"][:, 0], 0).astype(_F)
        self.is_in = table["rank"] < table["still_in"]
        a_round = FULLNESS * sum(setup.truck_spaces)
        # The rounds after this one. Under 1, it is the chance that there will be another.
        beyond = self.spare - FULLNESS * self.free
        another = _share((beyond + 0.5) / (1 + self.free / 2) + 0.4) * (self.spare > 0)
        self.rounds = another * np.maximum(1, beyond / a_round + 0.5)
        # The share of the tiles in the bag that a seat will get if it wants them.
        coming = (self.rounds * a_round + self.is_in * self.free) / np.maximum(self.tiles, 1)
        self.catch = np.minimum(coming, 1) * _F(0.6 if players == 2 else 0.45)
        self.for_sale = {
            name: _total(zoo[name], 0) - zoo[name] for name in ("animals", "males", "females", "stalls")
        }
        self.has_room = zoo["room"] > 0
        self.rivals_wanting = _total(self.has_room, 0) - self.has_room

    def clock(self) -> list[Array]:
        """The size of the table, the time left, and the seat's place in the round."""
        table, rounds, is_in = self.table, self.rounds, self.is_in
        rank, still_in, drawing = table["rank"], table["still_in"][0], table["drawing"][0]
        is_last = rank == still_in - 1
        return [
            *[np.asarray(self.players == count) for count in (2, 3, 5)],
            rounds / 8,
            *[np.maximum(0, 1 - rounds / knot) for knot in (1, 2, 4, 7)],
            *[self.spare <= count for count in (0, 1, 2)],
            self.spare <= self.free,
            np.minimum(self.spare, 24) / 12,
            self.catch * 2,
            is_in,
            *[is_in & (rank == place) for place in range(3)],
            is_last,
            *[still_in <= count for count in (1, 2, 3)],
            drawing,
            drawing * is_last,
            self.free / 6,
            *[self.free <= count for count in (0, 1, 2)],
            is_in & (self.free % 2 == 1),
            _total(self.trucks["room"][:, 0] > 0, 0) / _F(2),
        ]

    def standing(self) -> list[Array]:
        score = self.zoo["score"][:, 0].astype(_F)
        lead = score - score.sum(axis=0) / self.players
        return [
            lead / 5,
            lead / (2 + 2 * self.rounds + self.is_in),
            (score - SCORE_OFFSET) / 20,
            self.table["coins"] / _F(4),
        ]

    def enclosures(self) -> list[Array]:
        """For each enclosure with animals and room: where more of its species are."""
        zoo, bag, sale = self.zoo, self.bag, self.for_sale
        players, kinds, size = zoo["room"].shape
        by_species = np.zeros((7, players, kinds + 1, size), np.int8)
        named = by_species[:, :, 1:]
        named[0] = bag["animals"]
        named[1] = zoo["animals"]
        named[2] = sale["animals"]
        named[3] = _total(self.trucks["animals"], 0) * self.is_in[:, None]
        named[4] = self.rivals_wanting
        named[5] = zoo["lone_males"] * bag["females"] + zoo["lone_females"] * bag["males"]
        named[6] = zoo["lone_males"] * (sale["females"] + zoo["females"])
        named[6] += zoo["lone_females"] * (sale["males"] + zoo["males"])
        index = (np.arange(players)[:, None, None] * (kinds + 1) + zoo["species"]) * size + self.positions
        found = by_species.reshape(7, -1).take(index, axis=1).astype(_F)
        supply, in_barn, on_sale, on_trucks, _, mates, _ = found
        mates *= self.catch[:, None] * 2
        hoped = supply * self.catch[:, None] + in_barn + 0.4 * (on_sale + on_trucks) + 0.5 * mates
        reach = np.minimum(hoped / np.maximum(zoo["spaces_left"], 1), 1.5)
        supply /= 6
        found[1:5] /= 2
        return [
            part[:, slot] if slot < SLOTS - 1 else part[:, slot:].sum(axis=1)
            for part in (*found, reach)
            for slot in range(SLOTS)
        ]

    def tiles_to_come(self) -> list[Array]:
        zoo, bag, has_room = self.zoo, self.bag, self.has_room
        supply, stored = bag["animals"], zoo["animals"] > 0
        unwelcome = supply * ~(has_room | stored)
        expected = supply * self.catch[:, None]
        missing = zoo["built_stalls"] == 0
        stall_room = zoo["stall_room"][:, 0]
        new_stalls = _total(bag["stalls"] * missing)
        shares = [
            _total(supply * has_room),
            _total(unwelcome),
            _total(supply * (zoo["room"] == 1)) * _F(2),
            new_stalls * (stall_room > 0) * _F(2),
            _total(bag["stalls"]) * (stall_room == 0) * _F(2),
            bag["coins"][0] * _F(2),
        ]
        return [
            *[share * _F(2) / np.maximum(self.tiles, 1) for share in shares],
            (_share(expected - zoo["room"]) * ~stored).sum(axis=1) / 2,
            np.minimum(expected, zoo["room"]).sum(axis=1) / 4,
            (expected * ~has_room + zoo["animals"] * ~has_room).max(axis=1) / 3,
            np.minimum(new_stalls * self.catch, stall_room) / 2,
            _total(~missing) / _F(2),
            stall_room / _F(3),
            zoo["stall_cover"][:, 0] / _F(3),
            zoo["empty"][:, 0] > 0,
            zoo["empty"][:, 0] > 1,
            _total(has_room) / _F(2),
            _total(zoo["species"] > 0) - _total(has_room),
        ]

    def barn(self) -> list[Array]:
        zoo, coins = self.zoo, self.table["coins"]
        animals, room, stalls = zoo["animals"], zoo["room"], zoo["stalls"]
        homeless = animals * ~self.has_room
        clearable = (animals > 0) & (animals <= room)
        buyers = self.has_room & ((coins >= COSTS["buy"]) & (self.is_in | (self.spare > 0)))[:, None]
        wanted = _total(buyers, 0) > buyers
        stall_room = zoo["stall_room"][:, 0] > 0
        singles = _total(homeless == 1) + _total(stalls == 1)
        return [
            (_total(animals > 0) + _total(stalls > 0)) / _F(2),
            *[_total(homeless >= count) for count in (1, 2, 3, 4)],
            _total(clearable),
            _total(np.minimum(animals, room)),
            np.minimum(_total(np.minimum(animals, room)), coins),
            np.minimum(singles, coins // COSTS["discard"]),
            _total(self.bag["animals"] * (homeless > 0)) * self.catch / 3,
            _total((zoo["males"] > 0) & (zoo["females"] > 0)),
            _total(zoo["males"] + zoo["females"]),
            _total((animals == 1) & wanted),
            _total((animals > 1) & wanted),
            _total(stalls),
            _total((stalls > 0) & (zoo["built_stalls"] == 0)) * stall_room,
        ]

    def purse(self) -> list[Array]:
        """The coins, and the most that moving or buying one tile would bring."""
        zoo, coins = self.zoo, self.table["coins"]
        points = zoo["points"][:, : len(SPECIES)]
        on_sale, can_buy = self.for_sale["animals"] > 0, coins >= COSTS["buy"]
        new_stall = ((self.for_sale["stalls"] > 0) & (zoo["built_stalls"] == 0)).any(axis=1)
        buying = np.maximum((points * on_sale).max(axis=1), new_stall * (zoo["stall_room"][:, 0] > 0) * _F(2))
        expandable = zoo["enclosures"][:, 0] < self.table["most_enclosures"]
        return [
            *[coins >= count for count in range(1, 6)],
            expandable,
            expandable & (coins >= COSTS["expand"]),
            (points * (zoo["animals"] > 0)).max(axis=1) / _F(3),
            buying / 3,
            buying * can_buy / 3,
            _total(zoo["filling_coins"] * (zoo["room"] <= zoo["animals"] + on_sale)),
        ]

    def truck_effects(self) -> Array:
        """(effect, seat, truck, position): what taking a truck would bring, roughly."""
        zoo = {name: counts[:, None] for name, counts in self.zoo.items()}
        trucks, room = self.trucks, zoo["room"]
        males, females = trucks["males"] + zoo["lone_males"], trucks["females"] + zoo["lone_females"]
        animals = trucks["animals"] + np.minimum(males, females)
        joining = np.minimum(animals, room)
        left = animals - joining
        first, second, third = (
            zoo["points"].reshape(self.players, 1, 3, len(SPECIES), -1).transpose(2, 0, 1, 3, 4)
        )
        points = _total((joining > 0) * first + (joining > 1) * second + (joining > 2) * third)
        empty = zoo["empty"][:, :, 0]
        strays = _total((left > 0) & (zoo["animals"] == 0))
        starting = np.where(
            empty >= _total(left > 0), _total(left), left.max(axis=2) * (empty > 0) + (empty > 1)
        )
        stalls, stall_room = _total(trucks["stalls"]), zoo["stall_room"][:, :, 0]
        kinds = np.minimum(_total((trucks["stalls"] > 0) & (zoo["built_stalls"] == 0)), stall_room)
        effects = [
            _total(joining),
            points + (stalls > 0) * zoo["stall_cover"][:, :, 0],
            starting,
            np.maximum(strays - empty, 0) + np.maximum(stalls - stall_room, 0),
            _total(left) - starting,
            kinds,
            trucks["coins"][:, 0] + _total((animals >= room) * zoo["filling_coins"]),
        ]
        return np.array(effects, _F)

    def share_out(self) -> list[Array]:
        """The trucks from the seat's best down, and the one that it would get if all now took in turn."""
        effects, positions, table = self.truck_effects(), self.positions, self.table
        _, players, trucks, size = effects.shape
        lateness = 1 / (1 + self.rounds * 0.6)
        gain = (effects * (_WORTH_EARLY + (_WORTH_LAST - _WORTH_EARLY) * lateness)).sum(axis=0)
        present, room = self.trucks["present"][:, 0], self.trucks["room"][:, 0]
        appeal = gain + _F(0.3) * room + _F(100) * (present - 1)

        in_order = appeal[table["order"], :, positions]
        picks = np.empty((players, size), np.intp)
        for rank in range(players):
            picks[rank] = in_order[rank].argmax(axis=1)
            in_order[:, positions, picks[rank]] = -1000
        ranked = np.argsort(-appeal, axis=1, kind="stable")
        worst = ranked[:, _total(present, 0) - 1, positions]
        shown = [picks[table["rank"], positions], ranked[:, 0], ranked[:, 1], ranked[:, 2], worst]

        shows = self.is_in[:, None] * present
        gain *= shows / _F(3)
        rivals = (gain.sum(axis=0) - gain) / np.maximum(table["still_in"] - 1, 1)
        facts = np.concatenate([[gain, rivals, np.zeros_like(gain) + room / _F(2)], effects / 2]) * shows
        index = (np.arange(players)[:, None] * trucks + np.array(shown)) * size + positions
        found = facts.reshape(len(facts), -1).take(index, axis=1)
        return [*found[:, 0], *found[:, 1], *found[:3, 2], *found[:3, 3], *found[:3, 4]]


def features(states: Sequence[State]) -> Floats:
    """(position, seat, feature), for states in the phase `turn` or `tile` at tables of one size."""
    return features_of_rows(states[0].setup, [*map(row, states)])


def features_of_rows(setup: Setup, rows: Sequence[bytes]) -> Floats:
    batch = _Batch(setup, rows)
    always = [*batch.standing(), *batch.clock(), *batch.barn()]
    prospects = [*batch.enclosures(), *batch.tiles_to_come(), *batch.purse(), *batch.share_out()]
    columns = np.empty((FEATURES, batch.players, len(rows)), _F)
    count = len(always) + len(prospects)
    for column, values in zip(columns, always + prospects, strict=False):
        column[:] = values
    columns[count:] = (
        batch.zoo_counts[:, _AS_THEY_STAND:].transpose(1, 0, 2) * _SCALES[_AS_THEY_STAND:, None, None]
    )
    # A seat that has taken its last truck has no prospects.
    columns[len(always) :] *= batch.is_in | (batch.spare > 0)
    return np.ascontiguousarray(columns.transpose(2, 1, 0))
