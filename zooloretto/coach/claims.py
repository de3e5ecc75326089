"""Takes apart what two moves lead to: each thing in which they differ, undone, and what can be said of it."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from engine.core.adviser import Contrast, Difference
from engine.core.phrases import Remark
from engine.core.protocols import CHANCE, Seat
from zooloretto.bots.advice import best_placement, unloading
from zooloretto.bots.learned.candidates import placed as placings
from zooloretto.bots.learned.search import deepen, likely_draws, look_ahead
from zooloretto.chapters import trucks
from zooloretto.chapters.scoring import score
from zooloretto.coach import changes, remarks
from zooloretto.coach.changes import Change
from zooloretto.model.tiles import COIN, KIND, Tiles, of_kind, plus
from zooloretto.model.zoo import BARN_PENALTY, COSTS, Zoo
from zooloretto.moves import Move
from zooloretto.state import State, replaced
from zooloretto.view import View

FEW = 3
"""Up to so many positions are searched, as for two loads, whose worth shows only in what rivals do next."""
BUDGET = 200

Outcome: TypeAlias = list[tuple[float, State]]
"""Positions with weights that add up to 1. A change to the other move's position counts with a minus."""


class Aspect(NamedTuple):
    """One thing about a move, and where the two moves would lead without it. None is where they do lead."""

    thing: Hashable
    pro: Remark | None
    con: Remark | None
    own: Outcome | None = None
    others: Outcome | None = None


def contrast(state: State, move: Move, other: Move) -> Contrast:
    settle = placed if state.phase == "place" else State.apply
    ours, theirs = [(1.0, settle(state, move))], [(1.0, settle(state, other))]

    def undone(this: Outcome | None, that: Outcome | None) -> Outcome:
        return (this or ours) + (theirs + [(-weight, each) for weight, each in that] if that else [])

    pros = [
        Difference((move, it.thing), undone(it.own, it.others), it.pro) for it in _aspects(state, move, other)
    ]
    cons = [
        Difference((other, it.thing), undone(it.others, it.own), it.con)
        for it in _aspects(state, other, move)
    ]
    return Contrast(ours, pros + cons)


def values(outcomes: Sequence[Outcome], seat: Seat) -> list[float]:
    states = [*dict.fromkeys(state for outcome in outcomes for _, state in outcome)]
    if len(states) > FEW:
        found = look_ahead(states)
    else:
        found = [deepen([state], [0.0], seat, BUDGET, last_round=True)[0] for state in states]
    nodes = dict(zip(states, found, strict=True))
    return [sum(weight * nodes[state].chance(seat) for weight, state in outcome) for outcome in outcomes]


def placed(state: State, move: Move) -> State:
    """After a move, and the best placing of whatever is then in the hand."""
    state = state.apply(move)
    for step in best_placement(state):
        state = state.apply(step)
    return state


def _aspects(state: State, move: Move, other: Move) -> Iterator[Aspect]:
    if move.verb == "load":
        yield _loading(state, move, other)
    elif move.verb == "take":
        yield from _taking(state, move, other)
    elif move.verb != "draw":
        yield from _in_the_zoo(state, move, other)


def _rivals(state: State) -> list[Seat]:
    """Those still in the round, the next to move first."""
    count = len(state.took)
    later = ((state.turn + step) % count for step in range(1, count))
    return [seat for seat in later if state.took[seat] is None]


def _after(state: State, move: Move, truck: int, tiles: Tiles) -> Outcome:
    """Where a move would lead if a truck held as many of these tiles as fit. It may be taken empty."""
    state = state._replace(trucks=replaced(state.trucks, truck, tiles[: state.setup.truck_spaces[truck]]))
    return [(1.0, trucks.take(state, move, None) if move.verb == "take" else state.apply(move))]


def _taken(state: State, seat: Seat, truck: int, tiles: Tiles) -> State:
    """As if the seat had just taken a truck with these tiles. With none to place, its turn is over."""
    state = unloading(state, seat, tiles, truck)
    return state if state.hand else placings(state)[0][1]


