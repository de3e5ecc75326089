"""Every kind of reason is checked against the state by playing the moves out under the rules."""

from collections import Counter
from itertools import permutations
from pathlib import Path

from engine import load_bot
from engine.core.adviser import AllAlike, Rated
from engine.match import Match
from engine.record_file import read_record
from tests.claims import decisions, parts
from tests.zooloretto.positions import play, position, zoo
from zooloretto import GAME, View, moves
from zooloretto.bots.advice import best_placement
from zooloretto.coach import remarks as r
from zooloretto.state import replaced

ADVISER = GAME.adviser()


def kind(tile):
    return tile.partition(":")[0]


def homeless(view, seat):
    return sum(
        n for tile, n in view.unseen.items() if tile != "coin" and view.places_for(seat, tile) == ["barn"]
    )


def finished(state):
    while state.phase == "place":
        state = state.apply(best_placement(state)[0])
    return state


def unloaded(state, seat, tiles):
    """The seat's zoos and coins after each way of taking and placing these tiles by the rules."""
    truck = next(n for n, held in enumerate(state.trucks) if held is not None)
    trucks = replaced(state.trucks, truck, tuple(sorted(tiles)))
    start = state._replace(phase="turn", turn=seat, to_act=seat, hand=(), trucks=trucks)
    states = {start.apply(moves.take(seat, truck))}
    while next(iter(states)).phase == "place":
        states = {each.apply(move) for each in states for move in each.legal_moves()}
    return {each.zoos[seat] for each in states}


def shows(thing, state, before, after, tiles=()):
    """Whether the zoo `after` has what is named, and the zoo `before` had not."""
    new = [(home, old) for home, old in zip(after.enclosures, before.enclosures, strict=False) if home != old]
    herds = [(home, old) for home, old in new if home.species == getattr(thing, "species", "")]
    match thing:
        case r.Young(species):
            young = f"{species}:young"
            return any(home.animals.count(young) > old.animals.count(young) for home, old in herds)
        case r.Full(_, points):
            return any(old.room > 0 == home.room and home.plot.full == points for home, old in herds)
        case r.Herd(_, count, spaces):
            return any(len(old.animals) < count == spaces - home.room for home, old in herds)
        case r.Start(species, count, spaces, unseen):
            supply = sum(n for tile, n in View(state).unseen.items() if kind(tile) == species)
            started = [(len(home.animals), home.plot.spaces) for home, old in herds if not old.animals]
            return unseen == supply and (count, spaces) in started
        case r.TiedUp(spaces, _):
            return any(not old.animals and home.plot.spaces == spaces for home, old in herds)
        case r.Stall(stall, points):
            return points > 0 and any(home.stalls.count(stall) > old.stalls.count(stall) for home, old in new)
        case r.Stored(stored):
            return [*map(kind, after.barn)].count(stored) > [*map(kind, before.barn)].count(stored)
        case r.Coins(coins):
            return 0 < coins == tiles.count("coin")
    raise AssertionError(f"nothing checks {thing!r}")


def holds(claim, state, move, other):
    view, seat, said = View(state), move.seat, vars(claim)
    after, instead = finished(state.apply(move)), finished(state.apply(other))
    own, mine, theirs = (each.zoos[seat] for each in (state, after, instead))
    total, thing = sum(view.unseen.values()), said.get("gain") or said.get("burden")
    if "rival" in said and (claim.rival == seat or view.zoo(claim.rival).sitting_out):
        return False
    ours = (
        r.BuildsOwnTruck,
        r.SpoilsTruck,
        r.FillsTruck,
        r.TakesGain,
        r.SecuresGain,
        r.TakesFirst,
        r.RisksBarn,
    )
    named = (move if isinstance(claim, ours) else other).truck
    if said.get("truck", named) != named and type(claim) not in (r.WaitsForGain, r.LeavesRoom):
        return False
    if thing and "truck" in said:
        whose, tiles = said.get("rival", seat), state.trucks[claim.truck] + state.hand
        zoos = unloaded(state, whose, tiles)
        return any(shows(thing, state, state.zoos[whose], each, tiles) for each in zoos)
    match claim:
        case r.GainsAt(place, _) | r.LeavesFor(place, _):
            return shows(thing, state, own, own.rebuilt(mine.at(place), own.barn))
        case r.FillsTruck(truck):
            return View(after).trucks[truck].room == 0
        case r.LeavesRoom(truck, count):
            return View(after).trucks[truck].room == count
        case r.RisksBarn(count, unseen, truck):
            return (count, unseen) == (homeless(view, seat), total) and view.trucks[truck].room
        case r.TooEarly(count, truck) | r.AllWouldFit(count, truck):
            fits = (
                said.get("fit", total) == total - homeless(view, seat) and said.get("total", total) == total
            )
            return fits and count == len(state.trucks[truck]) < max(each.spaces for each in view.trucks)
        case r.Expands(spaces, unseen):
            return move.verb == "expand" and (spaces, unseen) == (mine.enclosures[-1].room, total)
        case r.BacksEnclosure(place):
            return ("with_stall", place) in [line[:2] for line in View(after).score_lines(seat)]
        case r.Regroups(species, place, points):
            lines = View(after).score_lines(seat)
            return (place, species, points) in [(line.place, line.subject, line.points) for line in lines]
        case r.MakesRoom(species, place, count):
            return own.at(place).species != species == mine.at(place).species and mine.at(place).room == count
        case r.KeepsEnclosure(place, spaces, species):
            return mine.at(place).room == spaces and theirs.at(place).species == species
        case r.ClearsBarn(stored, points):
            return points == 2 and stored in {*map(kind, theirs.barn)} - {*map(kind, mine.barn)}
        case r.EarnsCoins(coins) | r.CostsLess(coins):
            return 0 < coins == after.coins[seat] - instead.coins[seat]
        case r.KeepsCoins(coins) | r.SavesForLater(coins):
            spent = state.coins[seat] - instead.coins[seat]
            points = max(View(instead).scores[seat] - view.scores[seat], 0)
            return 0 < coins == spent and points == said.get("points", 0)
        case r.SavesToExpand(left, cost):
            return view.zoo(seat).unopened and instead.coins[seat] == left < cost == view.costs["expand"]
        case r.StaysIn(rival):
            return after.to_act == rival and after.bag == state.bag and not View(after).zoo(seat).sitting_out
    raise AssertionError(f"nothing checks {claim!r}")


