"""Finds the remark that says why a move is made."""

from engine.core.phrases import Remark
from engine.core.protocols import Seat
from metropolis import moves
from metropolis.bots import remarks
from metropolis.bots.bargains import Bargain, Swap, swap_of
from metropolis.bots.buying import bid_limit, cheaper_at_auction, completes, spendable
from metropolis.bots.dealing import leaves_too_little
from metropolis.bots.developing import hoards_houses, next_building
from metropolis.bots.reserve import reserve, safer_in_jail
from metropolis.bots.styles import Style
from metropolis.bots.valuation import Appraisal, break_even
from metropolis.chapters.rescue import shortfall
from metropolis.chapters.squares import rent_due
from metropolis.model.board import GROUP_OF, SQUARES, whole_colours
from metropolis.state import State
from metropolis.view import View


def explain(state: State, move: moves.Move, style: Style) -> Remark | None:
    if not isinstance(move, moves.PlayerMove) or not state.is_legal(move):
        return None
    seat = move.seat
    match state.phase, move:
        case ("again", _) | (_, moves.Pay()):
            return remarks.OnlyMove()
        case "buy" | "auction", _:
            return _about_a_sale(state, move, style)
        case "offer", _:
            return _about_an_answer(state, move, style)
        case "turn", moves.Offer() as offer:
            gained, given = _colours_changed(state, swap_of(offer, seat)[0])
            if gained and given:
                return remarks.BothComplete()
            return remarks.CompletesColour(gained[0]) if gained else remarks.BothGain()
        case "turn", _:
            return _about_the_turn(state, move, style)
        case "rescue", moves.Mortgage():
            return remarks.FundsPledge()
        case "rescue", _:
            return remarks.NoRescue() if isinstance(move, moves.Pass) else remarks.WorthRescuing()
        case _, moves.Appeal() | moves.Offer():
            return remarks.NeedsHelp(shortfall(state)) if shortfall(state) > 0 else None
        case _, moves.Rescue():
            return remarks.BestRescue()
        case _, moves.Bankrupt():
            return remarks.NoWayOut()
    return remarks.LeastHarm()


def _about_a_sale(state: State, move: moves.PlayerMove, style: Style) -> Remark:
    seat, square = move.seat, View(state).for_sale
    assert square is not None
    colour = str(SQUARES[square].colour)
    if isinstance(move, moves.Buy | moves.Bid):
        if completes(state, seat, square):
            return remarks.CompletesColour(colour)
        for rival in state.table.others[seat]:
            if completes(state, rival, square):
                return remarks.BlocksColour(rival, colour)
        if isinstance(move, moves.Buy):
            return remarks.WorthBuying(square)
        return remarks.BidsUpTo(square, max(move.amount, bid_limit(state, seat, square, style) // 10 * 10))
    if isinstance(move, moves.Auction) and cheaper_at_auction(state, seat, square, style):
        return remarks.CheaperAtAuction()
    price = SQUARES[square].price if isinstance(move, moves.Auction) else state.pending.bid + 10
    if spendable(state, seat, square, style) < price:
        return remarks.KeepsReserve(_about(reserve(state, seat, style)))
    if isinstance(move, moves.Auction):
        return remarks.NotWorthPrice(square)
    return remarks.BidTooHigh(square, bid_limit(state, seat, square, style) // 10 * 10)


def _about_the_turn(state: State, move: moves.PlayerMove, style: Style) -> Remark | None:
    seat = move.seat
    deeds = state.estate.owned[seat]
    match move:
        case moves.Build(square=lot):
            return remarks.RaisesRent(lot, rent_due(state.apply(move), lot, 0))
        case moves.Mortgage(square=square):
            return remarks.FundsBuilding(square)
        case moves.Unmortgage(square=square):
            if (colour := SQUARES[square].colour) and deeds & GROUP_OF[square] == GROUP_OF[square]:
                return remarks.ClearsForBuilding(colour)
            return remarks.EarnsAgain(square)
        case moves.Bail() | moves.Pardon():
            return remarks.WorthLeaving()
        case moves.Roll():
            if state.jail[seat] is not None and safer_in_jail(state, seat):
                return remarks.SaferInJail()
            if next_building(state, seat, style, deeds):
                return remarks.KeepsReserve(_about(reserve(state, seat, style)))
            if next_building(state, seat, style._replace(club_player=False), deeds) and hoards_houses(
                state, seat
            ):
                return remarks.HoardsHouses()
            return remarks.NothingToDo()
    return None


def _about_an_answer(state: State, move: moves.PlayerMove, style: Style) -> Remark:
    seat, offer = move.seat, View(state).offer
    assert offer is not None
    swap, price = swap_of(offer, seat)
    gained, given = _colours_changed(state, swap)
    if isinstance(move, moves.Accept):
        return remarks.CompletesColour(gained[0]) if gained else remarks.GoodDeal()
    if given:
        return remarks.GivesColourAway(swap.partner, given[0])
    if broken := _lost(state, seat, swap.give):
        return remarks.BreaksColour(broken[0])
    if leaves_too_little(state, seat, offer, style):
        return remarks.KeepsReserve(_about(reserve(state, seat, style)))
    bargain = Bargain(Appraisal(state, style), swap)
    fair = break_even(bargain.gain, -state.cash[swap.partner], price, style.margin)
    return remarks.NotWorthIt() if fair is None or fair >= price else remarks.WantsMore(_about(price - fair))


def _colours_changed(state: State, swap: Swap) -> tuple[list[str], list[str]]:
    """The colours that a swap completes for its seat, and for the partner."""
    owned = state.estate.owned

    def completed(seat: Seat, lost: int, gained: int) -> list[str]:
        held = whole_colours(owned[seat])
        return [colour for colour in whole_colours(owned[seat] ^ lost | gained) if colour not in held]

    return completed(swap.seat, swap.give, swap.get), completed(swap.partner, swap.get, swap.give)


def _lost(state: State, seat: Seat, deeds: int) -> list[str]:
    owned = state.estate.owned[seat]
    return [colour for colour in whole_colours(owned) if colour not in whole_colours(owned ^ deeds)]


def _about(amount: float) -> int:
    """Rounded up to tens, as a person would say it."""
    return -int(-amount // 10) * 10
