"""The page that stays open while the server runs."""

from tui.kit.buttons import keyed
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.page import Page
from tui.kit.qr import with_qr
from tui.kit.text import wrap_all
from tui.play.online.host_form import RunningServer
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import Words


class HostingPage(Page):
    draft: RunningServer

    def __init__(self, draft: RunningServer) -> None:
        super().__init__(draft)
        self.scroller = Scroller()

    def heading(self) -> Words:
        return _("Host a game")

    def status(self) -> Words:
        return self.draft.status()

    def draw(self, canvas: Canvas) -> None:
        first, *others = self.draft.paragraphs()
        width, links = min(canvas.width, 80) - 6, self.draft.hosting.links
        rows = wrap_all(first if links else self.question.lines, width)
        rows += with_qr(links[0], [line for part in others for line in part], width) if links else []
        inside = canvas.middle(width + 6, len(rows) + 4 * canvas.touch).frame(self.question.title, "gold")
        self.scroller.draw_lines(self.draw_button_bar(inside, keyed(self.question)), rows)

    def actions(self) -> list[Choice]:
        enter, stop = keyed(self.question)
        return [enter, *self.scroller.needed_actions(), stop]
