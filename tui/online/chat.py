"""The dialog in which chat is read and written."""

from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.question_dialog import QuestionDialog
from tui.kit.text import wrap_all
from tui.play.online.chat import Chat
from tui.words.line import Line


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
        self.form.field(self.question["text"]).draw(canvas.sub(0, canvas.height - 1), counted=True)
