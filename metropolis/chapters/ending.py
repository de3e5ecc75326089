"""The end of the game: by bankruptcy (M1, H13), by the clock or by the round limit (M21)."""

from typing import Literal

from engine.core.protocols import Seat
from metropolis import events, refusals
from metropolis.model.assets import worths
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.moves import Time
from metropolis.refusals import Reason


def leaders(state: StateOrDraft) -> tuple[Seat, ...]:
    """The players still in who have the greatest worth."""
    worth, playing = worths(state), state.table.playing
    best = max(worth[seat] for seat in playing)
    return tuple(seat for seat in sorted(playing) if worth[seat] == best)


def end_game(draft: Draft, cause: Literal["bankruptcy", "bankruptcies", "time", "rounds"]) -> None:
    draft.phase = "over"
    draft.to_act = draft.pending = None
    draft.doubles = 0
    if draft.watched:
        draft.tell(events.GameEnded(leaders(draft), cause, worths(draft)))


def why_not_call_time(state: StateOrDraft, move: Time) -> Reason | None:
    return refusals.TimeAlreadyCalled() if state.table.time_called else None


def call_time(draft: Draft, move: Time) -> None:
    draft.table = draft.table._replace(time_called=True)
    if draft.watched:
        draft.tell(events.TimeCalled())
    if draft.phase == "turn":
        end_game(draft, "time")
