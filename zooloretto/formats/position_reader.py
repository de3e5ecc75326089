"""Reads a position, and refuses what the rules could not hold."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from engine.core.errors import BadPosition
from engine.core.phrases import N_
from engine.core.protocols import Seat
from engine.validation import validated
from zooloretto.formats.schema import EnclosureData, Position, ZooData
from zooloretto.model.tiles import (
    ANIMALS,
    BAG_INDEX,
    BAG_TILES,
    COIN,
    COPIES,
    FEMALE,
    KIND,
    MALE,
    STALLS,
    Tiles,
)
from zooloretto.model.zoo import (
    EMPTY_ZOO,
    PLOTS,
    STARTING_COINS,
    STARTING_ENCLOSURES,
    Enclosure,
    Zoo,
    enclosure,
)
from zooloretto.options import Setup
from zooloretto.state import UNKNOWN_TRUCK, State


def read(data: Any, setup: Setup) -> State:
    given = validated(Position, data, BadPosition, "position")
    sheets = [ZooData()] * setup.players if given.zoos is None else given.zoos
    _check_length("zoos", sheets, setup.players, setup.players)
    zoos = tuple(_zoo(f"zoos.{seat}", sheet, setup) for seat, sheet in enumerate(sheets))
    coins = tuple(STARTING_COINS if sheet.coins is None else sheet.coins for sheet in sheets)
    trucks = _trucks(given.trucks, setup)
    took = _took([sheet.done for sheet in sheets], trucks, given.taken_by or ())
    if given.turn >= setup.players:
        raise BadPosition(
            N_("turn is {seat}, but the last seat is {last}."), seat=given.turn, last=len(zoos) - 1
        )
    if took[given.turn] is not None:
        raise BadPosition(N_("It cannot be the turn of seat {seat}, who is sitting out."), seat=given.turn)
    bag = _bag(given.bag, trucks, zoos, setup)
    return State(setup, "turn", given.turn, given.turn, given.round, trucks, took, (), zoos, coins, bag)


def _check_length(key: str, items: Collection[object], least: int, most: int) -> None:
    if len(items) < least:
        template = N_("{key} has too few entries: {found}, where this game needs {limit}.")
        raise BadPosition(template, key=key, found=len(items), limit=least)
    if len(items) > most:
        template = N_("{key} has too many entries: {found}, where there is room for {limit}.")
        raise BadPosition(template, key=key, found=len(items), limit=most)


def _tiles(key: str, names: Iterable[str], allowed: Collection[str], setup: Setup) -> Tiles:
    for name in names:
        if name not in KIND:
            raise BadPosition(N_("{key}: there is no tile called {name:quoted}."), key=key, name=name)
        if not setup.in_play(name):
            raise BadPosition(
                N_("{key}: the species {name:quoted} is not in play."), key=key, name=KIND[name]
            )
        if name not in allowed:
            raise BadPosition(N_("{key}: the tile {name:quoted} cannot be there."), key=key, name=name)
    return tuple(sorted(names))


def _enclosure(key: str, number: int, sheet: EnclosureData, setup: Setup) -> Enclosure:
    animals = _tiles(f"{key}.animals", sheet.animals, ANIMALS, setup)
    stalls = _tiles(f"{key}.stalls", sheet.stalls, STALLS, setup)
    _check_length(f"{key}.animals", animals, 0, PLOTS[number].spaces)
    _check_length(f"{key}.stalls", stalls, 0, PLOTS[number].stall_spaces)
    species = {KIND[tile] for tile in animals}
    if len(species) > 1:
        raise BadPosition(N_("{key} holds more than one species."), key=key)
    if any(MALE[kind] in animals and FEMALE[kind] in animals for kind in species):
        raise BadPosition(N_("{key} holds a fertile pair, which would have had a young."), key=key)
    for tile in animals:
        if tile not in species and animals.count(tile) > COPIES[tile]:
            raise _too_many(tile)
    return enclosure(number, animals, stalls)


def _zoo(key: str, sheet: ZooData, setup: Setup) -> Zoo:
    barn = _tiles(f"{key}.barn", sheet.barn, KIND.keys() - {COIN}, setup)
    if sheet.enclosures is None:
        return Zoo(EMPTY_ZOO.enclosures, barn)
    key += ".enclosures"
    _check_length(key, sheet.enclosures, STARTING_ENCLOSURES, setup.most_enclosures)
    return Zoo(
        tuple(_enclosure(f"{key}.{n}", n, part, setup) for n, part in enumerate(sheet.enclosures)), barn
    )


def _trucks(loads: list[list[str] | None] | None, setup: Setup) -> tuple[Tiles | None, ...]:
    count = len(setup.truck_spaces)
    if loads is None:
        return ((),) * count
    _check_length("trucks", loads, count, count)
    for truck, tiles in enumerate(loads):
        _check_length(f"trucks.{truck}", tiles or (), 0, setup.truck_spaces[truck])
    return tuple(
        None if tiles is None else _tiles(f"trucks.{truck}", tiles, BAG_INDEX, setup)
        for truck, tiles in enumerate(loads)
    )


def _took(
    done: list[bool], trucks: tuple[Tiles | None, ...], takers: Sequence[Seat | None]
) -> tuple[int | None, ...]:
    gone = [truck for truck, tiles in enumerate(trucks) if tiles is None]
    if len(gone) != sum(done):
        raise BadPosition(
            N_("The trucks taken ({trucks}) do not match the players sitting out ({players})."),
            trucks=len(gone),
            players=sum(done),
        )
    # `taken_by` only labels the trucks, so where an edit has left it behind it is passed over.
    known = {seat: truck for truck, seat in enumerate(takers) if truck in gone}
    return tuple(known.get(seat, UNKNOWN_TRUCK) if out else None for seat, out in enumerate(done))


def _too_many(tile: str) -> BadPosition:
    return BadPosition(N_("The position holds more of the tile {name:quoted} than exist."), name=tile)


def _bag(
    given: dict[str, int] | None, trucks: tuple[Tiles | None, ...], zoos: tuple[Zoo, ...], setup: Setup
) -> bytes:
    used = Counter(tile for tiles in trucks for tile in tiles or ())
    if given is not None:
        _tiles("bag", [tile for tile, count in given.items() if count or tile not in KIND], BAG_INDEX, setup)
        used.update(given)
    # Parents turn plain only in a zoo, so they cannot account for tiles that no zoo has had.
    _check_copies(used)
    for zoo in zoos:
        used.update(zoo.barn)
        for home in zoo.enclosures:
            used.update(home.animals + home.stalls)
    for species in setup.species:
        pairs = min(COPIES[MALE[species]], max(0, used[species] - COPIES[species] + 1) // 2)
        used.update({species: -2 * pairs, MALE[species]: pairs, FEMALE[species]: pairs})
    _check_copies(used)

    if given is None:
        bag = bytes(full - used[tile] for tile, full in zip(BAG_TILES, setup.full_bag(), strict=True))
    else:
        bag = bytes(given.get(tile, 0) for tile in BAG_TILES)
    free = sum(setup.truck_spaces[n] - len(tiles) for n, tiles in enumerate(trucks) if tiles is not None)
    if sum(bag) < free:
        raise BadPosition(
            N_("The bag holds fewer tiles ({tiles}) than the trucks have free spaces ({spaces})."),
            tiles=sum(bag),
            spaces=free,
        )
    return bag


def _check_copies(used: Counter[str]) -> None:
    for tile, count in used.items():
        if count > COPIES[tile]:
            raise _too_many(tile)
