"""A guided first game: the real table, a set position, scripted luck and an opponent who plays along."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from engine import GameError, Move, Seat, load_game
from engine.match import Match
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.page import Page
from tui.kit.text import wrap
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice
from tui.play.session import Session
from tui.players.seating import OWN_SEAT, seat_players
from tui.table.home import HINT
from tui.table.page import Table
from tui.table.plugin import load_plugin
from tui.table.view import TablePanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

LEARNER = 0


class Step(NamedTuple):
    explanation: str
    goal: str
    """Short enough for the top bar."""
    answer: str
    """A pattern for the learner's decision: its moves in notation, with "; " between."""
    then: Sequence[str] = ()
    """The moves of chance and of the opponent that follow."""


class Lesson(NamedTuple):
    position: dict[str, Any]
    steps: Sequence[Step]
    farewell: str
    values: Mapping[str, Any]
    """What the texts' placeholders stand for. A `Key` reads as the key that it is bound to."""


class GuidePanel(TablePanel):
    colour = "good"

    def __init__(self, table: "GuidedTable") -> None:
        super().__init__(table)
        self.session, self.scroller = table.session, Scroller()

    def title(self) -> Words:
        count = len(self.session.lesson.steps)
        return say("Guide {number} of {count}", number=self.session.done + 1, count=count + 1)

    def _lines(self, width: int) -> list[Line]:
        step = self.session.step
        return wrap(self.session.word(step.explanation if step else self.session.lesson.farewell), width - 2)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, min(len(self._lines(width)) + self.touch, height)

    def draw(self, canvas: Canvas) -> None:
        top = self.draw_buttons(canvas, self.actions()[:1])
        self.scroller.draw_lines(canvas.sub(height=top), self._lines(canvas.width))

    def actions(self) -> list[Choice]:
        scrolling = self.scroller.actions() if self.scroller.count > self.scroller.height else []
        label = _("Try it") if self.session.step else _("See the result")
        return [Choice(CONFIRM, self.session.dismiss, label, commits=True), *scrolling]


class GuidedSession(Session):
    has_stand_ins = False

    def __init__(self, game: str, lesson: Lesson) -> None:
        players = seat_players([OWN_SEAT, "cpu:easy"])
        super().__init__(Match.new(load_game(game), players, position=lesson.position))
        self.lesson, self.done = lesson, 0
        self._script: list[str] = []
        self.explaining = False
        self._explained = -1

    @property
    def own_seats(self) -> list[Seat]:
        return [LEARNER]

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.done] if self.done < len(self.lesson.steps) else None

    def word(self, template: str) -> Line:
        values = {
            name: styled(value.cap, "bold gold") if isinstance(value, Key) else value
            for name, value in self.lesson.values.items()
        }
        return self.narrator.say(template, **values)

    async def advance(self) -> bool:
        if self._script:
            self.match.play(self.match.game.parse(self._script.pop(0)))
            return True
        if self._explained < self.done:
            self._explained, self.explaining = self.done, True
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

    def dismiss(self) -> None:
        self.explaining = False

    def status(self) -> Words:
        if self.step is None or self._script or self.shown < self.length:
            return ""
        return Line("▸ ", self.word(self.step.goal), style="bold good")


class GuidedTable(Table):
    session: GuidedSession

    def __init__(self, game: str, set_up: Callable[[str], Page]) -> None:
        lesson = load_plugin(game).lesson()
        if lesson is None:
            raise GameError(N_("The game {name:quoted} has no guided game."), name=game)
        super().__init__(GuidedSession(game, lesson))
        self._set_up = set_up
        self._guide: tuple[int, GuidePanel] | None = None

    def own_panel(self) -> TablePanel | None:
        if not self.session.explaining:
            return None
        if not self._guide or self._guide[0] != self.session.done:
            self._guide = self.session.done, GuidePanel(self)
        return self._guide[1]

    def own_actions(self) -> list[Choice]:
        waiting = self.acting is not None and not self.session.explaining
        return [Choice(HINT, self._explain, _("guide"))] if waiting else []

    def _explain(self) -> None:
        self.panels.clear()
        self.session.explaining = True

    def result_actions(self) -> list[Choice]:
        return [Choice(CONFIRM, self._play_for_real, _("Play a real game"), commits=True)]

    def _play_for_real(self) -> None:
        self.app.open_page(self._set_up(self.match.game.name), instead_of=self)
