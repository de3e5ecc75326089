"""The plain players that the Metropolis CPUs are measured against. They use only the public view."""

from random import Random

from engine import CHANCE, History, Seat
from engine.core.chance import seeded_number
from metropolis import COLOURS, SQUARES, Bundle, Move, State, View, moves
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
                return moves.Buy(seat) if price <= spare else moves.Auction(seat)
            bid = view.legal_bids(seat).start
            return moves.Bid(seat, bid) if bid <= min(price, spare) else moves.Pass(seat)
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


class Swindler(ListPricePlayer):
    """Accepts nothing, and every turn offers 1 to 3 times the list price, or spare deeds, for a colour."""

    def accepts(self, view: View, offer: moves.Offer) -> bool:
        return False

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        if state.phase == "turn" and state.turn == seat and not _has_offered(history, seat):
            rng = Random(seeded_number(self.seed, len(history)))
            if offer := _swindle(View(state), seat, rng):
                return offer
        return super().choose(state, seat, history)


def _has_offered(history: History, seat: Seat) -> bool:
    for _, move in reversed(history):
        if move.seat == CHANCE:
            break
        if move.seat == seat and move.verb == "offer":
            return True
    return False


def _swindle(view: View, seat: Seat, rng: Random) -> Move | None:
    me = view.player(seat)
    targets, kept = [], set[int]()
    for lots in COLOURS.values():
        missing = [lot for lot in lots if lot not in me.deeds]
        if len(missing) == len(lots):
            continue
        holders = {view.deed(lot).owner for lot in missing}
        if len(holders) == 1 and (holder := holders.pop()) is not None:
            targets.append((holder, Bundle(missing), lots))
        if len(missing) <= 1:
            kept.update(lots)
    if not targets:
        return None
    holder, wanted, lots = rng.choice(targets)
    spares = [square for square in me.deeds if square not in kept and square not in lots]
    cash = Bundle(cash=min(me.cash, round(list_price(view, wanted) * rng.uniform(1, 3))))
    payments = [cash] if cash.cash >= list_price(view, wanted) else []
    if spares:
        payments.append(Bundle(rng.sample(spares, rng.randint(1, min(3, len(spares))))))
    offer = moves.Offer(seat, holder, rng.choice(payments), wanted) if payments else None
    return offer if offer and view.state.is_legal(offer) else None
