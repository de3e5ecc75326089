"""A saved game told line by line, a turn at a time."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Coroutine
from functools import partial
from typing import Any

from engine.coach.analysis import analyse, mover
from engine.coach.review import Review
from engine.coach.swings import turn_starts
from engine.core.errors import GameError
from engine.core.protocols import Seat
from engine.match import Match
from tui.plain.console import Console, sentences
from tui.plain.game import Command, PlainGame, Reply
from tui.plain.home import PlainHomeGame
from tui.play.asker import Answer, Question
from tui.play.session import Session
from tui.players.progress import review_and_remember
from tui.puzzles.plain import solve
from tui.puzzles.session import second_tries
from tui.replay.analysis_words import analysis_lines
from tui.replay.review_words import NO_SLIPS, review_lines
from tui.replay.trying import TrialSession
from tui.words.i18n import N_, _
from tui.words.line import Line, folded
from tui.words.wording import percent, say, whole_number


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
        self.review = Review(match)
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
        if later:
            decision = next(
                (stop for stop in range(at + 1, self.total) if mover(match, stop) is not None), self.total
            )
            answers.append(Answer(_("Next decision"), then=partial(self._tell_until, decision), number=5))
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
            ),
            Command(N_("analyse"), N_("the best moves now, and why"), self._analyse),
            Command(N_("try"), N_("play on from here; quit comes back"), self._try),
            Command(N_("review"), N_("the slips, habits and turning points"), self._review),
            Command(N_("learn"), N_("try your slips again; add a name"), self._learn),
        ]

    def _analyse(self, _text: str) -> None:
        match, at, narrator = self.session.match, self.session.shown, self.narrator
        chances = enumerate(match.game.win_chances(self.review.deadline.state_at(at)))
        shares = [Line(narrator.cast.label(seat), " ", percent(chance)) for seat, chance in chances]
        self.console.say(sentences([_("Chance of winning"), Line.join(_(", "), shares)]))
        self.console.say(*analysis_lines(analyse(match, at, seat=mover(match, at)), match.game, narrator))

    def _work_out_review(self) -> None:
        if not self.review.done:
            self.console.say(_("Judging each decision…"))
            deque(review_and_remember(self.review), 0)

    def _review(self, _text: str) -> Reply:
        self._work_out_review()
        return [*review_lines(self.review, self.narrator, charts=False)]

    def _learn(self, name: str) -> Reply:
        seat = self.asker.seat_named(folded(name), self.review.seats[0])
        self._work_out_review()
        if not (slips := [slip for slip in self.review.slips if slip.seat == seat]):
            return [_(NO_SLIPS)]
        self.busy = self.spawn(self._visit(solve(second_tries(self.review, slips), self.console)))
        return None

    def _try(self, _text: str) -> None:
        trial = PlainHomeGame(TrialSession(self.session.match, self.session.shown), self.console)
        self.console.say(_("Nothing is saved. Type quit to come back to the replay."))
        self.busy = self.spawn(self._visit(trial.run()))

    async def _visit(self, other: Coroutine[Any, Any, None]) -> None:
        await other
        self.console.say(_("Back at the replay."))
        self.jump()