def _less(tiles: Tiles, kind: str) -> Tiles:
    return tuple(tile for tile in tiles if KIND[tile] != kind)


def _stakes(
    state: State, seats: Sequence[Seat], truck: int, tiles: Tiles, lesser: dict[str, Tiles]
) -> list[tuple[Seat, Change]]:
    """What each kind of tile on a truck means to each seat, by the value. `lesser` is the truck without it.

    The greatest stake is first. It counts for less to a seat that would rather have another truck.
    """
    found = []
    rest = [each for number, each in enumerate(state.trucks) if each and number != truck]
    for seat in seats:
        loads = [_taken(state, seat, truck, each) for each in (tiles, *lesser.values())]
        loads += [_taken(state, seat, state.trucks.index(each), each) for each in rest]
        whole, *worths = (node.worth[seat] for node in look_ahead(loads))
        for (kind, without), worth in zip(lesser.items(), worths, strict=False):
            gain, burden = changes.by_truck(state, seat, tiles, without, kind)
            stake = abs(whole - worth) + min(0, max(whole, worth) - max(worths[len(lesser) :], default=worth))
            found.append((stake, seat, Change(gain) if whole > worth else Change(None, burden)))
    return [(seat, change) for _, seat, change in sorted(found, key=lambda it: -it[0])]


def _loading(state: State, move: Move, other: Move) -> Aspect:
    tile, truck = state.hand[0], move.truck
    tiles, room = state.trucks[truck] or (), View(state).trucks[truck].room
    pros: list[Remark] = []
    cons: list[Remark] = []
    # Between trucks that hold the same, only their size counts.
    seats = [move.seat, *_rivals(state)] if tiles != state.trucks[other.truck] else []
    for seat, (gain, burden) in _stakes(state, seats, truck, plus(tiles, tile), {KIND[tile]: tiles}):
        if gain and seat == move.seat:
            pros.append(remarks.BuildsOwnTruck(truck, gain))
        elif gain:
            cons.append(remarks.DeniesGain(truck, tile, seat, gain))
        elif burden and seat == move.seat:
            cons.append(remarks.KeepsOwnTruck(truck, burden))
        elif burden:
            pros.append(remarks.SpoilsTruck(truck, seat, burden))
    pros.append(remarks.FillsTruck(truck) if room == 1 else remarks.LeavesRoom(truck, room - 1))
    cons.append(remarks.LeavesRoom(truck, room))
    return Aspect("tile", pros[0], cons[0], [(1.0, state.apply(move)._replace(trucks=state.trucks))])


def _taking(state: State, move: Move, other: Move) -> Iterator[Aspect]:
    seat, truck, waits = move.seat, move.truck, other.verb != "take"
    tiles, instead = state.trucks[truck] or (), () if waits else state.trucks[other.truck] or ()
    for kind in dict.fromkeys(KIND[tile] for tile in tiles):
        these, those = of_kind(tiles, kind), of_kind(instead, kind)
        if these == those or len(these) < len(those):
            continue
        without = plus(_less(tiles, kind), *those)
        gain, burden = changes.by_truck(state, seat, tiles, without, kind)
        pro = gain and (remarks.SecuresGain if waits and _rivals(state) else remarks.TakesGain)(truck, gain)
        con = burden and remarks.AvoidsBurden(truck, burden)
        # Whoever waits may still get a good tile, so it comes off the truck after both moves.
        others = _after(state, other, truck, without) if waits and not burden else None
        yield Aspect(kind, pro, con, _after(state, move, truck, without), others)
    if rivals := _rivals(state):
        stakes = _stakes(
            state, rivals, truck, tiles, {KIND[tile]: _less(tiles, KIND[tile]) for tile in tiles}
        )
        pro = next((remarks.TakesFirst(truck, rival, gain) for rival, (gain, _) in stakes if gain), None)
        con = next((remarks.LeavesBurden(truck, rival, bad) for rival, (_, bad) in stakes if bad), None)
        yield Aspect("left", pro, None if waits else con, others=_after(state, other, truck, instead))
    if waits:
        yield from _leaving_the_round(state, move, other)


