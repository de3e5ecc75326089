"""Finds what is true of one move and sets it apart from another. Weights are roughly in points."""

from collections.abc import Iterator

from engine.core.adviser import Weighed
from engine.core.protocols import Seat
from zooloretto.bots.advice import best_placement
from zooloretto.chapters.rounds import is_last_round
from zooloretto.chapters.scoring import score
from zooloretto.coach import remarks
from zooloretto.coach.worth import top_worth
from zooloretto.model.tiles import ANIMALS, COIN, FEMALE, KIND, MALE, STALLS, Tile, Tiles, plus
from zooloretto.model.zoo import BARN, COSTS, Zoo
from zooloretto.moves import Move
from zooloretto.state import State
from zooloretto.view import View


def claims(state: State, move: Move, other: Move) -> Iterator[Weighed]:
    if move.verb == "load":
        yield from _load_by_points(state, move, other)
        yield from _load_by_tiles(state, move, other)
        return
    if move.verb == "take":
        yield from _for_taking(state, move, other)
    elif move.verb != "draw":
        yield from _for_zoo_move(state, move, other)
    if other.verb == "take":
        yield from _against_taking(state, move, other)
    elif other.verb not in ("draw", "place") and move.verb in ("draw", "take"):
        preview = View(state).preview(other)
        if preview.coins < 0:
            yield 2.5 - preview.points, remarks.KeepsCoins(-preview.coins, preview.points)
        left, built = preview.after.coins[move.seat], len(preview.after.zoos[move.seat].enclosures)
        if left < min(COSTS["expand"], state.coins[move.seat]) and built < state.setup.most_enclosures:
            yield 3, remarks.SavesToExpand(left, COSTS["expand"])


def placed(state: State, move: Move) -> State:
    """After a move, and the best placing of whatever is then in the hand."""
    state = state.apply(move)
    for step in best_placement(state):
        state = state.apply(step)
    return state


def _rivals(state: State) -> list[Seat]:
    """Those still in the round, the next to move first."""
    count = len(state.took)
    later = ((state.turn + step) % count for step in range(1, count))
    return [seat for seat in later if state.took[seat] is None]


def _has_room(zoo: Zoo, tile: Tile) -> bool:
    return tile == COIN or any(tile in home.accepts for home in zoo.enclosures)


def _keeps(zoo: Zoo, tile: Tile) -> bool:
    return any(home.species == KIND[tile] for home in zoo.enclosures)


def _useful(zoo: Zoo, tiles: Tiles) -> int:
    """How many are coins, stalls that fit, or animals for which an enclosure of their kind has room."""
    count = sum(_has_room(zoo, tile) for tile in tiles if tile not in ANIMALS)
    for species in {KIND[tile] for tile in tiles if tile in ANIMALS}:
        room = sum(home.room for home in zoo.enclosures if home.species == species)
        count += min(room, sum(KIND[tile] == species for tile in tiles))
    return count


def _pair(zoo: Zoo, tiles: Tiles) -> str | None:
    """A species of which these tiles could bring a pair together in one enclosure."""
    for species in dict.fromkeys(KIND[tile] for tile in tiles if tile in ANIMALS):
        for home in zoo.enclosures:
            missing = {MALE[species], FEMALE[species]}.difference(home.animals)
            if home.species in (None, species) and missing <= set(tiles) and len(missing) <= home.room:
                return species
    return None


def _unseen(state: State, zoo: Zoo) -> tuple[int, int]:
    """How many of the unseen tiles have no room in a zoo, and how many there are in all."""
    unseen = View(state).unseen
    return sum(count for tile, count in unseen.items() if not _has_room(zoo, tile)), sum(unseen.values())


