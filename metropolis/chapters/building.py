"""Building, selling and razing, within the bank's stock (M12 to M14, H9)."""

from functools import lru_cache

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.model.board import (
    COLOURS,
    GROUP_MASKS,
    GROUP_OF,
    HOTEL,
    LOTS,
    SQUARES,
    squares_in,
    whole_colours,
    whole_lots,
)
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.moves import Build, Move, Raze, Sell
from metropolis.refusals import Reason

HOUSES_PER_HOTEL = HOTEL - 1


def why_not_build(state: StateOrDraft, move: Build) -> Reason | None:
    seat, lot, estate = move.seat, move.square, state.estate
    if lot not in LOTS:
        return refusals.NotALot()
    colour, houses = GROUP_OF[lot], estate.houses
    if estate.owned[seat] & colour != colour:
        return refusals.NeedsWholeColour(str(LOTS[lot].colour))
    if state.mortgaged & colour:
        return refusals.ColourMortgaged(squares_in(state.mortgaged & colour)[0])
    if houses[lot] == HOTEL:
        return refusals.FullyBuilt(lot)
    for other in squares_in(colour):
        if houses[other] < houses[lot] and state.table.rules.even_building:
            return refusals.BuildEvenly(other)
    if houses[lot] == HOUSES_PER_HOTEL:
        if not estate.bank_hotels:
            return refusals.NoHotelsLeft()
    elif not estate.bank_houses:
        return refusals.NoHousesLeft()
    if state.cash[seat] < LOTS[lot].house_cost:
        return refusals.NeedsCash(seat, LOTS[lot].house_cost, state.cash[seat])
    return None


def build(draft: Draft, move: Build) -> None:
    lot = move.square
    level, cost = draft.estate.houses[lot] + 1, SQUARES[lot].house_cost
    draft.estate = draft.estate.with_houses(lot, level)
    draft.add_cash(move.seat, -cost)
    if draft.watched:
        draft.tell(events.Built(move.seat, lot, level, cost))


def why_not_sell(state: StateOrDraft, move: Sell) -> Reason | None:
    lot, estate = move.square, state.estate
    if lot not in LOTS:
        return refusals.NotALot()
    if estate.owners[lot] != move.seat:
        return refusals.NotOwner(move.seat, lot).under("M13")
    houses = estate.houses
    if not houses[lot]:
        return refusals.NothingToSell(lot)
    for other in squares_in(GROUP_OF[lot]):
        if houses[other] > houses[lot] and state.table.rules.even_building:
            return refusals.SellEvenly(other)
    if houses[lot] == HOTEL and estate.bank_houses < HOUSES_PER_HOTEL:
        return refusals.CannotBreakHotel(estate.bank_houses)
    return None


def sell(draft: Draft, move: Sell) -> None:
    lot = move.square
    level, refund = draft.estate.houses[lot] - 1, SQUARES[lot].house_refund
    draft.estate = draft.estate.with_houses(lot, level)
    draft.add_cash(move.seat, refund)
    if draft.watched:
        draft.tell(events.Sold(move.seat, lot, level, refund))


def why_not_raze(state: StateOrDraft, move: Raze) -> Reason | None:
    if not GROUP_MASKS.get(move.colour, 0) & state.estate.built & state.estate.owned[move.seat]:
        return refusals.NothingToRaze(move.seat, move.colour)
    return None


def raze(draft: Draft, move: Raze) -> None:
    raze_colours(draft, move.seat, GROUP_MASKS[move.colour])


def raze_colours(draft: Draft, seat: Seat, deeds: int) -> None:
    """Sell every building of each colour that has a lot among some of a player's deeds."""
    for colour in whole_colours(draft.estate.built):
        if GROUP_MASKS[colour] & deeds:
            lots = COLOURS[colour]
            houses, hotels = draft.estate.buildings(lots)
            refund = (houses + HOTEL * hotels) * SQUARES[lots[0]].house_refund
            for lot in lots:
                draft.estate = draft.estate.with_houses(lot, 0)
            draft.add_cash(seat, refund)
            if draft.watched:
                draft.tell(events.Razed(seat, colour, houses, hotels, refund))


def building_moves(state: StateOrDraft, seat: Seat, may_build: bool = True) -> tuple[Move, ...]:
    """Every legal build, sale and razing: the rules above, tabled by colour."""
    _, owned, _, houses, _, bank_houses, bank_hotels = state.estate
    moves: tuple[Move, ...] = ()
    for colour in whole_colours(whole_lots(owned[seat]) & ~state.mortgaged):
        lots = COLOURS[colour]
        affordable = may_build and state.cash[seat] >= SQUARES[lots[0]].house_cost
        moves += _colour_moves(
            seat,
            colour,
            houses[lots[0] : lots[-1] + 1],
            affordable and bank_houses > 0,
            affordable and bank_hotels > 0,
            bank_houses >= HOUSES_PER_HOTEL,
            state.table.rules.even_building,
        )
    return moves


@lru_cache(maxsize=4096)
def _colour_moves(
    seat: Seat, colour: str, stretch: bytes, house: bool, hotel: bool, breakable: bool, even: bool
) -> tuple[Move, ...]:
    lots = COLOURS[colour]
    levels = {lot: stretch[lot - lots[0]] for lot in lots}
    fewest, most = min(levels.values()), max(levels.values())
    moves: list[Move] = []
    for lot, level in levels.items():
        if (
            level < HOTEL
            and (hotel if level == HOUSES_PER_HOTEL else house)
            and (level == fewest or not even)
        ):
            moves.append(Build(seat, lot))
    for lot, level in levels.items():
        if level and (level < HOTEL or breakable) and (level == most or not even):
            moves.append(Sell(seat, lot))
    if most:
        moves.append(Raze(seat, colour))
    return tuple(moves)
