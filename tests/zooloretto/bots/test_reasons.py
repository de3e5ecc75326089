"""Every kind of reason is checked against the state by playing the moves out under the rules."""

from collections import Counter
from itertools import permutations

from engine import load_bot
from engine.core.adviser import AllAlike, NearlyEqual, Rated
from tests.claims import decisions, parts
from tests.zooloretto.positions import play, position, zoo
from zooloretto import GAME, STALLS, View, moves
from zooloretto.bots.advice import best_placement
from zooloretto.chapters.placing import places_for, put
from zooloretto.coach import remarks as r
from zooloretto.coach.worth import top_worth

ADVISER = GAME.adviser()


def kind(tile):
    return tile.partition(":")[0]


def worth(state, seat, trucks, truck):
    return top_worth(state, seat, trucks[truck]).points if trucks[truck] else 0


def best_worth(state, seat, trucks):
    return max(worth(state, seat, trucks, n) for n, tiles in enumerate(trucks) if tiles)


def breeds(zoo_, tiles, species):
    """Whether some way of placing some of the tiles has a young."""
    for home in zoo_.enclosures:
        for order in permutations(tile for tile in tiles if tile in (f"{species}:m", f"{species}:f")):
            now, log = zoo_, []
            for tile in order:
                if home.place in places_for(now, tile):
                    now, _ = put(now, tile, home.place, False, 0, log)
            if any(type(event).__name__ == "YoungBorn" for event in log):
                return True
    return False


def usable(zoo_, tiles):
    room = Counter()
    for home in zoo_.enclosures:
        room[home.species] += home.room
        room.update(dict.fromkeys(STALLS, 3 * home.stall_room))
    return sum((Counter(map(kind, tiles)) & (room + Counter(coin=3))).values())


def homeless(view, seat):
    return sum(
        n for tile, n in view.unseen.items() if tile != "coin" and view.places_for(seat, tile) == ["barn"]
    )


def kept(zoo_):
    return {home.species for home in zoo_.enclosures}


def finished(state):
    while state.phase == "place":
        state = state.apply(best_placement(state)[0])
    return state


def at_most(state, seat):
    """The seat's score and coins after the highest scoring of all the ways to place its hand."""
    if state.phase != "place":
        return View(state).scores[seat], state.coins[seat]
    return max(at_most(state.apply(move), seat) for move in state.legal_moves())


