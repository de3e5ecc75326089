"""Every kind of reason is checked against where the two moves lead, and names what moved the estimate."""

from itertools import permutations, product
from pathlib import Path

from engine.record_file import open_match
from metropolis import COLOURS, GAME, GROUPS, SQUARES, View, moves
from metropolis.bots.advice import line_after
from metropolis.coach import remarks as r
from tests.claims import decisions
from tests.metropolis.positions import colour, owned, play, position

ADVISER = GAME.adviser()


def carried_out(state, move, agreed=False):
    """A view of where a move leads, and the moves on the way."""
    steps = [(state, move)]
    if agreed and move.verb == "offer" and state.apply(move).phase == "offer":
        steps.append((state.apply(move), moves.Accept(move.to)))
    rest, end = line_after(*steps[-1], move.seat)
    return View(end), [*steps, *rest]


def sale(steps):
    """The buyer, the deed and the price, as the rules settle them."""
    for state, move in steps:
        if move.verb == "buy":
            return move.seat, View(state).for_sale, SQUARES[View(state).for_sale].price
    bids = [(move.seat, View(state).for_sale, move.amount) for state, move in steps if move.verb == "bid"]
    start = steps[0][0]
    standing = start.phase == "auction" and (
        View(start).auction.bidder,
        start.pending.square,
        start.pending.bid,
    )
    return bids[-1] if bids else standing


def lost(steps, seat, *verbs):
    own = [
        (View(state), View(state.apply(move)))
        for state, move in steps
        if move.verb in verbs and move.seat == seat
    ]
    return sum(before.worth(seat).total - after.worth(seat).total for before, after in own)


def held(view, seat, square):
    group = GROUPS[SQUARES[square].group]
    return sum(view.deed(each).owner == seat for each in group), len(group)


def rolls(view, seat):
    """For each of the 36 throws, the rent and the square."""
    ends = [(a + b, (view.player(seat).at + a + b) % 40) for a, b in product(range(1, 7), repeat=2)]
    return [(view.rent(end, dice) * (view.deed(end).owner != seat), end) for dice, end in ends]


def lead(view, seat):
    return view.worth(seat).total - max(view.worth(rival).total for rival in view.others(seat))


def houses(view, name):
    return sum(view.deed(lot).houses for lot in COLOURS[name])


