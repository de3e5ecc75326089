"""Deeds dealt before play begins (H12)."""

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.model.assets import tell_colours
from metropolis.model.board import DEEDS
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.moves import Deal
from metropolis.refusals import Reason


def _dealt(state: StateOrDraft) -> int:
    return sum(state.estate.owned).bit_count()


def receiver(state: StateOrDraft) -> Seat:
    order = state.table.order
    return order[_dealt(state) % len(order)]


def next_deeds(state: StateOrDraft) -> tuple[tuple[Deal, int], ...]:
    return tuple((Deal(square), 1) for square in DEEDS if state.estate.owners[square] is None)


def why_not_deal(state: StateOrDraft, move: Deal) -> Reason | None:
    unowned = move.square in DEEDS and state.estate.owners[move.square] is None
    return None if unowned else refusals.NotWithBank()


def deal(draft: Draft, move: Deal) -> None:
    seat, before = receiver(draft), draft.estate
    draft.estate = before.with_owner([move.square], seat)
    if draft.watched:
        draft.tell(events.Dealt(seat, move.square))
        tell_colours(draft, before, [seat])
    deal_or_begin(draft)


def deal_or_begin(draft: Draft) -> None:
    """Wait for the next deed or, once everyone has their share, begin the first turn."""
    if _dealt(draft) < draft.table.rules.deal * len(draft.table.order):
        draft.phase = "deal"
        return
    draft.phase = "turn"
    draft.to_act = draft.turn
    if draft.watched:
        draft.events += events.RoundBegan(1), events.TurnBegan(draft.turn)
