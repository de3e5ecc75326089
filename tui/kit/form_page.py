"""A page that is one question as a form, with the help for the row at the cursor, and a preview."""

from collections.abc import Callable, Sequence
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
_FORM_WIDTH = 48
_HELP_ROWS = 3
PREVIEW_ROWS = 14
_LEAST_FORM_ROWS = 16


def draw_help(canvas: Canvas, words: Words, style: str = "dim") -> None:
    """A paragraph that may hold a long path, and is cut if it must be."""
    lines = wrap(words, canvas.width)
    if len(lines) > canvas.height > 0:
        lines[canvas.height - 1] = cut(f"{lines[canvas.height - 1]}{'…' * canvas.width}", canvas.width)
    canvas.lines(0, lines[: canvas.height], style)


def draw_upright_form(
    canvas: Canvas, form: Form, help: Words, draw_top: Callable[[Canvas], object], top_rows: int
) -> None:
    """The form at the bottom, and its help. Above them is a picture, if that leaves the form room enough."""
    wanted, room = len(form.rows()) * canvas.touch, canvas.height - _HELP_ROWS - 2
    top = max(room - wanted, top_rows if room - top_rows >= _LEAST_FORM_ROWS else 0)
    if top >= top_rows:
        draw_top(canvas.sub(height=top))
    draw_help(canvas.sub(0, top, height=_HELP_ROWS + 1).inset(1), help, "text")
    form.draw(canvas.sub(0, top + _HELP_ROWS + 1).drawer("", "gold"))


class FormPage(Page):
    """Lays out a draft's entries as rows."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft, self.form = draft, Form(self.rows, self.perform)

    def heading(self) -> Words:
        return self.question.title

    def rows(self) -> Sequence[Entry]:
        return self.question.entries

    def help(self) -> Words:
        return self.form.current.help

    def draw_preview(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        if canvas.upright:
            draw_upright_form(canvas, self.form, self.help(), self.draw_preview, PREVIEW_ROWS)
            return
        body = canvas.middle(min(canvas.width - 2, WIDEST), min(canvas.height, TALLEST))
        upper = body.sub(height=body.height - _HELP_ROWS - 1)
        self.form.draw(upper.sub(width=_FORM_WIDTH).frame(self.heading(), "gold").inset(0, 1))
        self.draw_preview(upper.sub(_FORM_WIDTH + 1).frame(_("Preview")))
        draw_help(body.sub(0, upper.height).inset(2), self.help(), "text")

    def typed(self, key: str, text: str | None) -> bool:
        return self.form.typed(key, text)

    def actions(self) -> list[Choice]:
        row = self.form.current
        turn = [Choice(CONFIRM, partial(row.turn, 1), listed=False)] if isinstance(row, PickOne) else []
        return [*self.form.actions(), *turn, Choice(BACK, self.close)]
