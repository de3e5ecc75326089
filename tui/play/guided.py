"""A guided first game: the real table, a set position, scripted luck and an opponent who plays along."""

import re
from collections.abc import Sequence
from functools import partial

from engine import GameError, Move, Seat, load_game
from engine.match import Match
from tui.play.keys import CONFIRM, Key
from tui.play.lesson import Step
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Draft, Question
from tui.play.session import Session
from tui.play.setup.new_game import NewGame
from tui.play.table_keys import HINT
from tui.players.seating import OWN_SEAT, seat_players
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

LEARNER = 0


class GuidedSession(Session):
    has_stand_ins = False

    def __init__(self, game: str) -> None:
        if (lesson := load_game_plugin(game).lesson()) is None:
            raise GameError(N_("The game {name:quoted} has no guided game."), name=game)
        players = seat_players([OWN_SEAT, "cpu:easy"])
        super().__init__(Match.new(load_game(game), players, position=lesson.position))
        self.lesson, self.done = lesson, 0
        self._script: list[str] = []
        self._guide: Question | None = None
        self._explained = -1

    @property
    def own_seats(self) -> list[Seat]:
        return [LEARNER]

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.done] if self.done < len(self.lesson.steps) else None

    def word(self, template: str) -> Line:
        def named(key: Key) -> Words:
            spoken = self.narrator.cast.in_words and key is not CONFIRM
            return say("“{words}”", words=_(key.name)) if spoken else styled(key.cap, "bold gold")

        values = {name: named(it) if isinstance(it, Key) else it for name, it in self.lesson.values.items()}
        return self.narrator.say(template, **values)

    async def advance(self) -> bool:
        if self._script:
            self.match.play(self.match.game.parse(self._script.pop(0)))
            return True
        if self._explained < self.done:
            self._explain()
        return False

    def submit(self, moves: Sequence[Move], asked: bool = True) -> None:
        step = self.step
        assert step is not None
        self.check(moves)
        if not re.fullmatch(step.answer, "; ".join(map(str, moves))):
            template = N_("A real game allows that. For now, follow the guide: {goal}")
            raise GameError(template, goal=self.word(step.goal))
        for move in moves:
            self.match.play(move)
        self._script, self.done = list(step.then), self.done + 1

    def _explain(self) -> None:
        step, count = self.step, len(self.lesson.steps) + 1
        title = say("Guide {number} of {count}", number=self.done + 1, count=count)
        label = _("Try it") if step else _("See the result")
        go_on = Choice("ok", partial(setattr, self, "_guide", None), label, commits=True)
        words = self.word(step.explanation if step else self.lesson.farewell)
        self._guide, self._explained = Question("guide", title, [words], [go_on], "ok", "good"), self.done

    def _explain_again(self) -> None:
        self._explain()
        self.display.jump()

    def instead(self) -> Draft | None:
        return self._guide

    def choices(self) -> list[Choice]:
        guide = [Choice(N_("guide"), self._explain_again, _("guide"), key=HINT)]
        return [*(guide if self.asking is not None and not self._guide else []), *super().choices()]

    def result_choices(self) -> list[Choice]:
        def set_up() -> None:
            self.go_on_to(NewGame(self.match.game.name))

        return [Choice(CONFIRM, set_up, _("Play a real game"), commits=True)]

    def status(self) -> Words:
        if self.step is None or self._script or self.shown < self.length:
            return ""
        return Line("▸ ", self.word(self.step.goal), style="bold good")