def _leaving_the_round(state: State, move: Move, other: Move) -> Iterator[Aspect]:
    seat, truck, view = move.seat, move.truck, View(state)
    con: Remark | None
    for number, tiles in enumerate(state.trucks):
        if tiles and number != truck:
            kinds = [KIND[it] for it in tiles if not of_kind(state.trucks[truck] or (), KIND[it])]
            stakes = _stakes(state, [seat], number, tiles, {kind: _less(tiles, kind) for kind in kinds})
            con = next((remarks.WaitsForGain(number, gain) for _, (gain, _) in stakes if gain), None)
            yield Aspect(number, None, con, _after(state, move, number, ()), _after(state, other, number, ()))
    tiles, total = state.trucks[truck] or (), sum(state.bag)
    missing = max(each.spaces for each in view.trucks if not each.taken) - len(tiles)
    if missing and total:
        fit = sum(n for it, n in view.unseen.items() if it == COIN or len(view.places_for(seat, it)) > 1)
        draws = likely_draws(state)
        # Each tile is tried with its neighbours in the list, which is far fewer ways than every set of them.
        ring = [tile for tile, _ in draws] * (missing + 1)
        fuller = [
            (odds, _taken(state, seat, truck, plus(tiles, *ring[n : n + missing])))
            for n, (_, odds) in enumerate(draws)
        ]
        pro = (
            remarks.RisksBarn(total - fit, total, truck) if fit < total and view.trucks[truck].room else None
        )
        con = (
            remarks.TooEarly(len(tiles), truck, fit, total)
            if fit < total
            else remarks.AllWouldFit(len(tiles), truck)
        )
        yield Aspect("room", pro, con if fit else None, fuller)


def _in_the_zoo(state: State, move: Move, other: Move) -> Iterator[Aspect]:
    seat, after = move.seat, placed(state, move)
    instead = state if other.verb in ("draw", "take") else placed(state, other)
    zoo, was = after.zoos[seat], instead.zoos[seat]

    def having(changed: Zoo) -> Outcome:
        return [(1.0, after._replace(zoos=replaced(after.zoos, seat, changed)))]

    for home, old in zip(zoo.enclosures, was.enclosures, strict=False):
        if home is not old:
            pro, con = changes.by_move(state, move, zoo, was, home.number)
            con = None if other.verb == "take" else con  # the truck may need the enclosure too
            yield Aspect(home.place, pro, con, having(zoo.rebuilt(old, zoo.barn)))
    for kind in dict.fromkeys(KIND[tile] for tile in was.barn):
        if not of_kind(zoo.barn, kind):
            undone = zoo.with_barn(plus(zoo.barn, *of_kind(was.barn, kind)))
            yield Aspect(kind, remarks.ClearsBarn(kind, BARN_PENALTY), None, having(undone))
    if len(zoo.enclosures) > len(was.enclosures):
        pro = remarks.Expands(zoo.enclosures[-1].room, sum(state.bag))
        yield Aspect("expansion", pro, None, having(zoo._replace(enclosures=zoo.enclosures[:-1])))
    left, kept = after.coins[seat], instead.coins[seat]
    if left < kept:
        expands = "expand" in (move.verb, other.verb)
        if move.verb == "place":
            con = remarks.EarnsCoins(kept - left)
        elif left < COSTS["expand"] <= kept and not expands and View(state).zoo(seat).unopened:
            con = remarks.SavesToExpand(left, COSTS["expand"])
        elif instead is state and not expands:
            points = score(zoo) - score(was)
            con = (
                remarks.SavesForLater(kept - left, points) if points > 0 else remarks.KeepsCoins(kept - left)
            )
        else:
            con = remarks.CostsLess(kept - left)
        yield Aspect("coins", None, con, [(1.0, after._replace(coins=instead.coins))])
    if other.verb == "draw" and (rivals := _rivals(state)):
        drawing = after._replace(phase="tile", to_act=CHANCE, turn=seat)
        yield Aspect("turn", remarks.StaysIn(rivals[0]), None, [(1.0, drawing)])
