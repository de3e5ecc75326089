"""A debt: the bar of what has been raised, the helpers' answers, and the last step."""

from collections.abc import Sequence
from functools import cached_property

from tui.kit.canvas import Canvas
from tui.kit.keys import TOGGLE
from tui.kit.listing import Listing, Scroller
from tui.kit.stack import Stack
from tui.kit.text import pad, short_names
from tui.metropolis.play.debts import DebtStanding
from tui.metropolis.table.panels.base import BoardView, MetropolisPanel, first_fitting, rows_for
from tui.metropolis.table.panels.cash_bar import draw_raised
from tui.play.inputs import PickMany
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Words
from tui.words.wording import signed_money


class BankruptcyPanel(MetropolisPanel):
    draft: DebtStanding
    large = True
    widest = 72
    colour = "bad"
    help_topic = "debt"

    @cached_property
    def scroller(self) -> Scroller:
        return Scroller()

    def parts(self, stack: Stack) -> None:
        stack.text(*self.lines(), scroller=self.scroller, least=2)
        stack.gap()
        stack.buttons(self.buttons())

    def actions(self) -> list[Choice]:
        return [*super().actions(), *self.scroller.needed_actions()]


class DebtPanel(BankruptcyPanel):
    @cached_property
    def listing(self) -> Listing:
        return Listing(min(map(self.draft.game.helpers.index, self.draft.chosen), default=0))

    @property
    def _pledges(self) -> PickMany | None:
        """Only the debtor picks among them."""
        return next((it for it in self.question.inputs if isinstance(it, PickMany)), None)

    def lines(self) -> Sequence[Words]:
        return [*self.draft.advice(), *self.speech()]

    def size(self, width: int, height: int) -> tuple[int, int]:
        """It keeps its height while the answers come in."""
        width, rows = super().size(width, height)
        return width, max(rows, min(len(self.game.helpers) + 14, height))

    def parts(self, stack: Stack) -> None:
        draft = self.draft
        stack.text(draft.owed(), style="bold", least=2)
        stack.gap()
        stack.block(lambda canvas: draw_raised(canvas, draft.debt.amount, draft.raised()), rows_for(stack, 2))
        stack.gap()
        if draft.answers:
            stack.block(self._draw_heading, 1)
            stack.targets(self._draw_answers, len(draft.answers))
            stack.gap()
        super().parts(stack)

    def _draw_heading(self, canvas: Canvas) -> None:
        canvas.put(0, 0, _("Answers"), "bold")
        if self.draft.debt.pledges:
            canvas.right(0, _("net of mortgages"), "dim")

    def _draw_answers(self, canvas: Canvas) -> None:
        if self._pledges:
            self.listing.draw(canvas, len(self.draft.answers), self._draw_answer, self._toggle)
        else:
            for index, row in self.listing.rows(canvas, len(self.draft.answers), canvas.touch):
                self._draw_answer(row, index)

    def _draw_answer(self, row: Canvas, index: int) -> None:
        """A deed that is given up can no longer be mortgaged, so a pledge helps by less than its cash."""
        answer = self.draft.answers[index]
        if self._pledges:
            box = "[x]" if answer.seat in self._pledges.value else "[ ]" if answer.pledge else "   "
            row = row.sub(row.put(0, 0, box, "bold gold") + 1)
        end = row.right(0, signed_money(answer.relief)) - 1 if answer.pledge else row.width
        x = row.put(0, 0, pad(short_names(self.cast.label(answer.seat), 10), 13))
        rest = row.sub(0, 1) if row.height > 1 else row.sub(x, width=end - x)
        forms = [self.draft.answer_words(answer, brief) for brief in (False, True)]
        rest.lines(0, first_fitting(forms, rest.width))

    def _toggle(self) -> None:
        self.question["pledges"].toggle(self.draft.answers[self.listing.cursor].seat)

    def buttons(self) -> list[Choice]:
        """A closed appeal has no button, but its key says why."""
        return [it for it in super().buttons() if it.listed]

    def actions(self) -> list[Choice]:
        closed = [it for it in self.question.choices if not it.listed]
        choosing = [Choice(TOGGLE, self._toggle, brief=_("pick")), *self.listing.actions()]
        enter, others = (found := super().actions())[:1], found[1:]
        return [*enter, *(choosing if self._pledges else []), *others, *closed]


class WatchDebtPanel(DebtPanel):
    def __init__(self, view: BoardView) -> None:
        super().__init__(view, DebtStanding(view.asker, view.game.turn, view.game))

    def lines(self) -> Sequence[Words]:
        return self.speech() or self.draft.advice()


class HelperPanel(DebtPanel):
    colour = "gold"
    help_topic = "rescue"
