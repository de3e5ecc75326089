"""A saved game told line by line, a turn at a time."""

from bisect import bisect_left, bisect_right
from functools import partial

from engine.coach.review import turn_starts
from engine.core.errors import GameError
from engine.core.protocols import Seat
from engine.match import Match
from tui.kit.wording import say
from tui.plain.console import Console
from tui.plain.game import Command, PlainGame
from tui.play.questions import Answer, Question, whole_number
from tui.play.session import Session
from tui.prefs.i18n import N_, _


class _Told(Session):
    until = 0

    @property
    def length(self) -> int:
        return self.until


class PlainReplay(PlainGame):
    session: _Told

    def __init__(self, match: Match, at: int, console: Console) -> None:
        super().__init__(_Told(match), console)
        self.session.until = self.session.shown = at
        self.total = len(match.history)
        self.stops = sorted({0, *turn_starts(match), self.total})

    def is_over(self) -> bool:
        return False

    def question(self, seat: Seat | None) -> Question:
        at, match = self.session.shown, self.session.match
        later = self.stops[bisect_right(self.stops, at) :]
        now = match.state_at(at).round
        next_round = next((stop for stop in later if match.state_at(stop).round > now), self.total)
        ahead = {_("Next turn"): [*later, at][0], _("Next round"): next_round, _("To the end"): self.total}
        answers = [Answer(words, then=partial(self._tell_until, stop)) for words, stop in ahead.items()]
        if not later:
            self.console.say(*self.result())
            answers = [Answer(_("Quit"), then=partial(self.quit, ""))]
        if at:
            before = self.stops[bisect_left(self.stops, at) - 1]
            answers.append(Answer(_("A turn back"), then=partial(self.go_to, before), number=4))
        return Question(say("Move {at} of {total}", at=at, total=self.total), [], answers)

    def _tell_until(self, stop: int) -> None:
        self.session.until = stop

    def go_to(self, at: int) -> None:
        if at > self.total:
            raise GameError(N_("Give a whole number from {least} to {most}."), least=0, most=self.total)
        self.session.until = at
        self.jump()

    def own_commands(self) -> list[Command]:
        return [
            Command(
                N_("go"), N_("jump to a move, as in: go 120"), lambda text: self.go_to(whole_number(text))
            )
        ]
