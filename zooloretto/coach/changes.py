"""Says how one zoo differs from another: what it has gained, and what it is burdened with."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.phrases import Remark
from engine.core.protocols import Seat
from zooloretto.bots.advice import unloading
from zooloretto.bots.learned.choosing import best_plan
from zooloretto.chapters.scoring import enclosure_score, score
from zooloretto.coach import remarks
from zooloretto.model.tiles import COIN, KIND, STALLS, YOUNG, Tile, of_kind
from zooloretto.model.zoo import Enclosure, Zoo
from zooloretto.moves import Move
from zooloretto.state import State
from zooloretto.view import View


class Change(NamedTuple):
    """It may be both, as a new species is. The value then says which."""

    gain: Remark | None = None
    burden: Remark | None = None


def in_enclosure(state: State, home: Enclosure, was: Enclosure) -> Change:
    species, count, spaces = home.species, len(home.animals), home.plot.spaces
    if not species or home.animals == was.animals:
        return Change()
    if not home.room and was.room:
        return Change(remarks.Full(species, home.plot.full))
    if species != was.species:
        unseen = sum(left for tile, left in View(state).unseen.items() if KIND[tile] == species)
        start = remarks.Start(species, count, spaces, unseen)
        return Change(start, None if was.species else remarks.TiedUp(spaces, species))
    if home.animals.count(YOUNG[species]) > was.animals.count(YOUNG[species]):
        return Change(remarks.Young(species))
    return Change(remarks.Herd(species, count, spaces) if count > len(was.animals) else None)


def by_move(state: State, move: Move, zoo: Zoo, was: Zoo, number: int) -> tuple[Remark | None, Remark | None]:
    """What speaks for a move in one enclosure, and what against it. Without the move the zoo is `was`."""
    home, old, before = (each.enclosures[number] for each in (zoo, was, state.zoos[move.seat]))
    gain, burden = in_enclosure(state, home, before) if home.animals != old.animals else Change()
    species, place = home.species or "", home.place
    con = remarks.KeepsEnclosure(place, home.plot.spaces, species) if burden and not old.animals else None
    if move.verb == "swap" and species and species != before.species:
        earlier = [each for each in state.zoos[move.seat].enclosures if each.species == species]
        if (points := enclosure_score(home)[1]) > sum(enclosure_score(each)[1] for each in earlier):
            return remarks.Regroups(species, place, points), con
        roomier = home.room > sum(each.room for each in earlier)
        return remarks.MakesRoom(species, place, home.room) if roomier else None, con
    built = {stall for each in was.enclosures for stall in each.stalls}
    for stall in sorted({*home.stalls} - built - {*before.stalls}):
        gain = gain or by_stall(zoo, zoo.rebuilt(old, zoo.barn), stall).gain
    if gain:
        return (remarks.GainsAt if place == move.place or move.verb != "place" else remarks.LeavesFor)(
            place, gain
        ), con
    return remarks.BacksEnclosure(place) if home.stalls and not old.stalls and home.room > 1 else None, con


def by_stall(zoo: Zoo, was: Zoo, stall: Tile) -> Change:
    points = score(zoo) - score(was)
    return Change(remarks.Stall(stall, points) if points > 0 else None)


def by_truck(state: State, seat: Seat, tiles: Sequence[Tile], without: Sequence[Tile], kind: str) -> Change:
    """What comes of one kind of tile, if the seat unloads `tiles` rather than `without`."""
    if kind == COIN:
        return Change(remarks.Coins(tiles.count(COIN)))
    zoo, was = (best_plan(unloading(state, seat, each)).zoo for each in (tiles, without))
    homes = [pair for pair in zip(zoo.enclosures, was.enclosures, strict=True) if pair[0].species == kind]
    changes = [in_enclosure(state, *pair) for pair in homes]
    gain, burden = (next(filter(None, (change[side] for change in changes)), None) for side in (0, 1))
    if len(of_kind(zoo.barn, kind)) > len(of_kind(was.barn, kind)):
        return Change(gain, remarks.Stored(kind))
    return by_stall(zoo, was, kind) if kind in STALLS else Change(gain, burden)
