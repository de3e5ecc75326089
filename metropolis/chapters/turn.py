"""Passing the turn on, and the extra roll after doubles (M4)."""

from metropolis import events
from metropolis.chapters.ending import end_game
from metropolis.model.draft import Draft


def carry_on(draft: Draft) -> None:
    """The square has been dealt with."""
    if draft.doubles:
        draft.phase = "again"
        draft.to_act = draft.turn
        draft.pending = None
    else:
        end_turn(draft)


def end_turn(draft: Draft) -> None:
    table, seat = draft.table, draft.turn
    if table.time_called:
        end_game(draft, "time")
        return
    if table.ends_round[seat]:
        if draft.round == table.rules.max_rounds:
            end_game(draft, "rounds")
            return
        draft.round += 1
        if draft.watched:
            draft.tell(events.RoundBegan(draft.round))
    draft.phase = "turn"
    draft.to_act = draft.turn = table.others[seat][0]
    draft.doubles = 0
    draft.pending = None
    if draft.watched:
        draft.tell(events.TurnBegan(draft.turn))