def test_every_claim_is_true_and_every_kind_is_made():
    made = set()
    for seed in range(4):
        for state, usual, rng in decisions(GAME, 2 + seed % 4, seed, {"boxed": seed % 3 == 0}):
            # Saving up is rare, so whoever can afford to expand also tries the first move, which is free.
            free = state.legal_moves()[: state.coins[state.turn] >= 3]
            for move, other in permutations(
                dict.fromkeys([usual, rng.choice(state.legal_moves()), *free]), 2
            ):
                for _, _, claim in ADVISER.contrast(state, move.seat, move, other).differences:
                    if claim:
                        assert holds(claim, state, move, other), (claim, str(move), str(other), state)
                        assert str(claim).endswith(".")
                        made.update(map(type, [claim, *vars(claim).values()]))
    assert [kind for kind in r.ZooRemark.__subclasses__() if kind not in made] == []


def test_no_kind_of_reason_makes_up_half_of_the_hints_on_loading():
    bot, kinds = load_bot(GAME, "hard"), Counter()
    for players in (2, 3, 4):
        for state, _, _ in decisions(GAME, players, players):
            if state.phase == "load" and len(state.legal_moves()) > 1:
                kinds[type(parts(bot.explain(state, bot.choose(state, state.turn, ()), ()))[0])] += 1
    assert kinds.total() > 100 and max(kinds.values()) < kinds.total() / 2, kinds


def drawn(tile, trucks):
    rival = zoo("panda panda panda panda", "camel", "leopard", coins=0)
    start = position(zoo("elephant", "flamingo", coins=0), rival, zoo(), trucks=trucks)
    return play(start, "0 draw", f"* tile {tile}")


def test_a_reason_names_the_player_the_thing_and_its_truck():
    state = drawn("panda", ["", "coin", ""])
    why = ADVISER.reason(state, 0, Rated(moves.load(0, 0), 0.31), Rated(moves.load(0, 1), 0.3))
    assert why == r.DeniesGain(1, "panda", 1, r.Full("panda", 8))
    assert why.targets("truck") == [1]


def test_trucks_of_different_sizes_can_be_compared():
    state = position(zoo("panda"), zoo(), trucks=["camel", "camel", "camel"])
    sizes = state.setup.truck_spaces
    state = state._replace(trucks=tuple(("panda",) * size for size in sizes))
    large, small = sizes.index(3), sizes.index(1)
    first = ADVISER.causes(state, 0, moves.take(0, large), moves.take(0, small))[0]
    assert first.claim == r.TakesGain(large, r.Herd("panda", 4, 5))


def test_empty_trucks_are_all_alike():
    assert ADVISER.explain(drawn("elephant", ["", "", ""]), moves.load(0, 1)) == AllAlike()


def against_experts(at):
    record = read_record(Path(__file__).parents[2] / "tui/zooloretto/zoo-against-experts.json")
    return Match(record).state_at(at)


def test_an_empty_zoo_draws_because_the_truck_is_not_full_and_not_to_avoid_a_species():
    assert ADVISER.explain(against_experts(9), moves.draw(0)) == r.AllWouldFit(2, 0)


def test_the_better_truck_is_explained_by_the_tile_that_counts_most():
    why = ADVISER.explain(against_experts(116), moves.take(0, 1))
    assert (why.truck, why.gain) == (1, r.Herd("panda", 2, 5))
