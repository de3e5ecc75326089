"""Any question, in a dialog: its lines, and then buttons, a field or rows, as its entries need."""

from dataclasses import replace

from tui.kit.buttons import keyed
from tui.kit.form import Form
from tui.kit.listing import Scroller
from tui.kit.panel import Panel
from tui.kit.stack import Stack
from tui.kit.text import width_of
from tui.play.inputs import Text
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice, Draft, Entry
from tui.words.i18n import _


class QuestionDialog(Panel):
    narrowest = 28

    def __init__(self, draft: Draft) -> None:
        self.draft, self.scroller = draft, Scroller()
        self.form = Form(self.rows, lambda choice: self.page.perform(choice))
        self._placed = False

    @property
    def _field(self) -> Text | None:
        """The input of a question that asks for nothing but a line of text."""
        inputs = self.question.inputs
        return inputs[0] if len(inputs) == 1 and isinstance(inputs[0], Text) and self._has_buttons else None

    @property
    def _has_buttons(self) -> bool:
        question = self.question
        plain = all(isinstance(it, Text) and not it.label for it in question.inputs)
        lines = question.lines or question.inputs or not question.entries
        return bool(plain and lines and all(it.key or it.id == question.obvious for it in question.choices))

    def rows(self) -> list[Entry]:
        return [] if self._has_buttons and not self._field else [*self.question.entries]

    def buttons(self) -> list[Choice]:
        if not self._has_buttons:
            return []
        return keyed(self.question) or [Choice(CONFIRM, self.close, _("OK"))]

    def size(self, width: int, height: int) -> tuple[int, int]:
        if not (self._has_buttons or self.question.lines):
            rows = self.form.rows()
            labels = max(width_of(it.words if isinstance(it, Choice) else it.label) for it in rows)
            values = max(width_of(it.note) if isinstance(it, Choice) else 20 for it in rows)
            width = min(width, max(labels + values + 6, width_of(self.title()) + 4, self.narrowest))
        return super().size(width, height)

    def parts(self, stack: Stack) -> None:
        lines, field = self.question.lines, self._field
        stack.text(*lines, scroller=None if field else self.scroller)
        if field:
            stack.targets(lambda canvas: self.form.field(field).draw(canvas.sub(height=1)))
        stack.gap(bool(lines))
        if self._has_buttons:
            stack.buttons(self.buttons())
        else:
            self._place_cursor()
            count = len(self.form.rows())
            stack.targets(self.form.draw, count, min(count, 3))

    def _place_cursor(self) -> None:
        if not self._placed and not self.question.inputs:
            self.form.focus(self.question.obvious)
        self._placed = True

    def typed(self, key: str, text: str | None) -> bool:
        self._place_cursor()
        return bool(self.rows()) and self.form.typed(key, text)

    def actions(self) -> list[Choice]:
        question = self.question
        if self._has_buttons:
            return [*self.buttons(), *self.scroller.needed_actions(), Choice(BACK, self.close)]
        row = self.form.current
        enter = None if isinstance(row, Choice) else row.then or question.obvious
        return [
            *([replace(question[enter], key=CONFIRM)] if enter else []),
            *self.form.actions(),
            *(replace(it, listed=False) for it in question.choices if it.key and it.key is not BACK),
            Choice(BACK, self.close),
        ]
