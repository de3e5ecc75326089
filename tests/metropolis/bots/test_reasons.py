"""Every kind of reason is checked against the state by playing the moves out under the rules."""

from itertools import permutations, product

from engine import load_bot
from metropolis import COLOURS, GAME, GROUPS, SQUARES, View, moves
from metropolis.bots.advice import built_out
from metropolis.coach import remarks as r
from tests.claims import decisions, parts
from tests.metropolis.positions import colour, owned, play, position

ADVISER = GAME.adviser()


def carried_out(state, seat, move):
    """A view of the holdings once the others have agreed to a move, or have let its bid stand."""
    view = View(state)
    trade = view.offer if isinstance(move, moves.Accept) else move
    if isinstance(trade, moves.Offer | moves.Pledge):
        to = trade.to if isinstance(trade, moves.Offer) else view.debt.debtor
        if view.debt is None:
            after = state.apply(move)
            return View(after.apply(moves.Accept(to)) if after.phase == "offer" else after)
        cash, price = list(state.cash), trade.give.cash - trade.get.cash
        cash[trade.seat], cash[to] = cash[trade.seat] - price, cash[to] + price
        estate = state.estate.with_owner(trade.give.squares, to).with_owner(trade.get.squares, trade.seat)
        return View(state._replace(cash=tuple(cash), estate=estate))
    if isinstance(move, moves.Buy | moves.Bid):
        cash = list(state.cash)
        cash[seat] -= offered(state, move)
        return View(state._replace(cash=tuple(cash), estate=state.estate.with_owner([view.for_sale], seat)))
    waits = move is None or move.verb in ("pass", "auction", "pay", "bankrupt")
    return view if waits else View(state.apply(move))


def offered(state, move):
    return move.amount if move.verb == "bid" else SQUARES[View(state).for_sale].price


def held(view, seat, square):
    group = GROUPS[SQUARES[square].group]
    return sum(view.deed(each).owner == seat for each in group), len(group)


def rolls(view, seat):
    """For each of the 36 throws, the rent and the square."""
    ends = [(a + b, (view.player(seat).at + a + b) % 40) for a, b in product(range(1, 7), repeat=2)]
    return [(view.rent(end, dice) * (view.deed(end).owner != seat), end) for dice, end in ends]


def lead(view, seat):
    return view.worth(seat).total - max(view.worth(rival).total for rival in view.others(seat))


