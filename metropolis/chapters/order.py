"""The roll for order (M2)."""

from engine.core.protocols import Seat
from metropolis import events
from metropolis.chapters.deal import deal_or_begin
from metropolis.model.draft import Draft
from metropolis.model.pending import OrderRolls
from metropolis.moves import Dice


def roll_for_order(draft: Draft, dice: Dice) -> None:
    rolls: OrderRolls = draft.pending
    rolling = rolls.rolling
    if draft.watched:
        draft.tell(events.OrderRolled(rolling[len(rolls.totals)], dice.first, dice.second))
    totals = (*rolls.totals, dice.first + dice.second)
    if len(totals) < len(rolling):
        draft.pending = OrderRolls(rolls.groups, totals)
        return
    ranked = [
        tuple(seat for seat, thrown in zip(rolling, totals, strict=True) if thrown == total)
        for total in sorted(set(totals), reverse=True)
    ]
    place = rolls.groups.index(rolling)
    draft.pending = rolls = OrderRolls((*rolls.groups[:place], *ranked, *rolls.groups[place + 1 :]), ())
    if not rolls.rolling:
        _begin_play(draft, tuple(seat for (seat,) in rolls.groups))
    elif draft.watched:
        draft.tell(events.OrderTied(rolls.rolling))


def _begin_play(draft: Draft, order: tuple[Seat, ...]) -> None:
    draft.table = draft.table.reseated(order, ())
    draft.turn = order[0]
    draft.pending = None
    if draft.watched:
        draft.tell(events.OrderSettled(order))
    deal_or_begin(draft)