def holds(claim, state, move, other):
    view, seat, own = View(state), move.seat, state.zoos[move.seat]
    after, instead = state.apply(move), state.apply(other)
    was, this, that, mine = state.trucks, after.trucks, instead.trucks, after.zoos[seat]
    said = vars(claim)
    if "rival" in said and (claim.rival == seat or view.zoo(claim.rival).sitting_out):
        return False
    for name, named in (("truck", move), ("other", other), ("place", move)):
        if name in said and said[name] not in (named.truck, named.place) and move.verb != "swap":
            return False
    total, gain = sum(view.unseen.values()), View(after).scores[seat] - view.scores[seat]
    in_round = [each % view.players for each in range(seat + 1, seat + view.players)]
    following = next((each for each in in_round if not view.zoo(each).sitting_out), None)
    match claim:
        case r.SpoilsTruck(_, truck, rival, points) | r.SpoilsPair(rival, _, truck, points):
            paired = type(claim) is r.SpoilsTruck or breeds(state.zoos[rival], was[truck], claim.species)
            return paired and 0 < points == worth(state, rival, was, truck) - worth(state, rival, this, truck)
        case r.DeniesPoints(_, truck, rival, points):
            return 0 < points == worth(state, rival, that, truck) - best_worth(state, rival, this)
        case r.BuildsOwnTruck(_, truck, before, then):
            return worth(state, seat, was, truck) == before < then == worth(state, seat, this, truck)
        case r.KeepsOwnTruck(_, truck, points):
            return 0 < points == worth(state, seat, was, truck) - worth(state, seat, that, truck)
        case r.PartsPair(truck, species, rival):
            theirs = state.zoos[rival]
            return breeds(theirs, that[truck], species) and not breeds(theirs, this[truck], species)
        case r.GathersOwn(count, truck):
            return usable(own, was[truck]) < count == usable(own, this[truck])
        case r.PartsWanted(truck, count, rival):
            return usable(state.zoos[rival], was[truck]) < count == usable(state.zoos[rival], that[truck])
        case r.BurdensTruck(_, truck, species) | r.KeepsClean(truck, species):
            whose = state.zoos[said.get("rival", seat)]
            return usable(whose, was[truck]) and species == kind(state.hand[0]) and species not in kept(whose)
        case r.MixesSpecies(count, truck):
            return count == len(set(map(kind, this[truck])) & set(view.species))
        case r.FillsTruck(truck):
            return View(after).trucks[truck].room == 0
        case r.KeepsTrucksSmall(truck, rival, count):
            return instead.to_act == rival and len(that[truck]) == count
        case r.LeavesRoom(truck, count):
            return View(after).trucks[truck].room == count
        case r.TakesMore(points, truck, fewer, left):
            return worth(state, seat, was, truck) == points > fewer == worth(state, seat, was, left)
        case r.TakesPoints(_, points):
            return 0 < points == at_most(after, seat)[0] - view.scores[seat]
        case r.AvoidsLoss(_, points):
            return 0 < points == view.scores[seat] - at_most(instead, seat)[0]
        case r.TakesFirst(truck, rival, points):
            return that[truck] and 0 < points == worth(state, rival, was, truck)
        case r.TakesPair(truck, species):
            return breeds(own, was[truck], species)
        case r.TakesUseful(count, tiles, truck):
            return 0 < count == usable(own, was[truck]) and tiles == len(was[truck])
        case r.TakesCoins(_, coins):
            return 0 < coins == at_most(after, seat)[1] - state.coins[seat]
        case r.RisksBarn(count, unseen, truck):
            return (count, unseen) == (homeless(view, seat), total) and view.trucks[truck].room
        case r.AvoidsSpecies(truck, species):
            return species in map(kind, was[truck]) and species not in kept(own)
        case r.TooEarly(truck, count, room):
            return count == len(was[truck]) and 0 < room == sum(each.room for each in view.trucks)
        case r.DrawsAlone(count, unseen):
            return following is None and (count, unseen) == (total - homeless(view, seat), total)
        case r.Breeds(place, species):
            return any((born.parents, born.species) == (place, species) for born in view.preview(move).births)
        case r.Fills(place, points):
            return ("full", place, points) in [
                (*line[:2], line.points) for line in View(after).score_lines(seat)
            ]
        case r.GainsPoints(points):
            return 0 < points == gain
        case r.ScoresMore(points, tile, _):
            more = View(finished(after)).scores[seat] - View(finished(instead)).scores[seat]
            return 0 < points == more and tile == other.tile
        case r.JoinsItsKind(place, count, spaces, species):
            home = mine.at(place)
            return (len(home.animals), home.plot.spaces, home.species) == (count, spaces, species)
        case r.StartsEnclosure(_, place, species, count) | r.KeepsEnclosure(place, species, count):
            supply = sum(n for tile, n in view.unseen.items() if kind(tile) == species)
            then = species if type(claim) is r.StartsEnclosure else None
            return count == supply and not own.at(place).animals and mine.at(place).species == then
        case r.BacksEnclosure(place):
            return ("with_stall", place) in [line[:2] for line in View(after).score_lines(seat)]
        case r.MakesRoom(spaces, count, unseen):
            return (spaces, count, unseen) == (mine.enclosures[-1].room, homeless(view, seat), total)
        case r.AddsSpaces(spaces, unseen):
            return (spaces, unseen) == (mine.enclosures[-1].room, total)
        case r.SpendsInTime(coins):
            spends = after.coins[seat] != coins or mine != own
            return view.last_round and other.verb == "take" and coins == state.coins[seat] and spends
        case r.Regroups(species, count):
            return count == sum(home.room for home in mine.enclosures if home.species == species)
        case r.KeepsCoins(coins, points):
            spent = state.coins[seat] - instead.coins[seat]
            return 0 < coins == spent and points == View(instead).scores[seat] - view.scores[seat]
        case r.SavesToExpand(left, cost):
            funded = state._replace(coins=(cost,) * len(state.coins))
            can_expand = any(each.verb == "expand" for each in funded.legal_moves())
            return can_expand and state.coins[seat] > left == instead.coins[seat] < cost
        case r.StaysIn(rival):
            return after.to_act == rival and after.bag == state.bag and not View(after).zoo(seat).sitting_out
    raise AssertionError(f"nothing checks {claim!r}")


def test_every_claim_is_true_and_every_kind_is_made():
    made = set()
    for seed in range(12):
        for state, usual, rng in decisions(GAME, 2 + seed % 4, seed, {"boxed": seed % 3 == 0}):
            another = rng.choice(state.legal_moves())
            for move, other in permutations({usual: 0, another: 0}, 2):
                for _, claim in ADVISER.claims(state, move.seat, move, other):
                    assert holds(claim, state, move, other), (claim, str(move), str(other), state.position())
                    assert str(claim).endswith(".")
                    # None of a thing is no argument, unless it is why an enclosure should stay free.
                    assert getattr(claim, "count", 1) > 0 or type(claim) is r.KeepsEnclosure, claim
                    made.add(type(claim))
    assert made == set(r.ZooRemark.__subclasses__())


def test_no_kind_of_reason_makes_up_half_of_the_hints_on_loading():
    bot, kinds = load_bot(GAME, "hard"), Counter()
    for players in (2, 3, 4):
        for state, _, _ in decisions(GAME, players, players):
            if state.phase == "load" and len(state.legal_moves()) > 1:
                kinds[type(parts(bot.explain(state, bot.choose(state, state.turn, ()), ()))[0])] += 1
    assert kinds.total() > 100 and max(kinds.values()) < kinds.total() / 2, kinds


def drawn(tile, trucks):
    rival = zoo("panda panda panda:m", "camel", "leopard", coins=0)
    start = position(zoo("elephant", "flamingo", coins=0), rival, zoo(), trucks=trucks)
    return play(start, "0 draw", f"* tile {tile}")


def test_a_reason_names_the_player_the_thing_and_the_amount():
    state = drawn("elephant", ["", "panda:f", ""])
    spoil, spare = Rated(moves.load(0, 1), 0.4), Rated(moves.load(0, 0), 0.3)
    assert ADVISER.reason(state, 0, spoil, spare) == r.SpoilsPair(1, "panda", 1, 2)
    assert ADVISER.reason(state, 0, spoil, spare._replace(chance=0.399)) == NearlyEqual(
        r.SpoilsPair(1, "panda", 1, 2)
    )


def test_empty_trucks_are_all_alike():
    assert ADVISER.explain(drawn("elephant", ["", "", ""]), moves.load(0, 1)) == AllAlike()
