"""A plain player who tries to cheat the Metropolis CPUs. It uses only the public view."""

from random import Random

from engine import CHANCE, History, Seat
from engine.core.chance import seeded_number
from metropolis import COLOURS, Bundle, Move, State, View, moves
from training.list_price import ListPricePlayer, list_price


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
