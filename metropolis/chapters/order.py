"""The roll for order (M2)."""

from engine.core.protocols import Seat
from metropolis import events
from metropolis.chapters.deal import deal_or_begin
from metropolis.model.draft import Draft
from metropolis.model.pending import Ranking
from metropolis.moves import Dice


def roll_for_order(draft: Draft, dice: Dice) -> None:
    ranking: Ranking = draft.pending
    rolling = ranking.rolling
    if draft.watched:
        draft.tell(events.OrderRolled(rolling[len(ranking.totals)], dice.first, dice.second))
    totals = (*ranking.totals, dice.first + dice.second)
    if len(totals) < len(rolling):
        draft.pending = Ranking(ranking.groups, totals)
        return
    ranked = [
        tuple(seat for seat, thrown in zip(rolling, totals, strict=True) if thrown == total)
        for total in sorted(set(totals), reverse=True)
    ]
    place = ranking.groups.index(rolling)
    draft.pending = ranking = Ranking((*ranking.groups[:place], *ranked, *ranking.groups[place + 1 :]), ())
    if not ranking.rolling:
        _begin_play(draft, tuple(seat for (seat,) in ranking.groups))
    elif draft.watched:
        draft.tell(events.OrderTied(ranking.rolling))


def _begin_play(draft: Draft, order: tuple[Seat, ...]) -> None:
    draft.table = draft.table.reseated(order, ())
    draft.turn = order[0]
    draft.pending = None
    if draft.watched:
        draft.tell(events.OrderSettled(order))
    deal_or_begin(draft)