def _load_by_points(state: State, move: Move, other: Move) -> Iterator[Weighed]:
    tile, here, there = state.hand[0], move.truck, other.truck
    rivals = _rivals(state)
    for seat in (move.seat, *rivals):
        worth = {n: top_worth(state, seat, tiles).points for n, tiles in enumerate(state.trucks) if tiles}
        on_here, on_there = (
            top_worth(state, seat, plus(state.trucks[n] or (), tile)).points for n in (here, there)
        )
        was_here, was_there = worth.get(here, 0), worth.get(there, 0)
        # What counts is the best truck that the player is left with, either way.
        edge = max((worth | {here: on_here}).values()) - max((worth | {there: on_there}).values())
        if seat == move.seat:
            if edge > 0 and on_here > max(was_here, 0):
                yield 1 + edge, remarks.BuildsOwnTruck(tile, here, was_here, on_here)
            if edge > 0 and there in worth and on_there < was_there:
                yield 0.9 + edge, remarks.KeepsOwnTruck(tile, there, was_there - on_there)
            continue
        weight = 1.2 - edge - 0.2 * rivals.index(seat)
        if edge < 0 and here in worth and on_here < was_here:
            if species := _pair(state.zoos[seat], state.trucks[here] or ()):
                yield weight, remarks.SpoilsPair(seat, species, here, was_here - on_here)
            yield weight, remarks.SpoilsTruck(tile, here, seat, was_here - on_here)
        if (
            edge < 0
            and on_there > max(was_there, 0)
            and on_there == max((worth | {there: on_there}).values())
        ):
            yield weight, remarks.DeniesPoints(tile, there, seat, -edge)


def _load_by_tiles(state: State, move: Move, other: Move) -> Iterator[Weighed]:
    tile, own, rivals = state.hand[0], state.zoos[move.seat], _rivals(state)
    here, there = state.trucks[move.truck] or (), state.trucks[other.truck] or ()
    more_here, more_there = plus(here, tile), plus(there, tile)
    if (count := _useful(own, more_here)) > max(_useful(own, here), _useful(own, more_there), 1):
        yield 0.6 * count, remarks.GathersOwn(count, move.truck)
    if tile in ANIMALS and not _keeps(own, tile) and _useful(own, there) > _useful(own, here):
        yield 0.9, remarks.KeepsClean(other.truck, KIND[tile])
    for rival in rivals:
        zoo = state.zoos[rival]
        if not _pair(zoo, there) and not _pair(zoo, more_here) and (species := _pair(zoo, more_there)):
            yield 2, remarks.PartsPair(other.truck, species, rival)
        if (count := _useful(zoo, more_there)) > max(_useful(zoo, there), _useful(zoo, more_here), 1):
            yield 0.55 * count, remarks.PartsWanted(other.truck, count, rival)
        if tile in ANIMALS and not _keeps(zoo, tile) and _useful(zoo, here) > _useful(zoo, there):
            yield 1, remarks.BurdensTruck(rival, move.truck, KIND[tile])
    species_here, species_there = (
        len({KIND[each] for each in tiles if each in ANIMALS}) for tiles in (more_here, more_there)
    )
    if rivals and species_here > max(species_there, 1):
        yield 0.5, remarks.MixesSpecies(species_here, move.truck)
    if rivals and len(there) > len(here):
        yield 0.4, remarks.KeepsTrucksSmall(other.truck, rivals[0], len(more_there))
    trucks = View(state).trucks
    if trucks[move.truck].room == 1 < trucks[other.truck].room:
        yield 0.3, remarks.FillsTruck(move.truck)
    if trucks[move.truck].room != trucks[other.truck].room:
        yield 0.1, remarks.LeavesRoom(other.truck, trucks[other.truck].room)


def _for_taking(state: State, move: Move, other: Move) -> Iterator[Weighed]:
    seat, truck = move.seat, move.truck
    zoo, tiles = state.zoos[seat], state.trucks[truck] or ()
    instead = (state.trucks[other.truck] or ()) if other.verb == "take" else ()
    points, coins = top_worth(state, seat, tiles)
    fewer, fewer_coins = top_worth(state, seat, instead) if instead else (0, 0)
    if instead and points > fewer:
        yield 1 + points - fewer, remarks.TakesMore(points, truck, fewer, other.truck)
    elif not instead and points > 0:
        yield 1 + points, remarks.TakesPoints(truck, points)
    if (species := _pair(zoo, tiles)) and not _pair(zoo, instead):
        yield 3.5, remarks.TakesPair(truck, species)
    if (count := _useful(zoo, tiles)) > _useful(zoo, instead):
        yield 0.8 * count, remarks.TakesUseful(count, len(tiles), truck)
    if coins > fewer_coins:
        yield 0.9 * coins, remarks.TakesCoins(truck, coins)
    for rival in _rivals(state):
        theirs = top_worth(state, rival, tiles).points
        if (edge := theirs - (max(top_worth(state, rival, instead).points, 0) if instead else 0)) > 0:
            yield 0.5 + edge, remarks.TakesFirst(truck, rival, theirs)
    homeless, total = _unseen(state, zoo)
    if not instead and homeless and View(state).trucks[truck].room:
        yield 4 * homeless / total, remarks.RisksBarn(homeless, total, truck)