def holds(claim, state, mover, move, other):
    now, this, that = View(state), carried_out(state, mover, move), carried_out(state, mover, other)
    cash, reach = state.cash, max(now.reach(rival) for rival in now.others(mover))
    match claim:
        case r.CompletesColour(name, seat, rent):
            gained = name in this.player(seat).colours and name not in now.player(seat).colours
            return gained and rent == max(SQUARES[lot].rent[3] for lot in COLOURS[name])
        case r.BlocksColour(square, rival, name):
            missing = [lot for lot in COLOURS[name] if this.deed(lot).owner != rival]
            return missing == [square] and this.deed(square).owner != now.deed(square).owner
        case r.AddsToGroup(square, seat, count, total):
            return this.deed(square).owner == seat and held(now, seat, square) < (count, total) == held(
                this, seat, square
            )
        case r.FeedsGroup(square, seat, count, total):
            return that.deed(square).owner == seat != mover and (count, total) == held(that, seat, square)
        case r.SplitsGroup(square, rival) | r.GroupIsSplit(square, rival):
            return square == now.for_sale and rival != mover and held(now, rival, square)[0]
        case r.OpensGroup(square, left):
            return (
                not any(held(now, seat, square)[0] for seat in now.playing)
                and left == this.player(mover).cash
            )
        case r.BelowList(price, saving, square):
            return price == offered(state, move) and 0 < saving == SQUARES[square].price - price
        case r.AboveList(price, excess, square):
            return price == offered(state, other) and 0 < excess == price - SQUARES[square].price
        case r.RivalCanBid(rival, amount, square):
            return rival != mover and amount == now.reach(rival) and square == now.for_sale
        case r.BeyondRivals(amount):
            return reach <= amount == move.amount
        case r.CheaperAtAuction(most, price):
            return most == reach < price == offered(state, other)
        case r.NeedsMortgage(price, short):
            return price == offered(state, other) and 0 < short == price - cash[mover]
        case r.GainsAtList(seat, amount):
            return 0 < amount == this.worth(seat).total - now.worth(seat).total
        case r.LosesAtList(amount, seat):
            return 0 < amount == now.worth(seat).total - that.worth(seat).total
        case r.KeepsWorth(seat, amount):
            return 0 < amount == this.worth(seat).total - that.worth(seat).total
        case r.CashForHouses(_, amount, _) | r.KeepsCash(amount):
            builds = type(claim) is r.KeepsCash or claim.colour in this.player(mover).colours
            return builds and 0 < amount == this.player(mover).cash - that.player(mover).cash
        case r.BringsCash(seat, before, after):
            return cash[seat] == before < after == this.player(seat).cash
        case r.GetsDeed(seat, square, price):
            return (
                now.deed(square).owner != seat == this.deed(square).owner and price == SQUARES[square].price
            )
        case r.GivesColourAway(left, rival, name):
            gained = name in that.player(rival).colours and name not in now.player(rival).colours
            return rival != mover and gained and left == that.player(rival).cash
        case r.BreaksColour(name, seat):
            return name in this.player(seat).colours and name not in that.player(seat).colours
        case r.NoColourForIt(seat):
            return set(that.player(seat).colours) <= set(now.player(seat).colours)
        case r.KeepsReserve(seat, left, rent, square):
            return left == that.player(seat).cash < rent and (rent, square) in rolls(that, seat)
        case r.RaisesRent(square, before, after):
            return now.rent(square) == before < after == this.rent(square)
        case r.RivalInRange(square, rent, ways, rival):
            return now.rent(square) < rent and rolls(this, rival).count((rent, square)) == ways
        case r.KeepsRent(square, rent, lower):
            return now.rent(square) == this.rent(square) == rent > lower == that.rent(square)
        case r.ClearsForBuilding(name):
            flags = [[view.deed(lot).mortgaged for lot in COLOURS[name]] for view in (now, this)]
            return name in now.player(mover).colours and any(flags[0]) and not any(flags[1])
        case r.HoardsHouses(houses):
            return now.bank_houses == houses == that.bank_houses - 4
        case r.SaferInJail(ways, rent, square):
            ahead = rolls(now, mover)
            return ways == sum(due > 0 for due, _ in ahead) and (rent, square) == max(ahead)
        case r.SafeOutside(rent):
            return now.player(mover).jailed and rent == max(rolls(now, mover))[0]
        case r.DeedsLeft(count):
            return 0 < count == 28 - sum(len(player.deeds) for player in now.players)
        case r.LeadsToHouses(count, name, rent, lower):
            lots, built = COLOURS[name], View(built_out(state.apply(move), mover))
            builds = other.verb in ("build", "sell", "raze", "mortgage", "unmortgage")
            instead = View(built_out(state.apply(other), mover)) if builds else now
            added = sum(built.deed(lot).houses - now.deed(lot).houses for lot in lots)
            return 0 < count == added and max(map(built.rent, lots)) == rent > lower == max(
                map(instead.rent, lots)
            )
        case r.NoRentInJail():
            return not any(map(now.rent, now.player(mover).deeds)) and not this.player(mover).jailed
        case r.NeedsHelp(amount):
            return 0 < amount == now.debt.amount - now.means(mover)
        case r.CountIsNear(seat, amount):
            return now.max_rounds - now.round <= 2 and 0 < amount == lead(this, seat) - lead(that, seat)
    raise AssertionError(f"nothing checks {claim!r}")


def cases():
    for seed in range(14):
        options = {"max_rounds": 25 if seed % 3 == 0 else 200}
        for state, usual, rng in decisions(GAME, 2 + seed % 4, seed, options):
            wild = GAME.unlisted_move(state, rng)
            others = [rng.choice(state.legal_moves()), *([wild] if wild and state.is_legal(wild) else [])]
            yield state, [move for move in dict.fromkeys([usual, *others]) if move.seat == usual.seat]
    short = position(colour("sky", 0, 4) | colour("pink", 0, 4) | colour("brown", 0, 4))
    yield short, [moves.Roll(0), moves.Build(0, 1)]


def test_every_claim_is_true_and_every_kind_is_made():
    made = set()
    for state, choices in cases():
        for move, other in permutations(choices, 2):
            for _, reason in ADVISER.claims(state, move.seat, move, other):
                for claim in parts(reason):
                    assert holds(claim, state, move.seat, move, other), (claim, move, other, state.position())
                    made.add(type(claim))
    assert made == set(r.Comment.__subclasses__()) - {r.NoRentInJail}


def test_an_offer_is_pitched_by_what_it_does_for_each_side():
    state = position({16: owned(0), 18: owned(0), 19: owned(1), 21: owned(1), 23: owned(1), 24: owned(0)})
    bot = load_bot(GAME, "normal")
    pitch = bot.explain(state, GAME.parse("0 offer 1 give 24 get 19"), ())
    assert parts(pitch) == [r.CompletesColour("orange", 0, 600), r.CompletesColour("red", 1, 750)]
    refusal = bot.explain(play(state, "0 offer 1 give cash:300 get 19"), moves.Decline(1), ())
    assert refusal == r.GivesColourAway(1200, 0, "orange")
