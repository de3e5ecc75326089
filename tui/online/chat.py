"""Chat: its latest lines in a frame, and the dialog in which one is written."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.core.errors import GameError
from engine.online.wire.requests import Say
from tui.kit.canvas import Canvas
from tui.kit.listing import Scroller
from tui.kit.panel import Panel
from tui.kit.text import wrap
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.online.presence import chat_line
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

if TYPE_CHECKING:
    from tui.online.link import Link

CHAT = Key("online.chat", "/", N_("Chat"))


def draw_chat(canvas: Canvas, link: "Link", open_chat: Callable[[], object]) -> None:
    inside = canvas.on_click(open_chat).frame(_("Chat"))
    latest = [*link.client.chat][-inside.height :]
    rows = [row for line in latest for row in wrap(chat_line(line, link.players), inside.width)]
    if rows:
        inside.lines(0, rows[-inside.height :])
    else:
        inside.paragraph(0, say("Press {key} to say something.", key=CHAT.cap), "dim")


class ChatDialog(Panel):
    """It stays open until Esc, or the letters of a second line would be moves."""

    def __init__(self, link: "Link") -> None:
        self.link, self.field, self.scroller = link, link.draft, Scroller()
        self._rows: tuple[object, list[Line]] = (None, [])

    def title(self) -> Words:
        view = self.link.client.table
        return _("Chat among the spectators") if view and view.playing and view.seat is None else _("Chat")

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 56)
        return width, min(max(len(self._wrapped(width)), 1) + 2, height // 2)

    def _wrapped(self, width: int) -> list[Line]:
        chat, players = self.link.client.chat, self.link.players
        if self._rows[0] != (key := (width, chat[-1].number if chat else None)):
            self._rows = key, [row for line in chat for row in wrap(chat_line(line, players), width - 2)]
            self.scroller.top = len(self._rows[1])
        return self._rows[1]

    def draw(self, canvas: Canvas) -> None:
        rows = self._wrapped(canvas.width) or [styled(_("Nobody has said anything yet."), "dim")]
        self.scroller.draw_lines(canvas.sub(height=canvas.height - 2), rows)
        self.field.draw(canvas.sub(0, canvas.height - 1))

    def typed(self, key: str, text: str | None) -> bool:
        return self.field.typed(key, text)

    def actions(self) -> list[Choice]:
        scrolling = self.scroller.actions() if self.scroller.count > self.scroller.height else []
        return [Choice(CONFIRM, self._send, _("send")), *scrolling, Choice(BACK, self.close)]

    def _send(self) -> None:
        if text := self.field.text.strip():
            self.link.send(Say(text=text), partial(self._answered, text))
        self.field.set("")

    def _answered(self, text: str, refusal: GameError | None) -> None:
        if refusal and not self.field.text:
            self.field.set(text)
