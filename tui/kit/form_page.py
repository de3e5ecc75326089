"""A page that is one question as a form, with the help for the row at the cursor, and a preview."""

from collections.abc import Sequence
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.form import Form
from tui.kit.page import Page
from tui.kit.text import cut, wrap
from tui.play.inputs import PickOne
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice, Draft, Entry
from tui.words.i18n import _
from tui.words.line import Words

WIDEST = 110
TALLEST = 30
_HELP_ROWS = 3
_LEAST_FORM_ROWS = 16


def draw_help(canvas: Canvas, words: Words, style: str = "dim") -> None:
    """A paragraph that may hold a long path, and is cut if it must be."""
    lines = wrap(words, canvas.width)
    if len(lines) > canvas.height > 0:
        lines[canvas.height - 1] = cut(f"{lines[canvas.height - 1]}{'…' * canvas.width}", canvas.width)
    canvas.lines(0, lines[: canvas.height], style)


class FormPage(Page):
    """Lays out a draft's entries as rows."""

    form_width = 48
    preview_rows = 14
    """The least that the preview needs above the form, upright."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.form = Form(self.rows, self.perform)

    def rows(self) -> Sequence[Entry]:
        return self.question.entries

    def submit_button(self) -> Choice | None:
        """It is under the form, upright."""
        return None

    def help(self) -> Words:
        return self.form.current.help

    def draw_preview(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        (self._draw_upright if canvas.upright else self.draw_wide)(canvas)

    def _draw_upright(self, canvas: Canvas) -> None:
        """The form at the bottom, and its help. Above them is the preview, if that leaves the form room."""
        if submit := self.submit_button():
            canvas = self.draw_button_bar(canvas, [submit])
        wanted, room = len(self.form.rows()) * canvas.touch, canvas.height - _HELP_ROWS - 2
        top = max(room - wanted, self.preview_rows if room - self.preview_rows >= _LEAST_FORM_ROWS else 0)
        if top >= self.preview_rows:
            self.draw_preview(canvas.sub(height=top))
        draw_help(canvas.sub(0, top, height=_HELP_ROWS + 1).inset(1), self.help(), "text")
        self.form.draw(canvas.sub(0, top + _HELP_ROWS + 1).drawer("", "gold"))

    def draw_wide(self, canvas: Canvas) -> None:
        body = canvas.middle(min(canvas.width - 2, WIDEST), min(canvas.height, TALLEST))
        upper = body.sub(height=body.height - _HELP_ROWS - 1)
        self.form.draw(upper.sub(width=self.form_width).frame(self.heading(), "gold").inset(0, 1))
        self.draw_preview(upper.sub(self.form_width + 1).frame(_("Preview")))
        draw_help(body.sub(0, upper.height).inset(2), self.help(), "text")

    def typed(self, key: str, text: str | None) -> bool:
        return self.form.typed(key, text)

    def actions(self) -> list[Choice]:
        row = self.form.current
        turn = [Choice(CONFIRM, partial(row.turn, 1), listed=False)] if isinstance(row, PickOne) else []
        return [*self.form.actions(), *turn, Choice(BACK, self.close)]
