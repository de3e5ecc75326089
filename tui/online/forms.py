"""The page on which connecting, hosting and a table's terms are each filled in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tui.kit.buttons import draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.field import TextField
from tui.kit.form import Form
from tui.kit.form_page import draw_help, draw_upright_form
from tui.kit.keys import DOWN, NEXT
from tui.kit.page import Page
from tui.kit.scenery import draw_scenery
from tui.kit.text import cut
from tui.play.inputs import Text
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice, Entry
from tui.words.line import Words, styled

_FORM_WIDTH = 48
_LEAST_HEIGHT = 10
_LEAST_SCENERY = 9


class OnlineForm(Page):
    """Its last row submits it, and so does Enter on any row that has no use for Enter."""

    def __init__(self, submit: Callable[[], object]) -> None:
        super().__init__()
        self.submit = submit
        self.form = Form(self._all_rows, self.perform)

    def _all_rows(self) -> list[Entry]:
        """Upright, a button takes the last row's place."""
        last = (
            [] if self.upright else [Choice("entry", self.submit, styled(self.submit_label(), "bold gold"))]
        )
        return [*self.rows(), *last]

    def rows(self) -> Sequence[Entry]:
        raise NotImplementedError

    def submit_label(self) -> Words:
        raise NotImplementedError

    def about(self) -> Words:
        """Beside a row that has no help of its own."""
        return ""

    def focus(self, field: TextField) -> None:
        """Put the cursor on the field that needs mending."""
        for index, row in enumerate(self.form.rows()):
            if isinstance(row, Text) and row.change == field.set:
                self.form.listing.cursor = index

    def draw(self, canvas: Canvas) -> None:
        if canvas.upright:
            top = draw_buttons(
                canvas.inset(1), [Choice(CONFIRM, self.submit, self.submit_label())], self.perform
            )
            scenery, help = partial(draw_scenery, palette=self.app.palette), self.form.current.help
            draw_upright_form(
                canvas.sub(height=top), self.form, help or self.about(), scenery, _LEAST_SCENERY
            )
            return
        height = max(len(self.form.rows()) + 2, _LEAST_HEIGHT + 2)
        if (spare := canvas.height - height) >= _LEAST_SCENERY:
            sky = max(min(spare - 4, 18), _LEAST_SCENERY)
            draw_scenery(canvas.sub(height=sky), self.app.palette)
            canvas = canvas.sub(0, sky)
        body = canvas.middle(min(canvas.width - 2, 100), height)
        width = _FORM_WIDTH if body.width < 100 else _FORM_WIDTH + 10
        self.form.draw(body.sub(width=width).frame(self.heading(), "gold"))
        row = self.form.current
        draw_help(body.sub(width).frame(cut(str(row.label), 24)), row.help or self.about(), "text")

    def typed(self, key: str, text: str | None) -> bool:
        return self.form.typed(key, text)

    def actions(self) -> list[Choice]:
        own = self.form.actions()
        following = [replace(action, key=NEXT, listed=False) for action in own if action.key is DOWN]
        submit = Choice(CONFIRM, self.submit, self.submit_label())
        own = [action for action in own if action.run != self.submit]
        enter = [] if any(action.key is CONFIRM for action in own) else [submit]
        return [*enter, *own, *following, Choice(BACK, self.close)]
