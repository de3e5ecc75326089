"""What a trade that is being drawn up would do, and at what prices it would be legal."""

from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.chapters.rescue import relief
from metropolis.chapters.trade import ceiling_price, floor_price, swapped
from metropolis.model.assets import colours_gained
from metropolis.model.board import DEEDS
from metropolis.model.decks import DECK_NAMES
from metropolis.model.pending import Debt
from metropolis.moves import Bundle, Offer, Pledge
from metropolis.refusals import Reason
from metropolis.state import State


class Terms(NamedTuple):
    move: Offer | Pledge
    """The move that proposes it: a pledge in phase `rescue`, and otherwise an offer."""
    refusal: Reason | None
    pay: range
    """The cash that the proposer could legally add to these items. It may be empty, or begin at 0."""
    ask: range
    """Likewise, the cash that could be asked of the partner."""
    completes: dict[Seat, tuple[str, ...]]
    breaks: dict[Seat, tuple[str, ...]]
    relief: int
    """In a debt, what it would add to the debtor's means."""


def _legal_cash(state: State, payer: Seat, side: Bundle, other: Bundle) -> range:
    """What may be added to `side`, a side without cash, so that it is a legal price for `other`."""
    if not other:
        return range(0)
    own_ceiling, other_ceiling = ceiling_price(state, side), ceiling_price(state, other)
    least = 0 if own_ceiling is None else max(0, floor_price(state, other) - own_ceiling)
    most = 0 if isinstance(state.pending, Debt) and state.pending.debtor == payer else state.cash[payer]
    if other_ceiling is not None:
        most = min(most, other_ceiling - floor_price(state, side))
    return range(least, most + 1)


def _items(side: Bundle) -> Bundle:
    return Bundle(DEEDS.keys() & side.squares, set(DECK_NAMES) & set(side.cards))


def weigh_terms(state: State, seat: Seat, partner: Seat, give: Bundle, get: Bundle) -> Terms:
    move = Pledge(seat, give, get) if state.phase == "rescue" else Offer(seat, partner, give, get)
    given, got = _items(give), _items(get)
    before, after = state.estate, swapped(state.estate, seat, partner, given, got)
    added = 0
    if isinstance(state.pending, Debt):
        from_helper, from_debtor = (get, give) if seat == state.pending.debtor else (give, get)
        added = relief(state, Pledge(seat, from_helper, from_debtor))
    return Terms(
        move,
        state.why_not(move),
        _legal_cash(state, seat, given, got),
        _legal_cash(state, partner, got, given),
        {side: colours_gained(before, after, side) for side in (seat, partner)},
        {side: colours_gained(after, before, side) for side in (seat, partner)},
        added,
    )
