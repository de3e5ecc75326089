"""Moving a token (M3), and dealing with the square: taxes (M5) and rent (M7, M8)."""

from typing import Literal

from engine.core.protocols import CHANCE, Seat
from metropolis import events
from metropolis.chapters.jail import send_to_jail
from metropolis.chapters.payments import charge, take_pot
from metropolis.chapters.turn import carry_on
from metropolis.model.board import GROUP_OF, SIZE, SQUARES
from metropolis.model.draft import Draft, StateOrDraft


def rent_for(square: int, deeds: int, houses: int, dice: int) -> int:
    """The rent of an unmortgaged deed whose owner holds the mask `deeds`."""
    deed, group = SQUARES[square], GROUP_OF[square]
    if houses:
        return deed.rent[houses]
    if deed.colour:
        return deed.rent[0] * 2 if deeds & group == group else deed.rent[0]
    rent = deed.rent[(deeds & group).bit_count() - 1]
    return rent * dice if deed.kind == "utility" else rent


def rent_due(state: StateOrDraft, square: int, dice: int) -> int:
    """What another player pays for landing here now."""
    estate = state.estate
    owner = estate.owners[square]
    if owner is None or state.mortgaged >> square & 1:
        return 0
    if state.jail[owner] is not None and not state.table.rules.jail_rent:  # H6
        return 0
    return rent_for(square, estate.owned[owner], estate.houses[square], dice)


def advance(draft: Draft, steps: int, how: Literal["dice", "card", "back"]) -> int:
    """Move the token of the player whose turn it is, with the salary for GO, and say where it stops."""
    seat = draft.turn
    at = [*draft.at]
    start = at[seat]
    at[seat] = end = (start + steps) % SIZE
    draft.at = tuple(at)
    if draft.watched:
        draft.tell(events.Moved(seat, start, end, how))
    if start + steps >= SIZE:
        _pass_go(draft, seat, stops=end == 0)
    return end


def _pass_go(draft: Draft, seat: Seat, stops: bool) -> None:
    table = draft.table
    salary = table.rules.salary * (2 if stops and table.rules.go_bonus else 1)  # H2, H3
    draft.add_cash(seat, salary)
    if draft.watched and salary:
        draft.tell(events.SalaryPaid(seat, salary))
    if seat in table.unlapped:  # H8
        draft.table = table._replace(unlapped=tuple(other for other in table.unlapped if other != seat))
        if draft.watched:
            draft.tell(events.Lapped(seat))


def land(draft: Draft, square: int, dice: int, rent_factor: int = 1) -> None:
    seat = draft.turn
    if GROUP_OF[square]:
        owner = draft.estate.owners[square]
        if owner is None:
            if seat not in draft.table.unlapped:
                draft.phase = "buy"
                draft.to_act = seat
                return
            if draft.watched:
                draft.tell(events.LeftWithBank(seat, square, "first-lap"))
        elif owner != seat:
            if rent := rent_due(draft, square, dice):
                if not charge(draft, seat, owner, rent * rent_factor, "rent"):
                    return
            elif draft.watched:
                mortgaged = draft.mortgaged >> square & 1
                draft.tell(events.RentWaived(seat, owner, square, "mortgage" if mortgaged else "jail"))
    else:
        kind = SQUARES[square].kind
        if kind in ("chance", "chest"):
            draft.phase = "card"
            draft.to_act = CHANCE
            return
        if kind == "go-to-jail":
            send_to_jail(draft, "square")
            return
        if kind == "tax" and not charge(draft, seat, None, SQUARES[square].amount, "tax"):
            return
        if kind == "parking" and draft.table.pot:
            take_pot(draft, seat)
    carry_on(draft)
