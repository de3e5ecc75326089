"""A puzzle at the real table."""

from engine.coach.puzzles import Verdict
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.text import wrap
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.puzzles.session import PuzzleSession, Queue
from tui.table.page import Table
from tui.table.view import TablePanel
from tui.words.i18n import N_, _
from tui.words.line import Line, Words

ANSWER = Key("table.answer", "i", N_("Show the answer"))
SKIP = Key("table.next-puzzle", "x", N_("Skip"))


class VerdictPanel(TablePanel):
    grows = True

    def __init__(self, table: "PuzzleTable", verdict: Verdict) -> None:
        super().__init__(table)
        self.session, self.verdict, self.go_on = table.session, verdict, table.go_on
        self.colour = "good" if verdict.right else "gold"
        self.scroller = Scroller()

    def title(self) -> Words:
        return self.session.headline(self.verdict)

    def _lines(self, width: int) -> list[Line]:
        return [row for line in self.session.explanation(self.verdict) for row in wrap(line, width - 2)]

    def size(self, width: int, height: int) -> tuple[int, int]:
        return width, min(len(self._lines(width)) + self.button_height(self.buttons(), width), height)

    def buttons(self) -> list[Choice]:
        session = self.session
        if session.finished:
            return [Choice(CONFIRM, self.go_on, _("Next") if session.later else _("Done"), commits=True)]
        return [
            Choice(CONFIRM, session.try_again, _("Try again"), commits=True),
            Choice(ANSWER, session.reveal),
        ]

    def draw(self, canvas: Canvas) -> None:
        top = self.draw_buttons(canvas, self.buttons())
        self.scroller.draw_lines(canvas.sub(height=top), self._lines(canvas.width))

    def actions(self) -> list[Choice]:
        scrolling = self.scroller.actions() if self.scroller.count > self.scroller.height else []
        return [*self.buttons(), *scrolling]


class PuzzleTable(Table):
    session: PuzzleSession

    def __init__(self, queue: Queue) -> None:
        super().__init__(PuzzleSession(queue))
        self.session.uses_files = False
        self._verdict: VerdictPanel | None = None

    def opened(self) -> None:
        super().opened()
        self.notice(self.session.task(), "info")

    def own_panel(self) -> TablePanel | None:
        if (verdict := self.session.verdict) is None:
            return None
        if self._verdict is None or self._verdict.verdict is not verdict:
            self._verdict = VerdictPanel(self, verdict)
        return self._verdict

    def own_actions(self) -> list[Choice]:
        session = self.session
        unsolved = [
            Choice(ANSWER, session.reveal, brief=_("answer")),
            Choice(SKIP, self.go_on, brief=_("skip")),
        ]
        leave = [] if self.panels else [Choice(BACK, self.close)]
        return [*([] if session.finished else unsolved), *leave]

    def actions(self) -> list[Choice]:
        """The answer comes straight after the panel's keys, so that the footer has room for it."""
        first = {ANSWER, SKIP, *(action.key for action in self.panel.actions())} - {BACK}
        return sorted(super().actions(), key=lambda action: action.key not in first)

    def go_on(self) -> None:
        if self.session.later:
            self.app.open_page(PuzzleTable(self.session.later), instead_of=self)
        else:
            self.close()
