"""Offers, their price limits, and exchanges (M15, M17, H11)."""

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.chapters.ending import end_game
from metropolis.model.assets import tell_colours
from metropolis.model.board import DEEDS, PARDON_CEILING
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.model.estate import Estate
from metropolis.moves import Accept, Bundle, Decline, Offer
from metropolis.refusals import Reason


def floor_price(state: StateOrDraft, side: Bundle) -> int:
    """The least that one side of a trade is worth."""
    if not state.table.rules.price_floors:
        return int(bool(side))
    deeds = sum(
        [DEEDS[square].mortgage_value for square in side.squares if not state.mortgaged >> square & 1]
    )
    return side.cash + len(side.cards) + len(side.squares) + deeds


def ceiling_price(state: StateOrDraft, side: Bundle) -> int | None:
    """The most that one side of a trade is worth. A deed may be worth any amount."""
    if not state.table.rules.price_floors:
        return None if side else 0
    return None if side.squares else side.cash + PARDON_CEILING * len(side.cards)


def why_not_give(state: StateOrDraft, seat: Seat, side: Bundle, built_too: bool = False) -> Reason | None:
    """`built_too` lets in lots of a built colour, which only a debtor may part with."""
    for square in side.squares:
        if square not in DEEDS:
            return refusals.NotADeed().under("M15")
        if state.estate.owners[square] != seat:
            return refusals.NotOwner(seat, square).under("M15")
        if state.estate.built >> square & 1 and not built_too:
            return refusals.ColourBuilt(str(DEEDS[square].colour)).under("M15")
    for deck in side.cards:
        if deck not in state.estate.cards(seat):
            return refusals.NoPardon(seat, deck).under("M15")
    if type(side.cash) is not int or side.cash < 0:
        return refusals.BadAmount()
    if side.cash > state.cash[seat]:
        return refusals.NeedsCash(seat, side.cash, state.cash[seat]).under("M15")
    return None


def why_not_trade(
    state: StateOrDraft, seat: Seat, partner: Seat, give: Bundle, get: Bundle, built_too: bool = False
) -> Reason | None:
    if not give or not get:
        return refusals.NoGifts()
    if give.cash and get.cash:
        return refusals.CashBothWays()
    if refusal := why_not_give(state, seat, give, built_too) or why_not_give(state, partner, get):
        return refusal
    for giver, side, other in ((seat, give, get), (partner, get, give)):
        least, most = floor_price(state, side), ceiling_price(state, other)
        if most is not None and least > most:
            if other.cards and not side.squares:
                return refusals.PardonTooDear(PARDON_CEILING + 1)
            return refusals.PriceTooLow(giver, least, most)
    return None


def why_not_offer(state: StateOrDraft, move: Offer) -> Reason | None:
    if move.to not in state.table.others[move.seat]:
        return refusals.NeedsPartner()
    return why_not_trade(state, move.seat, move.to, move.give, move.get)


def offer(draft: Draft, move: Offer) -> None:
    draft.phase = "offer"
    draft.to_act = move.to
    draft.pending = move
    if draft.watched:
        draft.tell(events.Offered(move.seat, move.to, move.give, move.get))


def answer(draft: Draft, move: Accept | Decline) -> None:
    terms: Offer = draft.pending
    if draft.watched:
        tell_answer(draft, move, terms)
    if isinstance(move, Accept):
        before = draft.estate
        exchange(draft, terms.seat, terms.to, terms.give, terms.get)
        if draft.watched:
            tell_colours(draft, before, [terms.seat, terms.to])
    if draft.table.time_called:
        end_game(draft, "time")
    else:
        draft.phase = "turn"
        draft.to_act = draft.turn
        draft.pending = None


def tell_answer(draft: Draft, move: Accept | Decline, terms: Offer) -> None:
    kind = events.OfferAccepted if isinstance(move, Accept) else events.OfferDeclined
    draft.tell(kind(move.seat, terms.seat))


def swapped(estate: Estate, seat: Seat, partner: Seat, give: Bundle, get: Bundle) -> Estate:
    for side, receiver in ((give, partner), (get, seat)):
        estate = estate.with_owner(side.squares, receiver).with_pardons(side.cards, receiver)
    return estate


def exchange(draft: Draft, seat: Seat, partner: Seat, give: Bundle, get: Bundle) -> None:
    draft.estate = swapped(draft.estate, seat, partner, give, get)
    draft.add_cash(seat, get.cash - give.cash)
    draft.add_cash(partner, give.cash - get.cash)
    if draft.watched:
        draft.tell(events.Traded(seat, partner, give, get))
