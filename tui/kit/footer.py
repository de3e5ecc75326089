"""The bottom line: the keys that work now, each of them clickable."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from tui.kit.buttons import button_rows, draw_touch_row
from tui.kit.canvas import Canvas
from tui.kit.keys import LEFT, LESS, MORE, RIGHT, SCROLLING, TOGGLE
from tui.kit.text import width_of
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice
from tui.words.line import Line

_GAP = 2
_MOST_FOR_FINGERS = 5
_BY_TOUCH = (*SCROLLING, LEFT, RIGHT, LESS, MORE, TOGGLE)


def _brief(action: Choice) -> str:
    return str(action.brief or action.words)


def _width(group: Sequence[Choice]) -> int:
    return width_of(Line(*_caps(group), " ", _brief(group[0]))) + _GAP


def _caps(group: Sequence[Choice]) -> list[str]:
    caps = [action.key.cap for action in group]
    joint = "/" if any(cap[-1].isalnum() for cap in caps) else " " if any(cap[1:] for cap in caps) else ""
    return [caps[0], *(joint + cap for cap in caps[1:])]


def draw_footer(
    canvas: Canvas, actions: Sequence[Choice], all_keys: Choice, perform: Callable[[Choice], None]
) -> None:
    """Neighbours with the same words share them. The last action always shows; `all_keys` has the rest."""
    canvas.fill("panel")
    working = [action for action in actions if action.listed and action.why_not is None]
    if canvas.upright:
        _draw_for_fingers(canvas, actions, all_keys, perform)
        return
    groups = [list(group) for _, group in groupby(working, _brief)]
    if (excess := sum(map(_width, groups)) - canvas.width) > 0:
        groups.insert(-1, [all_keys])
        excess += _width([all_keys])
        while len(groups) > 2 and excess > 0:
            excess -= _width(groups.pop(-3))
    x = 1
    for group in groups:
        for action, cap in zip(group, _caps(group), strict=True):
            x = canvas.put(x, 0, cap, "bold gold", partial(perform, action))
        x = canvas.put(x, 0, f" {_brief(group[-1])}", "dim", partial(perform, group[-1])) + _GAP


def _draw_for_fingers(
    canvas: Canvas, actions: Sequence[Choice], all_keys: Choice, perform: Callable[[Choice], None]
) -> None:
    """Only what has no button yet, and is not done by touching a list."""
    by_touch = (*_BY_TOUCH, *canvas.sheet.buttons - {BACK})
    left = [
        it for it in actions if it.key not in by_touch and (it.key is not CONFIRM or it.label or it.brief)
    ]
    shown = [
        replace(action, label=_brief(action)) for action in left if action.listed and action.why_not is None
    ]

    def crowded() -> bool:
        return len(shown) > _MOST_FOR_FINGERS or len(button_rows(shown, canvas.width, upright=True)) > 1

    if crowded() or len(shown) < len(left):
        shown.insert(-1, all_keys)
    while len(shown) > 2 and crowded():
        del shown[-3]
    if shown:
        draw_touch_row(canvas.fill("ground"), shown, perform, "footer")
