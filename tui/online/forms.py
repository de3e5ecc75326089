"""The page on which connecting, hosting and a table's terms are each filled in."""

from dataclasses import replace

from engine.core.errors import GameError
from tui.kit.buttons import keyed
from tui.kit.canvas import Canvas
from tui.kit.form_page import FormPage, draw_help
from tui.kit.keys import DOWN, NEXT
from tui.kit.scenery import draw_scenery
from tui.kit.text import cut
from tui.play.keys import BACK, CONFIRM
from tui.play.online.form import FormDraft
from tui.play.online.lobby import Lobby
from tui.play.questions import Choice, Draft, Entry
from tui.words.i18n import N_
from tui.words.line import Words, styled

_FORM_WIDTH = 48
_LEAST_HEIGHT = 10


class OnlineForm(FormPage):
    """Its last row submits it, and so does Enter on any row that has no use for Enter."""

    draft: FormDraft
    preview_rows = 9

    def rows(self) -> list[Entry]:
        """Upright, a button takes the last row's place."""
        *rows, _submit = self.question.entries
        submit = self.question["submit"]
        return rows if self.upright else [*rows, replace(submit, label=styled(submit.label, "bold gold"))]

    def help(self) -> Words:
        return super().help() or self.question.lines[0]

    def status(self) -> Words:
        return self.draft.status()

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        """A game's menu leads here too, and a window shows one lobby."""
        if isinstance(draft, Lobby) and any(isinstance(page.draft, Lobby) for page in self.app.pages):
            draft.client.hang_up()
            raise GameError(N_("You are online already. Leave the table to get back to the lobby."))
        super().open(draft, instead_of)

    def draw(self, canvas: Canvas) -> None:
        self.form.focus(self.draft.wrong)
        self.draft.wrong = None
        super().draw(canvas)

    def submit_button(self) -> Choice:
        return keyed(self.question)[0]

    def draw_preview(self, canvas: Canvas) -> None:
        draw_scenery(canvas, self.app.palette)

    def draw_wide(self, canvas: Canvas) -> None:
        height = max(len(self.form.rows()) + 2, _LEAST_HEIGHT + 2)
        if (spare := canvas.height - height) >= self.preview_rows:
            sky = max(min(spare - 4, 18), self.preview_rows)
            self.draw_preview(canvas.sub(height=sky))
            canvas = canvas.sub(0, sky)
        body = canvas.middle(min(canvas.width - 2, 100), height)
        width = _FORM_WIDTH if body.width < 100 else _FORM_WIDTH + 10
        self.form.draw(body.sub(width=width).frame(self.heading(), "gold"))
        row = self.form.current
        draw_help(body.sub(width).frame(cut(str(row.label), 24)), self.help(), "text")

    def actions(self) -> list[Choice]:
        own = [action for action in self.form.actions() if action.run != self.draft.submit_once]
        following = [replace(action, key=NEXT, listed=False) for action in own if action.key is DOWN]
        enter = [] if any(action.key is CONFIRM for action in own) else keyed(self.question)[:1]
        return [*enter, *own, *following, Choice(BACK, self.close)]
