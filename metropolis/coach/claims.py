"""Finds what is true of one move and sets it apart from another. Weights run from 0 to about 10."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.adviser import Both, Weighed
from engine.core.phrases import Remark
from engine.core.protocols import Seat
from metropolis import moves
from metropolis.bots.advice import built_out
from metropolis.chapters.trade import swapped
from metropolis.coach import remarks
from metropolis.model.assets import colours_gained, worths
from metropolis.model.board import COLOURS, DEEDS, GROUPS, HOTEL, SIZE, SQUARES
from metropolis.moves import Bundle, Move
from metropolis.state import State
from metropolis.view import View

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
"""Of the 36 throws, how many make each total."""
COUNT_IS_NEAR = 2
"""In rounds."""
FEW_HOUSES = 8
BUILDING_STEPS = (moves.Build, moves.Sell, moves.Raze, moves.Mortgage, moves.Unmortgage)


class Deal(NamedTuple):
    """A trade, as `seat` sees it."""

    seat: Seat
    partner: Seat
    give: Bundle
    get: Bundle

    def turned(self) -> "Deal":
        return Deal(self.partner, self.seat, self.get, self.give)

    def done(self, state: State) -> State:
        cash, price = list(state.cash), self.give.cash - self.get.cash
        cash[self.seat] -= price
        cash[self.partner] += price
        return state._replace(cash=tuple(cash), estate=swapped(state.estate, *self))


def deal_of(state: State, move: Move | None) -> Deal | None:
    """The trade that a move proposes or agrees to."""
    view = View(state)
    if isinstance(move, moves.Offer):
        return Deal(move.seat, move.to, move.give, move.get)
    if isinstance(move, moves.Pledge) and view.debt:
        return Deal(move.seat, view.debt.debtor, move.give, move.get)
    if isinstance(move, moves.Accept) and view.offer:
        return Deal(move.seat, view.offer.seat, view.offer.get, view.offer.give)
    return None


def price_of(state: State, move: Move | None) -> int | None:
    """What a move offers for the deed that is for sale."""
    if isinstance(move, moves.Buy):
        return SQUARES[state.at[move.seat]].price
    return move.amount if isinstance(move, moves.Bid) else None


def outcome(state: State, seat: Seat, move: Move | None) -> State:
    """The holdings if a move has its way: its bid wins, or its offer is accepted."""
    if deal := deal_of(state, move):
        return deal.done(state)
    if (price := price_of(state, move)) and (square := View(state).for_sale) is not None:
        cash = tuple(held - price * (owner == seat) for owner, held in enumerate(state.cash))
        return state._replace(cash=cash, estate=state.estate.with_owner([square], seat))
    return state.apply(move) if isinstance(move, (*BUILDING_STEPS, moves.Bail, moves.Rescue)) else state


def claims(state: State, seat: Seat, move: Move | None, other: Move | None) -> Iterator[Weighed]:
    view, after, instead = View(state), outcome(state, seat, move), outcome(state, seat, other)
    if deal := deal_of(state, move):
        yield from _for_deal(state, deal, proposed=not isinstance(move, moves.Accept))
    elif deal := deal_of(state, other):
        yield from _against_deal(state, deal)
    if state.phase in ("buy", "auction") and (square := view.for_sale) is not None:
        price, other_price = price_of(state, move) or 0, price_of(state, other) or 0
        if price > other_price:
            yield from _for_buying(state, seat, square, price, other_price)
        elif other_price:
            yield from _against_buying(state, seat, square, other_price, bidding=bool(price))
    else:
        yield from _about_rents(state, seat, move, after, instead)
    yield from _about_cash(state, seat, after, instead)
    if state.phase == "turn" and state.jail[seat] is not None:
        yield from _about_jail(state, seat, move, other)
    if state.phase == "turn" and isinstance(move, BUILDING_STEPS) and view.player(seat).colours:
        yield from _for_houses(state, seat, move, other)
    hotel = isinstance(other, moves.Build) and instead.estate.houses[other.square] == HOTEL
    if hotel and view.bank_houses is not None and View(after).bank_houses <= view.bank_houses < FEW_HOUSES:
        yield 7, remarks.HoardsHouses(view.bank_houses)
    if isinstance(move, moves.Appeal | moves.Offer) and view.shortfall:
        yield 9, remarks.NeedsHelp(view.shortfall)
    if view.debt and (more := worths(after)[seat] - worths(instead)[seat]) > 0:
        yield 3, remarks.KeepsWorth(seat, more)
    near = view.time_called or (view.max_rounds is not None and view.max_rounds - view.round <= COUNT_IS_NEAR)
    if near and (better := _lead(after, seat) - _lead(instead, seat)) > 0:
        yield 12, remarks.CountIsNear(seat, better)


def _lead(state: State, seat: Seat) -> int:
    worth = worths(state)
    return worth[seat] - max(worth[rival] for rival in state.table.others[seat])


def _group(square: int) -> tuple[int, ...]:
    return GROUPS[str(SQUARES[square].group)]


def _held(state: State, seat: Seat, square: int) -> int:
    """How many deeds of a square's group the seat has."""
    return sum(state.estate.owners[each] == seat for each in _group(square))


