"""Going to jail and getting out (M9, M10)."""

from typing import Literal

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.chapters.payments import charge
from metropolis.chapters.turn import end_turn
from metropolis.model.board import BAIL, JAIL, JAIL_TRIES
from metropolis.model.decks import DECK_INDEX, PARDON
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.moves import SEATS, Bail, Move, Pardon
from metropolis.refusals import Reason

_BAIL = tuple((Bail(seat),) for seat in SEATS)


def send_to_jail(draft: Draft, cause: Literal["square", "card", "doubles"]) -> None:
    seat = draft.turn
    if draft.watched:
        draft.events += events.Moved(seat, draft.at[seat], JAIL, "jail"), events.Jailed(seat, cause)
    draft.place(seat, JAIL)
    draft.set_jail(seat, 0)
    end_turn(draft)


def release(draft: Draft, how: Literal["bail", "pardon", "doubles"]) -> None:
    draft.set_jail(draft.turn, None)
    if draft.watched:
        draft.tell(events.Freed(draft.turn, how))


def try_for_doubles(draft: Draft, tries: int, first: int, second: int) -> bool:
    """Whether the prisoner now moves by this roll."""
    seat = draft.turn
    if first == second:
        release(draft, "doubles")
        return True
    if draft.watched:
        draft.tell(events.JailRollFailed(seat, tries + 1))
    if tries + 1 < JAIL_TRIES:
        draft.set_jail(seat, tries + 1)
        end_turn(draft)
        return False
    if paid := charge(draft, seat, None, BAIL, "bail", steps=first + second):
        release(draft, "bail")
    return paid


def ways_out(state: StateOrDraft, seat: Seat) -> tuple[Move, ...]:
    bail = _BAIL[seat] if state.cash[seat] >= BAIL else ()
    return (*bail, *[Pardon(seat, deck) for deck in state.estate.cards(seat)])


def why_not_bail(state: StateOrDraft, move: Bail) -> Reason | None:
    if state.jail[move.seat] is None:
        return refusals.NotJailed()
    if state.cash[move.seat] < BAIL:
        return refusals.NeedsCash(move.seat, BAIL, state.cash[move.seat]).under("M10")
    return None


def pay_bail(draft: Draft, move: Bail) -> None:
    charge(draft, move.seat, None, BAIL, "bail")
    release(draft, "bail")


def why_not_pardon(state: StateOrDraft, move: Pardon) -> Reason | None:
    if state.jail[move.seat] is None:
        return refusals.NotJailed()
    if move.deck not in state.estate.cards(move.seat):
        return refusals.NoPardon(move.seat, move.deck)
    return None


def use_pardon(draft: Draft, move: Pardon) -> None:
    return_pardon(draft, move.deck)
    if draft.watched:
        draft.tell(events.PardonUsed(move.seat, move.deck))
    release(draft, "pardon")


def return_pardon(draft: Draft, deck: str) -> None:
    """Put a held pardon card at the bottom of its deck."""
    seen = [*draft.seen]
    seen[DECK_INDEX[deck]] += (PARDON,)
    draft.seen = tuple(seen)
    draft.estate = draft.estate.with_pardons([deck], None)
