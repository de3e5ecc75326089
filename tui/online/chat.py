"""Chat: its latest lines in a frame, and the dialog in which one is written."""

from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.question_dialog import QuestionDialog
from tui.kit.text import wrap_all
from tui.play.online.chat import CHAT, Chat
from tui.words.i18n import _
from tui.words.line import Line
from tui.words.wording import say


def draw_chat(canvas: Canvas, page: Page, chat: Chat) -> None:
    inside = canvas.on_click(lambda: page.open(chat)).frame(_("Chat"))
    if rows := wrap_all(chat.lines()[-inside.height :], inside.width):
        inside.lines(0, rows[-inside.height :])
    else:
        inside.paragraph(0, say("Press {key} to say something.", key=CHAT.cap), "dim")


class ChatDialog(QuestionDialog):
    page: Page

    def __init__(self, draft: Chat) -> None:
        super().__init__(draft)
        self._rows: tuple[object, list[Line]] = (None, [])
        draft.in_view = lambda: self in self.page.dialogs

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 56)
        return width, min(len(self._wrapped(width)) + 2, height // 2)

    def _wrapped(self, width: int) -> list[Line]:
        if self._rows[0] != (key := (width, self.question.lines)):
            self._rows = key, wrap_all(self.question.lines, width - 2)
            self.scroller.top = len(self._rows[1])
        return self._rows[1]

    def draw(self, canvas: Canvas) -> None:
        self.scroller.draw_lines(canvas.sub(height=canvas.height - 2), self._wrapped(canvas.width))
        self.form.field(self.question["text"]).draw(canvas.sub(0, canvas.height - 1))
