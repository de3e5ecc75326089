"""Finds the words that a frame loses: those that are cut, have no room, or are left out."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from tui.kit.canvas import Canvas
from tui.kit.stack import Stack
from tui.kit.text import short_names, width_of

SIZES = [(44, 32), (80, 24), (120, 40)]
LONG_NAMES = [
    "Maximilian Alexander",
    "寿限無寿限無五劫の擦り切れ海砂利水魚の水",
    "Wolfeschlegelsteinha",
    "Bartholomew Fitzroys",
    "Christopher Robinson",
    "Evangeline Montmorcy",
]
"""Of 20 characters each."""


def _bare(words):
    return "".join(str(short_names(words)).split())


@contextmanager
def _watching(drawn, wanted):
    put, text = Canvas.put, Stack.text

    def watched_put(canvas, x, y, words, *args, **more):
        if 0 <= y < canvas.height and width_of(words) <= canvas.width - max(x, 0):
            drawn.append(short_names(words))
        return put(canvas, x, y, words, *args, **more)

    def watched_text(stack, *lines, **more):
        wanted.extend([] if more.get("scroller") else lines)
        return text(stack, *lines, **more)

    with ExitStack() as patches:
        patches.enter_context(patch.object(Canvas, "put", watched_put))
        patches.enter_context(patch.object(Stack, "text", watched_text))
        yield


def lost_words(user, sentences=(), names=LONG_NAMES):
    """What the next frame loses of its panel, banner and top bar. The `sentences` must also be there whole.

    A player's name may be shortened, and a label may end in an ellipsis of its own.
    """
    table, drawn, wanted = user.page, [], []

    def watched(draw):
        def drawing(*args, **more):
            with _watching(drawn, wanted):
                return draw(*args, **more)

        return drawing

    with ExitStack() as patches:
        for part in ("draw_panel", "draw_banner", "draw_top_bar"):
            if hasattr(table, part):
                patches.enter_context(patch.object(table, part, watched(getattr(table, part))))
        sheet = user.sheet
    own = [str(choice.words) for choice in table.live_actions() if str(choice.words).endswith("…")]
    own += [f"{name[:length]}…" for name in names for length in range(len(name), 1, -1)]
    lost = list(sheet.overflow)
    for line in drawn:
        rest = str(line)
        for allowed in own:
            rest = rest.replace(allowed, "")
        lost += [str(line)] * ("…" in rest)
    shown = "".join(map(_bare, drawn))
    lost += [str(it) for it in (*wanted, *sentences) if _bare(it) not in shown]
    return list(dict.fromkeys(lost))
