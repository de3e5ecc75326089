"""Z3: a zoo, with its enclosures and its barn."""

from functools import cache
from typing import Any, Final, NamedTuple, NoReturn, TypeAlias

from engine.core.data import figures
from zooloretto.model.tiles import ANIMALS, KIND, STALLS, Tile, Tiles

Place: TypeAlias = str
"""An enclosure's name, from "e0", or "barn"."""

BARN: Final = "barn"


class Plot(NamedTuple):
    """What is printed on an enclosure."""

    place: Place
    spaces: int
    full: int
    """Points when it is full."""
    one_short: int
    """Points when one space is free."""
    coins: int
    """Earned by filling it."""
    stall_spaces: int


with figures("zooloretto", "zoo.toml") as _sheet:
    PLOTS: Final = tuple(Plot(f"e{number}", **row) for number, row in enumerate(_sheet["enclosures"]))
    STARTING_ENCLOSURES: Final = int(_sheet["starting_enclosures"])
    STARTING_COINS: Final = int(_sheet["starting_coins"])
    SELLERS_SHARE: Final = int(_sheet["sellers_share"])
    STALL_POINTS: Final = int(_sheet["stall_points"])
    BARN_PENALTY: Final = int(_sheet["barn_penalty"])
    COSTS: Final = {
        verb: int(_sheet["costs"][verb]) for verb in ("move", "shift", "swap", "buy", "discard", "expand")
    }

PLACES: Final = (*(plot.place for plot in PLOTS), BARN)
NUMBER: Final = {place: number for number, place in enumerate(PLACES)}
"""Where each place stands in `Zoo.enclosures`. The barn's number is past them all."""


class Enclosure:
    """An enclosure and what is in and beside it. Immutable; get one from `enclosure()`.

    There is one object for each possible content, so comparing and hashing are by identity and
    what follows from the content is worked out once.
    """

    __slots__ = ("accepts", "animals", "number", "place", "plot", "room", "species", "stall_room", "stalls")

    number: int
    plot: Plot
    place: Place
    animals: Tiles
    stalls: Tiles
    species: str | None
    room: int
    stall_room: int
    accepts: frozenset[Tile]
    """The tiles that may be put here: the tabled form of `placing.why_not_put`."""

    def __init__(self, number: int, animals: Tiles, stalls: Tiles) -> None:
        plot = PLOTS[number]
        species = KIND[animals[0]] if animals else None
        room, stall_room = plot.spaces - len(animals), plot.stall_spaces - len(stalls)
        fields = {
            "number": number,
            "plot": plot,
            "place": plot.place,
            "animals": animals,
            "stalls": stalls,
            "species": species,
            "room": room,
            "stall_room": stall_room,
            "accepts": _accepted(species, room > 0, stall_room > 0),
        }
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("an enclosure is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return enclosure, (self.number, self.animals, self.stalls)

    def __repr__(self) -> str:
        return f"enclosure({self.number}, {self.animals}, {self.stalls})"


@cache  # bounded by the species
def _accepted(species: str | None, has_room: bool, has_stall_room: bool) -> frozenset[Tile]:
    animals = [tile for tile in ANIMALS if has_room and species in (None, KIND[tile])]
    return frozenset([*animals, *(STALLS if has_stall_room else ())])


# Never emptied, because identity is equality. The rules allow some 15,000 different contents.
_ENCLOSURES: dict[tuple[int, Tiles, Tiles], Enclosure] = {}


def enclosure(number: int, animals: Tiles = (), stalls: Tiles = ()) -> Enclosure:
    """The enclosure with these sorted tiles."""
    key = number, animals, stalls
    return _ENCLOSURES.get(key) or _ENCLOSURES.setdefault(key, Enclosure(*key))


_new = tuple.__new__  # twice as quick as a named tuple's own


class Zoo(NamedTuple):
    enclosures: tuple[Enclosure, ...]
    barn: Tiles

    def at(self, place: Place) -> Enclosure | None:
        """The enclosure of that name, if this zoo has it."""
        for home in self.enclosures:
            if home.place == place:
                return home
        return None

    def with_barn(self, barn: Tiles) -> "Zoo":
        return _new(Zoo, (self.enclosures, barn))

    def rebuilt(self, changed: Enclosure, barn: Tiles) -> "Zoo":
        enclosures = [*self.enclosures]
        enclosures[changed.number] = changed
        return _new(Zoo, (tuple(enclosures), barn))


EMPTY_ZOO: Final = Zoo(tuple(map(enclosure, range(STARTING_ENCLOSURES))), ())
