"""A plain player of Metropolis, whom the CPUs train with and are measured against."""

from engine import History, Seat
from metropolis import SQUARES, Bundle, Move, State, View, moves
from metropolis.chapters.auction import refuse_deed
from metropolis.model.board import BAIL

KEPT = 150
PARDON_PRICE = 40


def list_price(view: View, side: Bundle) -> int:
    """As the count of worth has it: a mortgaged deed is worth half."""
    deeds = [view.deed(square) for square in side.squares]
    prices = [deed.printed.mortgage_value if deed.mortgaged else deed.printed.price for deed in deeds]
    return side.cash + sum(prices) + PARDON_PRICE * len(side.cards)


class ListPricePlayer:
    """Buys, bids up to the price and builds while it keeps 150. Takes any trade that gains at list prices."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        if state.to_act != seat:
            return None
        view, spare = View(state), state.cash[seat] - KEPT
        if offer := view.offer:
            return moves.Accept(seat) if self.accepts(view, offer) else moves.Decline(seat)
        if (square := view.for_sale) is not None and view.phase != "settle":
            price = SQUARES[square].price
            if view.phase == "buy":
                return moves.Buy(seat) if price <= spare else refuse_deed(state, seat)
            bids = view.legal_bids(seat)
            return moves.Bid(seat, bids[0]) if bids and bids[0] <= min(price, spare) else moves.Pass(seat)
        listed = state.legal_moves()
        if view.phase == "turn":
            affordable = (move for move in listed if 0 <= _cost(move) <= max(spare, 0))
            return next(affordable, listed[0])
        by_verb = {move.verb: move for move in reversed(listed)}
        order = ("roll", "pass", "pay", "rescue", "mortgage", "sell", "raze", "appeal", "bankrupt")
        return next(by_verb[verb] for verb in order if verb in by_verb)

    def accepts(self, view: View, offer: moves.Offer) -> bool:
        return list_price(view, offer.give) > list_price(view, offer.get)


def _cost(move: Move) -> int:
    """Of the moves that a plain player makes before rolling, and -1 for any other."""
    kind = type(move)
    if kind is moves.Build or kind is moves.Unmortgage:
        deed = SQUARES[move.square]  # type: ignore[attr-defined]
        return deed.house_cost if kind is moves.Build else deed.lift_cost
    return BAIL if kind is moves.Bail else 0 if kind is moves.Pardon else -1
