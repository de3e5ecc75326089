"""Trying another move in a replay: a game against `hard` CPUs that has no file, and ends on coming back."""

from functools import lru_cache
from typing import Any

from engine.coach.analysis import mover
from engine.coach.deadline import Deadline
from engine.core.errors import GameError
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.record import HUMAN
from tui.play.keys import BACK
from tui.play.local import LocalSession
from tui.play.questions import Choice
from tui.replay.branch import GAME_OVER, branched
from tui.table.home import HomeTable
from tui.words.i18n import _
from tui.words.line import Words, styled
from tui.words.wording import percent, say


class TrialSession(LocalSession):
    def __init__(self, match: Match, at: int, first: Move | None = None) -> None:
        state = match.state_at(at)
        if state.to_act is None:
            raise GameError(GAME_OVER)
        seat = mover(match, at)
        self.seat: Seat = state.turn if seat is None else seat
        rival = "cpu:hard" if "hard" in match.game.levels else f"cpu:{match.game.levels[-1]}"
        players = [
            player.model_copy(update={"kind": HUMAN if other == self.seat else rival})
            for other, player in enumerate(match.players)
        ]
        trial = branched(match, at, players)
        trial.amend(clock=None, last_round=Deadline(match).last_round(at))
        super().__init__(trial, None)
        self._first, self._estimate = first, lru_cache(1)(match.game.win_chances)
        if self.seat != state.to_act and match.game.floor_order(state):
            self.ask_floor(self.seat)

    async def advance(self) -> bool:
        if first := self._first:
            self._first = None
            self.submit([first])
            return True
        return await super().advance()

    def status(self) -> Words:
        state: Any = self.match.state_at(self.shown)
        chance = percent(self._estimate(state)[self.seat])
        return styled(say("Trying out: {chance}", chance=chance), "bold info")


class TrialTable(HomeTable):
    def opened(self) -> None:
        super().opened()
        self.panels.clear()  # The welcome to a new game.

    def own_actions(self) -> list[Choice]:
        back = [] if self.panels else [Choice(BACK, self.close, _("back to the replay"))]
        return [*super().own_actions(), *back]

    def ended(self) -> None:
        """It is no game of the player's, so no rating changes."""

    def result_actions(self) -> list[Choice]:
        return []
