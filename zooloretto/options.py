"""Z2: what the number of players and the options fix for a whole game."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from engine.core.data import figures
from engine.core.errors import BadSetup
from engine.core.phrases import N_
from zooloretto.model.tiles import BAG_TILES, COPIES, END_PILE, KIND, SPECIES
from zooloretto.model.zoo import STARTING_ENCLOSURES


class _Table(NamedTuple):
    species: int
    trucks: tuple[int, ...]
    boxed_expansions: int


with figures("zooloretto", "tiles.toml") as _box:
    _TABLES: Final = {
        int(row["players"]): _Table(int(row["species"]), tuple(row["trucks"]), int(row["boxed_expansions"]))
        for row in _box["tables"]
    }
    PLAYER_COUNTS: Final = range(min(_TABLES), max(_TABLES) + 1)


class Setup(NamedTuple):
    players: int
    boxed: bool
    species: tuple[str, ...]
    truck_spaces: tuple[int, ...]
    most_enclosures: int
    last_round_at: int
    """Z11: the round in which the bag gets down to this many tiles is the last."""

    def in_play(self, tile: str) -> bool:
        return KIND[tile] in self.species or KIND[tile] not in SPECIES

    def full_bag(self) -> bytes:
        return bytes(COPIES[tile] if self.in_play(tile) else 0 for tile in BAG_TILES)


def species_count(players: int) -> int:
    """How many species a table of this size plays with."""
    return _TABLES[players].species


def read_setup(players: int, options: Mapping[str, Any] | None) -> Setup:
    table = _TABLES[players]
    boxed, species = False, SPECIES[: table.species]
    if options is not None and options != {}:
        from engine.validation import validated_options
        from zooloretto.formats.schema import Options

        given = validated_options(Options, dict(options) if isinstance(options, Mapping) else options)
        boxed = given.boxed
        if given.species is not None:
            species = _chosen_species(given.species, players)
    expansions = table.boxed_expansions if boxed else 1
    last_round_at = END_PILE - 1 if boxed else END_PILE
    return Setup(players, boxed, species, table.trucks, STARTING_ENCLOSURES + expansions, last_round_at)


def _chosen_species(names: list[str], players: int) -> tuple[str, ...]:
    for name in names:
        if name not in SPECIES:
            raise BadSetup(
                N_("There is no species called {name:quoted}. The species are: {known:list}."),
                name=name,
                known=SPECIES,
            )
        if names.count(name) > 1:
            raise BadSetup(N_("The option species lists {name:quoted} twice."), name=name)
    if len(names) != species_count(players):
        raise BadSetup(
            N_("{players} players need {needed} species, not {given}."),
            players=players,
            needed=species_count(players),
            given=len(names),
        )
    return tuple(species for species in SPECIES if species in names)
