"""Choices as buttons: on one line for a keyboard, and on two for a finger."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, RIGHT
from tui.kit.text import cut, flow, pad, width_of
from tui.play.keys import CONFIRM
from tui.play.questions import Choice, Question
from tui.words.line import Line, Words, styled

_BUTTON_GAP = 2
_LOOKS = {
    "main": ("gold", "bold ink", "underline ink"),
    "plain": ("raised", "text", "underline dim"),
    "closed": ("raised", "faint", "underline faint"),
    "footer": ("panel", "dim", "faint"),
}
"""Of a button for a finger: its background, its words, and its key, whose line parts it from the next."""


def keyed(question: Question, *ids: str) -> list[Choice]:
    """The choices as buttons: the obvious one first, on Enter, and then all that have a key, or these."""
    obvious = [replace(it, key=CONFIRM) for it in question.choices if it.id == question.obvious]
    others = [question[id] for id in ids if id in question] if ids else question.choices
    return [*obvious, *(it for it in others if it.key and it.id != question.obvious)]


def own_keys(question: Question) -> list[Choice]:
    """What `keyed` leaves out: the obvious choice also answers to its own key."""
    obvious = [it for it in question.choices if it.id == question.obvious]
    return [replace(it, listed=False) for it in obvious if it.key and it.key is not CONFIRM]


def sideways(step: Callable[[int], object], brief: Words) -> list[Choice]:
    """Left steps by -1, and right by 1."""
    return [Choice(key, partial(step, way), brief=brief) for key, way in ((LEFT, -1), (RIGHT, 1))]


def button(action: Choice) -> Line:
    """Enter's button is the gold one."""
    cap = action.key.cap
    if action.why_not is not None:
        return Line(" ", cap, " ", action.words, " ", style="faint on raised")
    if action.key is CONFIRM:
        return Line(" ", cap, " ", action.words, " ", style="bold ink on gold")
    return Line(" ", styled(cap, "bold gold"), " ", action.words, " ", style="text on raised")


def button_rows(actions: Sequence[Choice], width: int, upright: bool = False) -> list[list[Choice]]:
    if upright:
        return flow(actions, lambda it: width_of(it.words) + 1, width - 1, _BUTTON_GAP)
    return flow(actions, lambda it: width_of(button(it)), width, _BUTTON_GAP)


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
    widths, x = [width_of(action.words) + 1 for action in actions], 0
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
