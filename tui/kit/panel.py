"""A framed part of a screen that asks or shows one thing, with its own keys."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from engine.core.errors import GameError
from tui.kit.canvas import Canvas
from tui.kit.keys import BACK, CONFIRM, Action
from tui.kit.text import Line, Words, styled

_BUTTON_GAP = 2


def button(action: Action) -> Line:
    """Enter's button is the gold one."""
    cap = action.key.cap
    if action.why_not is not None:
        return Line(" ", cap, " ", action.words, " ", style="faint on raised")
    if action.key is CONFIRM:
        return Line(" ", cap, " ", action.words, " ", style="bold ink on gold")
    return Line(" ", styled(cap, "bold gold"), " ", action.words, " ", style="text on raised")


def button_rows(actions: Sequence[Action], width: int) -> list[list[Action]]:
    rows: list[list[Action]] = []
    room = 0
    for action in actions:
        if (size := button(action).width) > room:
            rows.append([])
            room = width
        rows[-1].append(action)
        room -= size + _BUTTON_GAP
    return rows


class Holder(Protocol):
    """The page that a panel is on."""

    def perform(self, action: Action) -> None: ...

    def live_actions(self) -> list[Action]: ...

    def notice(self, words: Words | GameError, colour: str = "bad") -> None: ...

    def open_dialog(self, panel: "Panel") -> None: ...

    def close_panel(self, panel: "Panel") -> None: ...


class Panel:
    page: Holder
    """Set when the panel is opened."""
    colour = "gold"

    def title(self) -> Words:
        return ""

    def size(self, width: int, height: int) -> tuple[int, int]:
        """The inside that it wants, given the most that there is."""
        return min(width, 56), min(height, 12)

    def draw(self, canvas: Canvas) -> None:
        """Draw the inside of the frame. This is called for every frame, so keep what is slow."""
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return [Action(BACK, self.close)]

    def typed(self, key: str, text: str | None) -> bool:
        """See a key before the actions do, with the text that it types if any. True takes it."""
        return False

    def close(self) -> None:
        self.page.close_panel(self)

    def draw_buttons(self, canvas: Canvas, actions: Sequence[Action], y: int | None = None) -> int:
        """Draw one-line buttons from `y` down, or at the bottom. Returns the y of their first row."""
        rows = button_rows(actions, canvas.width)
        top = canvas.height - len(rows) if y is None else y
        for line, row in enumerate(rows, top):
            x = 0
            for action in row:
                x = (
                    canvas.put(x, line, button(action), click=partial(self.page.perform, action))
                    + _BUTTON_GAP
                )
        return top