def _against_taking(state: State, move: Move, other: Move) -> Iterator[Weighed]:
    zoo, tiles = state.zoos[move.seat], state.trucks[other.truck] or ()
    taken = (state.trucks[move.truck] or ()) if move.verb == "take" else ()
    for tile in tiles:
        if tile in ANIMALS and not _keeps(zoo, tile) and KIND[tile] not in map(KIND.get, taken):
            yield 0.7, remarks.AvoidsSpecies(other.truck, KIND[tile])
    if taken:
        return
    if (points := top_worth(state, move.seat, tiles).points) < 0:
        yield 1 - points, remarks.AvoidsLoss(other.truck, -points)
    trucks = View(state).trucks
    if room := sum(truck.room for truck in trucks):
        yield 1.6 - 0.5 * len(tiles), remarks.TooEarly(other.truck, len(tiles), room)
    if move.verb == "draw" and not _rivals(state):
        homeless, total = _unseen(state, zoo)
        if homeless < total:
            yield 3 * (1 - homeless / total), remarks.DrawsAlone(total - homeless, total)
    if move.verb != "draw" and is_last_round(state):
        yield 2.2, remarks.SpendsInTime(state.coins[move.seat])


def _supply(state: State, species: str) -> int:
    return sum(count for tile, count in View(state).unseen.items() if KIND[tile] == species)


def _for_zoo_move(state: State, move: Move, other: Move) -> Iterator[Weighed]:
    view, seat = View(state), move.seat
    preview, instead = view.preview(move), view.preview(other)
    zoo, after = state.zoos[seat], preview.after.zoos[seat]
    if preview.births and not instead.births:
        yield 3.5, remarks.Breeds(preview.births[0].parents, preview.births[0].species)
    for home in after.enclosures:
        if home.place in preview.filled and home.place not in instead.filled:
            yield 1.5 + preview.points, remarks.Fills(home.place, home.plot.full)
    if move.verb == "place":
        edge = score(placed(state, move).zoos[seat]) - score(placed(state, other).zoos[seat])
        if edge > 0:
            yield 1 + edge, remarks.ScoresMore(edge, other.tile, other.place)
    elif preview.points > max(instead.points, 0):
        yield 1 + preview.points, remarks.GainsPoints(preview.points)
    if move.verb == "expand":
        spaces, (homeless, total) = after.enclosures[-1].plot.spaces, _unseen(state, zoo)
        yield 2, remarks.MakesRoom(spaces, homeless, total) if homeless else remarks.AddsSpaces(spaces, total)
    elif move.verb == "swap":
        for home in after.enclosures:
            room = sum(old.room for old in zoo.enclosures if old.species == home.species)
            more = sum(new.room for new in after.enclosures if new.species == home.species)
            if home.species and more > room:
                yield 1.8, remarks.Regroups(home.species, more)
    elif (old := zoo.at(move.place)) and (new := after.at(move.place)):
        species, spaces = KIND[move.tile], new.plot.spaces
        if move.tile in STALLS:
            if not old.stalls and new.room > 1:
                yield 1.7, remarks.BacksEnclosure(move.place)
        elif old.animals:
            yield 1.9, remarks.JoinsItsKind(move.place, len(new.animals), spaces, species)
        elif supply := _supply(state, species):
            yield 1.7, remarks.StartsEnclosure(spaces, move.place, species, supply)
    spared = after.at(other.place)
    if other.tile in ANIMALS and other.verb != "swap" and spared and not spared.animals:
        weight = 1.8 if move.place == BARN else 0.2
        yield weight, remarks.KeepsEnclosure(other.place, KIND[other.tile], _supply(state, KIND[other.tile]))
    if move.verb != "place" and other.verb in ("draw", "take") and (rivals := _rivals(state)):
        yield 0.5, remarks.StaysIn(rivals[0])
