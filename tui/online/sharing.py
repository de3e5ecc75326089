"""An invitation or a personal code, with its QR code and a way to copy it."""

from tui.kit.page import Page
from tui.kit.qr import with_qr
from tui.kit.question_dialog import QuestionDialog
from tui.kit.stack import Stack
from tui.play.keys import Key
from tui.play.online.sharing import Invitation
from tui.play.questions import Choice, Notice
from tui.words.i18n import N_
from tui.words.wording import say

COPY = Key("online.copy", "c", N_("Copy"))


class CodeDialog(QuestionDialog):
    draft: Invitation
    page: Page

    def size(self, width: int, height: int) -> tuple[int, int]:
        self.widest = 88 if self.draft.code else 64
        return super().size(width, height)

    def parts(self, stack: Stack) -> None:
        lines, link = self.question.lines, self.draft.web_link
        stack.text(*(with_qr(link, lines, stack.width - 2) if link else lines), scroller=self.scroller)
        stack.gap()
        stack.buttons(self.buttons())

    def buttons(self) -> list[Choice]:
        first, *others = super().buttons()
        return [first, *([Choice(COPY, self._copy)] if self.draft.code else []), *others]

    def _copy(self) -> Notice:
        self.page.app.copy_to_clipboard(text := self.draft.ways()[0][1])
        return Notice(say("Sent to the clipboard: {text}", text=text), "good")
