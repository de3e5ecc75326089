"""Drawing Chance and Community Chest cards, and doing what they say (M5)."""

from functools import lru_cache

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.chapters.jail import send_to_jail
from metropolis.chapters.payments import charge
from metropolis.chapters.squares import advance, land, rent_due
from metropolis.chapters.turn import carry_on
from metropolis.model.board import SIZE, SQUARES, UTILITY_FACTORS, next_of, squares_in
from metropolis.model.decks import DECK_INDEX, DECKS, PARDON, Card
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.model.pending import UTILITY_THROW
from metropolis.moves import Draw
from metropolis.refusals import Reason

STEPS_BACK = 3
RAILROAD_FACTOR = 2

_DRAWS = {card: (Draw(card), 1) for deck in DECKS.values() for card in deck}


def deck_at_hand(state: StateOrDraft) -> str:
    return SQUARES[state.at[state.turn]].kind


def next_cards(state: StateOrDraft, deck: str) -> tuple[tuple[Draw, int], ...]:
    return tuple(map(_DRAWS.__getitem__, _next_ids(state, deck)))


def _next_ids(state: StateOrDraft, deck: str) -> tuple[str, ...]:
    """Any card not yet seen, or once all have been, the top one."""
    index = DECK_INDEX[deck]
    seen, held = state.seen[index], state.estate.pardons[index] is not None
    if len(seen) + held == len(DECKS[deck]):
        return seen[:1]
    return _unseen(deck, seen, held)


@lru_cache(maxsize=64)
def _unseen(deck: str, seen: tuple[str, ...], held: bool) -> tuple[str, ...]:
    gone = {*seen, PARDON} if held else set(seen)
    return tuple([card for card in DECKS[deck] if card not in gone])


def why_not_draw(state: StateOrDraft, move: Draw) -> Reason | None:
    deck = deck_at_hand(state)
    return None if move.card in _next_ids(state, deck) else refusals.CardNotNext(deck)


def draw(draft: Draft, move: Draw) -> None:
    deck, card = deck_at_hand(draft), move.card
    seen = [*draft.seen]
    pile = seen[DECK_INDEX[deck]]
    if pile and pile[0] == card:
        pile = pile[1:]
    seen[DECK_INDEX[deck]] = pile if card == PARDON else (*pile, card)
    draft.seen = tuple(seen)
    if draft.watched:
        draft.tell(events.CardDrawn(draft.turn, deck, card))
    _obey(draft, deck, DECKS[deck][card])


def destination(card: Card, square: int) -> int | None:
    """Where a card drawn on a square moves the token, jail aside."""
    if card.effect == "advance":
        return card.square
    if card.effect in ("railroad", "utility"):
        return next_of(card.effect, square)
    return square - STEPS_BACK if card.effect == "back" else None


def _obey(draft: Draft, deck: str, card: Card) -> None:
    seat = draft.turn
    match card.effect:
        case "collect":
            draft.add_cash(seat, card.amount)
            if draft.watched:
                draft.tell(events.CardCollected(seat, card.amount))
            done = True
        case "pay":
            done = charge(draft, seat, None, card.amount, "card")
        case "repairs":
            houses, hotels = draft.estate.buildings(squares_in(draft.estate.owned[seat] & draft.estate.built))
            done = charge(draft, seat, None, houses * card.house + hotels * card.hotel, "card")
        case "pay-each":
            done = charge(draft, seat, None, card.amount * len(draft.table.others[seat]), "pay-each")
        case "collect-each":
            done = collect_from_each(draft, seat, card.amount)
        case "pardon":
            draft.estate = draft.estate.with_pardons([deck], seat)
            done = True
        case "jail":
            send_to_jail(draft, "card")
            return
        case _:
            _travel(draft, card)
            return
    if done:
        carry_on(draft)


def _travel(draft: Draft, card: Card) -> None:
    seat = draft.turn
    start = draft.at[seat]
    end = destination(card, start)
    assert end is not None
    if card.effect == "back":
        advance(draft, end - start, "back")
    else:
        advance(draft, (end - start) % SIZE, "card")
    if card.effect == "utility" and draft.estate.owners[end] != seat and rent_due(draft, end, 1):
        draft.phase = "dice"
        draft.pending = UTILITY_THROW
    else:
        land(draft, end, 0, RAILROAD_FACTOR if card.effect == "railroad" else 1)


def pay_for_throw(draft: Draft, total: int) -> None:
    owner = draft.estate.owners[draft.at[draft.turn]]
    if charge(draft, draft.turn, owner, total * UTILITY_FACTORS[-1], "rent"):
        carry_on(draft)


def collect_from_each(draft: Draft, after: Seat, amount: int) -> bool:
    """Charge the players who sit between `after` and the drawer. False if one of them is now in debt."""
    for seat in draft.table.others[after]:
        if seat == draft.turn:
            break
        if not charge(draft, seat, draft.turn, amount, "collect-each"):
            return False
    return True
