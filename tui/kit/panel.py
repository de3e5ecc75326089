"""A framed part of a screen that asks or shows one thing, with its own keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from engine.core.errors import GameError
from tui.kit.canvas import TOUCH_ROWS, Canvas
from tui.kit.text import cut, pad
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice
from tui.words.line import Line, Words, styled

_BUTTON_GAP = 2
_LOOKS = {
    "main": ("gold", "bold ink", "underline ink"),
    "plain": ("raised", "text", "underline dim"),
    "closed": ("raised", "faint", "underline faint"),
    "footer": ("panel", "dim", "faint"),
}
"""Of a button for a finger: its background, its words, and its key, whose line parts it from the next."""


def button(action: Choice) -> Line:
    """Enter's button is the gold one."""
    cap = action.key.cap
    if action.why_not is not None:
        return Line(" ", cap, " ", action.words, " ", style="faint on raised")
    if action.key is CONFIRM:
        return Line(" ", cap, " ", action.words, " ", style="bold ink on gold")
    return Line(" ", styled(cap, "bold gold"), " ", action.words, " ", style="text on raised")


def button_rows(actions: Sequence[Choice], width: int, upright: bool = False) -> list[list[Choice]]:
    rows: list[list[Choice]] = []
    room = 0
    for action in actions:
        if (size := action.words.width + 1 if upright else button(action).width) > room:
            rows.append([])
            room = width - upright
        rows[-1].append(action)
        room -= size + _BUTTON_GAP
    return rows


def draw_touch_button(
    canvas: Canvas, action: Choice, perform: Callable[[Choice], object], look: str = "", note: Words = ""
) -> None:
    """Its words, and under them its key. `look` is one of `_LOOKS`, or else follows from the action."""
    look = "closed" if action.why_not is not None else look or ("main" if action.key is CONFIRM else "plain")
    background, words, cap = _LOOKS[look]
    canvas.fill(background).on_click(partial(perform, action))
    canvas.centre(0, cut(str(action.words), canvas.width), words)
    canvas.put(0, 1, pad(Line.join(" ", filter(None, [action.key.cap, note])), canvas.width, "centre"), cap)


def draw_touch_row(
    canvas: Canvas, actions: Sequence[Choice], perform: Callable[[Choice], object], look: str = ""
) -> None:
    """Buttons that share the whole width, as evenly as their words allow."""
    widths, x = [action.words.width + 1 for action in actions], 0
    for _cell in range(canvas.width + 1 - sum(widths)):
        widths[widths.index(min(widths))] += 1
    for action, width in zip(actions, widths, strict=True):
        draw_touch_button(canvas.sub(x, 0, width - 1, canvas.touch), action, perform, look)
        x += width


def draw_buttons(
    canvas: Canvas, actions: Sequence[Choice], perform: Callable[[Choice], object], y: int | None = None
) -> int:
    """From `y` down, or at the bottom. Returns the y of their first row."""
    rows = button_rows(actions, canvas.width, canvas.upright)
    top = canvas.height - len(rows) * canvas.touch if y is None else y
    canvas.sheet.buttons.update(action.key for action in actions)
    for index, row in enumerate(rows):
        if canvas.upright:
            draw_touch_row(canvas.sub(0, top + index * canvas.touch), row, perform)
            continue
        x = 0
        for action in row:
            x = canvas.put(x, top + index, button(action), click=partial(perform, action)) + _BUTTON_GAP
    return top


class PanelHost(Protocol):
    """The page that a panel is on."""

    @property
    def upright(self) -> bool: ...

    def perform(self, action: Choice) -> None: ...

    def live_actions(self) -> list[Choice]: ...

    def notice(self, words: Words | GameError, colour: str = "bad") -> None: ...

    def open_dialog(self, panel: "Panel") -> None: ...

    def close_panel(self, panel: "Panel") -> None: ...


class Panel:
    page: PanelHost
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

    def actions(self) -> list[Choice]:
        return [Choice(BACK, self.close)]

    def typed(self, key: str, text: str | None) -> bool:
        """See a key before the actions do, with the text that it types if any. True takes it."""
        return False

    def close(self) -> None:
        self.page.close_panel(self)

    def draw_buttons(self, canvas: Canvas, actions: Sequence[Choice], y: int | None = None) -> int:
        return draw_buttons(canvas, actions, self.page.perform, y)

    @property
    def touch(self) -> int:
        """As `Canvas.touch`, for working out a size."""
        return TOUCH_ROWS if self.page.upright else 1

    def button_height(self, actions: Sequence[Choice], width: int) -> int:
        return len(button_rows(actions, width, self.page.upright)) * self.touch