def holds(claim, state, mover, move, other):
    now, (this, way), (that, other_way) = (
        View(state),
        carried_out(state, move, True),
        carried_out(state, other),
    )
    match claim:
        case r.CompletesColour(name, seat, rent) | r.GivesColourAway(seat, name, rent):
            has, lacks = (this, that) if seat == mover else (that, this)
            gained = name in has.player(seat).colours and name not in lacks.player(seat).colours
            own = (seat == mover) == isinstance(claim, r.CompletesColour)
            return own and gained and rent == max(SQUARES[lot].rent[3] for lot in COLOURS[name])
        case r.BreaksColour(name, seat):
            return [name in view.player(seat).colours for view in (now, this, that)] == [True, True, False]
        case r.BlocksColour(square, rival, name):
            return [lot for lot in COLOURS[name] if this.deed(lot).owner != rival] == [square]
        case r.AddsToGroup(square, seat, count, total):
            return this.deed(square).owner == seat and held(that, seat, square) < (count, total) == held(
                this, seat, square
            )
        case r.FeedsGroup(square, seat, count, total):
            return that.deed(square).owner == seat != mover and (count, total) == held(that, seat, square)
        case r.SplitsGroup(square, rival):
            return this.deed(square).owner == mover != rival and held(this, rival, square)[0]
        case r.WorthHaving(square, seat, price):
            return (
                this.deed(square).owner == seat != that.deed(square).owner and price == SQUARES[square].price
            )
        case r.NotWorthHaving(square, seat, price) | r.TooGoodToLeave(seat, square, price):
            return (
                that.deed(square).owner == seat != this.deed(square).owner and price == SQUARES[square].price
            )
        case r.GroupIsSplit(square, rival):
            return that.deed(square).owner == mover != rival and held(that, rival, square)[0]
        case r.KeepsFrom(square, rival):
            return that.deed(square).owner == rival != this.deed(square).owner
        case r.BelowList(square, price, saving):
            return sale(way) == (mover, square, price) and 0 < saving == SQUARES[square].price - price
        case r.AboveList(price, excess, square):
            return sale(other_way) == (mover, square, price) and 0 < excess == price - SQUARES[square].price
        case r.RivalsBargain(rival, square, price):
            return sale(other_way) == (rival, square, price) and price < SQUARES[square].price
        case r.RivalPays(rival, price, square):
            return sale(way) == (rival, square, price)
        case r.CostsLess(square, price, instead):
            return sale(way) == (mover, square, price) < (mover, square, instead) == sale(other_way)
        case r.NeedsMortgage(price, short):
            return sale(other_way)[::2] == (mover, price) and 0 < short == price - state.cash[mover]
        case r.GainsAtList(seat, amount) | r.KeepsWorth(seat, amount):
            return 0 < amount == this.worth(seat).total - that.worth(seat).total
        case r.SellsAtHalf(amount) | r.SavesInterest(amount) | r.SavesBail(amount):
            verbs = {
                r.SellsAtHalf: ("sell", "raze"),
                r.SavesInterest: ("unmortgage",),
                r.SavesBail: ("bail",),
            }[type(claim)]
            return 0 < amount == lost(other_way, mover, *verbs) - lost(way, mover, *verbs)
        case r.CashForHouses(seat, amount, name):
            return (
                name in this.player(seat).colours
                and 0 < amount == this.player(seat).cash - that.player(seat).cash
            )
        case r.KeepsReserve(seat, left, rent, square):
            return left == that.player(seat).cash < rent and (rent, square) in rolls(that, seat)
        case r.RaisesRent(square, rent, lower) | r.KeepsRent(square, rent, lower):
            kept = isinstance(claim, r.RaisesRent) or now.rent(square) == rent
            return kept and this.rent(square) == rent > lower == that.rent(square)
        case r.KeepsEarning(square):
            return this.rent(square) > that.rent(square)
        case r.EarnsLittle(square, amount):
            return (
                this.deed(square).mortgaged > that.deed(square).mortgaged
                and 2 * amount == SQUARES[square].price
            )
        case r.RivalInRange(name, rent, ways, rival):
            there = sum(end in COLOURS[name] for _, end in rolls(this, rival))
            return houses(this, name) > houses(now, name) and (rent, ways) == (
                max(map(this.rent, COLOURS[name])),
                there,
            )
        case r.LeadsToHouses(name, rent, lower):
            tops = [max(map(view.rent, COLOURS[name])) for view in (this, that)]
            return houses(this, name) > houses(now, name) and tops == [rent, lower] and rent > lower
        case r.TiesUpCash(cost, name):
            return (
                0 < cost == (houses(that, name) - houses(this, name)) * SQUARES[COLOURS[name][0]].house_cost
            )
        case r.HoardsHouses(left):
            return now.bank_houses == left and any(
                that.deed(lot).houses == 5 > now.deed(lot).houses for lot in now.player(mover).deeds
            )
        case r.SaferInJail(ways, rent, square):
            ahead = rolls(now, mover)
            return ways == sum(due > 0 for due, _ in ahead) and (rent, square) == max(ahead)
        case r.SafeOutside(rent):
            return now.player(mover).jailed and rent == max(rolls(now, mover))[0]
        case r.DeedsLeft(count):
            return 0 < count == 28 - sum(len(player.deeds) for player in now.players)
        case r.NoRentInJail():
            return not any(map(now.rent, now.player(mover).deeds)) and not this.player(mover).jailed
        case r.KeepsPardon(seat):
            return len(this.state.estate.cards(seat)) > len(that.state.estate.cards(seat))
        case r.AvoidsBankruptcy(seat):
            return seat in this.playing and seat not in that.playing
        case r.DeniesEstate(seat, heir):
            return seat in this.playing and seat not in that.playing and heir == now.debt.creditor
        case r.RivalGoesOut(seat):
            return seat in that.playing and seat not in this.playing
        case r.CountIsNear(seat, amount):
            return now.max_rounds - now.round <= 2 and 0 < amount == lead(this, seat) - lead(that, seat)
    raise AssertionError(f"nothing checks {claim!r}")