def _for_gaining(state: State, after: State, seat: Seat, squares: tuple[int, ...]) -> Iterator[Weighed]:
    for colour in colours_gained(state.estate, after.estate, seat):
        rent = SQUARES[COLOURS[colour][-1]].rent[3]
        yield 9 + rent / 2000, remarks.CompletesColour(colour, seat, rent)
    for square in squares:
        total, group = len(_group(square)), SQUARES[square].colour
        if (count := _held(after, seat, square)) > max(_held(state, seat, square), 1):
            yield 3 + count, remarks.AddsToGroup(square, seat, count, total)
        for rival in state.table.others[seat]:
            if group and _held(after, rival, square) == total - 1:
                yield 8, remarks.BlocksColour(square, rival, group)


def _gains(state: State, deal: Deal) -> Iterator[Weighed]:
    seat, after = deal.seat, deal.done(state)
    yield from _for_gaining(state, after, seat, deal.get.squares)
    if (more := worths(after)[seat] - worths(state)[seat]) > 0:
        yield min(2 + more / 50, 7), remarks.GainsAtList(seat, more)
    if deal.get.cash:
        yield 1.5, remarks.BringsCash(seat, state.cash[seat], after.cash[seat])
    for square in deal.get.squares:
        yield 1, remarks.GetsDeed(seat, square, SQUARES[square].price)


def _weightiest(found: Iterator[Weighed]) -> Weighed | None:
    return max(found, key=lambda claim: claim[0], default=None)


def _for_deal(state: State, deal: Deal, proposed: bool) -> Iterator[Weighed]:
    """A proposal also says what is in it for the other side."""
    own, theirs = _weightiest(_gains(state, deal)), _weightiest(_gains(state, deal.turned()))
    if proposed and own and theirs:
        yield max(own[0], 8), Both(own[1], theirs[1])
    elif claim := own or (theirs if proposed else None):
        yield claim


def _against_deal(state: State, deal: Deal) -> Iterator[Weighed]:
    seat, rival, after = deal.seat, deal.partner, deal.done(state)
    for colour in colours_gained(state.estate, after.estate, rival):
        yield 9, remarks.GivesColourAway(after.cash[rival], rival, colour)
    for colour in colours_gained(after.estate, state.estate, seat):
        yield 8, remarks.BreaksColour(colour, seat)
    if (less := worths(state)[seat] - worths(after)[seat]) > 0:
        yield min(2 + less / 50, 7), remarks.LosesAtList(less, seat)
    for square in deal.give.squares:
        if (count := _held(after, rival, square)) > max(_held(state, rival, square), 1):
            yield 2 + count, remarks.FeedsGroup(square, rival, count, len(_group(square)))
    if not colours_gained(state.estate, after.estate, seat):
        yield 1, remarks.NoColourForIt(seat)


def _richest_rival(state: State, seat: Seat) -> tuple[int, Seat]:
    return max((View(state).reach(rival), rival) for rival in state.table.others[seat])


def _for_buying(state: State, seat: Seat, square: int, price: int, lower: int) -> Iterator[Weighed]:
    after = state._replace(estate=state.estate.with_owner([square], seat))
    yield from _for_gaining(state, after, seat, (square,))
    reach, richest = _richest_rival(state, seat)
    if state.phase == "auction" and lower < reach <= price:
        yield 10 if lower else 2, remarks.BeyondRivals(price)
    elif reach > price and (state.phase == "auction" or state.is_legal(moves.Auction(seat))):
        yield 1, remarks.RivalCanBid(richest, reach, square)
    if (saving := SQUARES[square].price - price) > 0:
        yield 4, remarks.BelowList(price, saving, square)
    holders = [rival for rival in state.table.playing if _held(state, rival, square)]
    if not holders and price <= state.cash[seat]:
        yield 2, remarks.OpensGroup(square, state.cash[seat] - price)
    elif len(holders) == 1 and holders != [seat]:
        yield 3, remarks.SplitsGroup(square, holders[0])


def _against_buying(state: State, seat: Seat, square: int, price: int, bidding: bool) -> Iterator[Weighed]:
    reach, _ = _richest_rival(state, seat)
    if reach < price and (bidding or state.is_legal(moves.Auction(seat))):
        yield 8, remarks.CheaperAtAuction(reach, price)
    if (excess := price - SQUARES[square].price) > 0:
        yield min(3 + excess / 40, 7.5), remarks.AboveList(price, excess, square)
    if price > state.cash[seat]:
        yield 6, remarks.NeedsMortgage(price, price - state.cash[seat])
    for rival in state.table.others[seat]:
        if not bidding and SQUARES[square].colour and _held(state, rival, square):
            yield 2, remarks.GroupIsSplit(square, rival)


