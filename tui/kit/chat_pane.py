"""The latest lines of a chat, in a frame."""

from typing import TYPE_CHECKING

from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.text import wrap_all
from tui.words.i18n import _
from tui.words.wording import say

if TYPE_CHECKING:  # A game at home starts without the network's modules.
    from tui.play.online.chat import Chat

_CELLS, _ROWS = 36, 5
"""The least that a pane needs, and that it leaves to its neighbour."""


def draw_chat(canvas: Canvas, page: Page, chat: "Chat") -> None:
    inside = canvas.on_click(lambda: page.open(chat)).frame(_("Chat"))
    if rows := wrap_all(chat.lines()[-inside.height :], inside.width):
        inside.lines(0, rows[-inside.height :])
    else:
        inside.paragraph(0, say("Press {key} to say something.", key=chat.choice().key.cap), "dim")


def share_with_chat(canvas: Canvas) -> tuple[Canvas, Canvas] | None:
    """What is left of a place, and a pane below or beside that, if both have room."""
    if canvas.height >= 2 * _ROWS:
        rows = canvas.height - max(canvas.height * 2 // 5, _ROWS)
        return canvas.sub(height=rows), canvas.sub(0, rows)
    if canvas.width >= 2 * _CELLS and canvas.height >= _ROWS - 1:
        cells = canvas.width - max(canvas.width * 2 // 5, _CELLS)
        return canvas.sub(width=cells - 1), canvas.sub(cells)
    return None