def cases():
    for seed in range(8):
        options = {"max_rounds": 25 if seed % 3 == 0 else 200, "auctions": seed != 5}
        for state, usual, rng in decisions(GAME, 2 + seed % 4, seed, options):
            if (
                state.phase not in ("debt", "rescue")
                and state.jail[usual.seat] is None
                and rng.random() > 0.3
            ):
                continue
            wild = GAME.unlisted_move(state, rng)
            others = [rng.choice(state.legal_moves()), *([wild] if wild and state.is_legal(wild) else [])]
            yield state, [move for move in dict.fromkeys([usual, *others]) if move.seat == usual.seat]
    short = position(colour("sky", 0, 4) | colour("pink", 0, 4) | colour("brown", 0, 4))
    yield short, [moves.Roll(0), moves.Build(0, 1)]


def test_every_claim_is_true_and_every_kind_is_made():
    made = set()
    for state, choices in cases():
        for move, other in permutations(choices, 2):
            for _, _, claim in ADVISER.contrast(state, move.seat, move, other).differences:
                if claim:
                    assert holds(claim, state, move.seat, move, other), (claim, move, other, state.position())
                    made.add(type(claim))
    assert made >= set(r.Comment.__subclasses__()) - {r.NoRentInJail}


def reason(state, move, other):
    move, other = GAME.parse(move), GAME.parse(other)
    rated = {it.move: it for it in ADVISER.rate(state, move.seat, [move, other], deep=False)}
    return ADVISER.reason(state, move.seat, rated[move], rated[other])


def test_a_rivals_fourth_railroad_outweighs_the_price():
    state = play(position({5: owned(1), 15: owned(1), 25: owned(1)}), "0 roll")
    state = state._replace(phase="buy", to_act=0, at=(35, *state.at[1:]), pending=None)
    state = play(state, "0 auction")
    while state.to_act != 0:
        state = play(state, f"{state.to_act} bid 140" if state.to_act == 1 else f"{state.to_act} pass")
    causes = ADVISER.causes(state, 0, moves.Bid(0, 600), moves.Pass(0))
    assert causes[0].claim == r.FeedsGroup(35, 1, 4, 4) and causes[0].claim.targets("square") == [35]


def test_a_refusal_names_the_colour_and_not_cash_that_builds_nothing():
    state = position({16: owned(0), 18: owned(0), 19: owned(1), 21: owned(1), 23: owned(1), 24: owned(0)})
    state = play(state, "0 offer 1 give cash:300 get 19")
    assert reason(state, "1 decline", "1 accept") == r.GivesColourAway(0, "orange", 600)


def test_paying_far_too_much_is_explained_by_the_price():
    state = play(position({1: owned(0)}), "0 offer 1 give 1 get cash:700")
    assert reason(state, "1 decline", "1 accept") == r.GainsAtList(1, 640)


def test_accepting_is_explained_by_what_the_one_who_accepts_gains():
    match = open_match(Path(__file__).parents[2] / "engine" / "cases" / "hot-seat.json")
    assert reason(match.state_at(15), "0 accept", "0 decline") == r.GainsAtList(0, 180)
    assert reason(match.state_at(17), "1 accept", "1 decline") == r.CompletesColour("green", 1, 1000)