def _rents_ahead(state: State, seat: Seat) -> list[tuple[int, int, int]]:
    """The rents that the next roll may bring: each with its square, and the throws that lead there."""
    ends = ((total, (state.at[seat] + total) % SIZE) for total in WAYS)
    return [
        (rent, square, WAYS[total])
        for total, square in ends
        if state.estate.owners[square] != seat and (rent := View(state).rent(square, total))
    ]


def _about_cash(state: State, seat: Seat, after: State, instead: State) -> Iterator[Weighed]:
    left = instead.cash[seat]
    if (more := after.cash[seat] - left) <= 0 or View(state).debt or View(state).purchase:
        return
    yield 0.5, remarks.KeepsCash(more)
    rent, square, _ = max(_rents_ahead(instead, seat), default=(0, 0, 0))
    if 0 <= left < min(rent, state.cash[seat]):
        yield 7 if rent <= after.cash[seat] else 5, remarks.KeepsReserve(seat, left, rent, square)
    for colour in View(after).player(seat).colours:
        lots = COLOURS[colour]
        if min(after.estate.houses[lot] for lot in lots) < HOTEL and left < 3 * SQUARES[lots[0]].house_cost:
            yield 5.5, remarks.CashForHouses(seat, more, colour)


def _about_rents(
    state: State, seat: Seat, move: Move | None, after: State, instead: State
) -> Iterator[Weighed]:
    now, then, otherwise = View(state), View(after), View(instead)
    for square in now.player(seat).deeds:
        if not (after.estate.owners[square] == instead.estate.owners[square] == seat):
            continue
        before, rent, lower = now.rent(square), then.rent(square), otherwise.rent(square)
        if SQUARES[square].kind == "utility":
            continue  # Its rent is no fixed sum.
        if lower < before == rent:
            yield min(4 + (rent - lower) / 50, 8), remarks.KeepsRent(square, rent, lower)
        if rent > max(before, lower) and isinstance(move, moves.Build | moves.Unmortgage):
            yield 6, remarks.RaisesRent(square, before, rent)
            for rival in now.others(seat):
                ways = WAYS.get((square - state.at[rival]) % SIZE, 0)
                if ways >= 3 and state.jail[rival] is None:
                    yield 6 + ways / 6, remarks.RivalInRange(square, rent, ways, rival)
    if isinstance(move, moves.Unmortgage) and (colour := SQUARES[move.square].colour):
        whole = colour in now.player(seat).colours
        if whole and not any(then.deed(lot).mortgaged for lot in COLOURS[colour]):
            yield 7.5, remarks.ClearsForBuilding(colour)


def _for_houses(state: State, seat: Seat, move: Move, other: Move | None) -> Iterator[Weighed]:
    """A mortgage or a first house makes sense only with the rest of the building that it leads to."""
    now, then = View(state), View(built_out(state.apply(move), seat))
    for colour in now.player(seat).colours:
        lots = COLOURS[colour]
        count = sum(then.deed(lot).houses - now.deed(lot).houses for lot in lots)
        if count > isinstance(move, moves.Build):
            otherwise = (
                View(built_out(state.apply(other), seat)) if isinstance(other, BUILDING_STEPS) else now
            )
            rent, lower = (max(map(view.rent, lots)) for view in (then, otherwise))
            if rent > lower:
                yield 7.1 + (rent - lower) / 10_000, remarks.LeadsToHouses(count, colour, rent, lower)


def _about_jail(state: State, seat: Seat, move: Move | None, other: Move | None) -> Iterator[Weighed]:
    ahead, leaving = _rents_ahead(state, seat), (moves.Bail, moves.Pardon)
    rent, square, _ = max(ahead, default=(0, 0, 0))
    if not isinstance(move, leaving) and isinstance(other, leaving) and ahead:
        yield 7.5 if rent > 50 else 0.4, remarks.SaferInJail(sum(ways for *_, ways in ahead), rent, square)
    if isinstance(move, leaving) and not isinstance(other, leaving):
        free = View(state.apply(move))
        if any(free.rent(deed) > View(state).rent(deed) for deed in free.player(seat).deeds):
            yield 8, remarks.NoRentInJail()
        if count := sum(state.estate.owners[deed] is None for deed in DEEDS):
            yield count, remarks.DeedsLeft(count)
        yield 3 if rent < 100 else 0.4, remarks.SafeOutside(rent)


def talk(state: State, move: Move) -> Remark | None:
    """For an offer or an answer, which needs no ranking: its alternative is that there is no deal."""
    if not isinstance(move, moves.Offer | moves.Accept | moves.Decline):
        return None
    seat = move.seat
    other = moves.Accept(seat) if isinstance(move, moves.Decline) else None
    claim = _weightiest(claims(state, seat, move, other))
    return claim and claim[1]
