"""Rolling, and what a throw does (M3, M4, H5)."""

from engine.core.protocols import CHANCE
from metropolis import events, refusals
from metropolis.chapters.cards import pay_for_throw
from metropolis.chapters.jail import send_to_jail, try_for_doubles
from metropolis.chapters.squares import advance, land
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.moves import Dice, Roll
from metropolis.refusals import Reason

FACES = range(1, 7)
THROWS = tuple((Dice(first, second), 1) for first in FACES for second in FACES)
DOUBLES_TO_JAIL = 3

_FACES = frozenset(FACES)


def roll(draft: Draft, move: Roll) -> None:
    draft.phase = "dice"
    draft.to_act = CHANCE


def why_not_throw(state: StateOrDraft, dice: Dice) -> Reason | None:
    return None if dice.first in _FACES and dice.second in _FACES else refusals.NoSuchThrow()


def throw(draft: Draft, dice: Dice) -> None:
    seat, first, second = draft.turn, dice.first, dice.second
    tries = draft.jail[seat]
    if draft.watched:
        purpose = draft.pending or ("move" if tries is None else "jail")
        draft.tell(events.DiceRolled(seat, first, second, purpose))  # type: ignore[arg-type]
    if draft.pending:
        pay_for_throw(draft, first + second)
        return
    if first == second == 1 and (prize := draft.table.rules.snake_eyes):
        draft.add_cash(seat, prize)
        if draft.watched:
            draft.tell(events.SnakeEyesPaid(seat, prize))
    if tries is not None:
        if not try_for_doubles(draft, tries, first, second):
            return
    elif first != second:
        draft.doubles = 0
    else:
        draft.doubles += 1
        if draft.doubles == DOUBLES_TO_JAIL:
            send_to_jail(draft, "doubles")
            return
    land(draft, advance(draft, first + second, "dice"), first + second)
