"""A bar of how much of a sum has been raised."""

from collections.abc import Sequence

from tui.kit.canvas import Canvas
from tui.kit.text import cut
from tui.prefs.settings import settings
from tui.words.line import Line, Words
from tui.words.wording import money

_LOOKS = (("good", "█"), ("info", "▒"), ("gold", "▓"))
"""Of each source: its colour, and the texture that tells it apart where there is none."""


def draw_raised(canvas: Canvas, due: int, sources: Sequence[tuple[Words, int]]) -> None:
    """The bar, with a mark at the sum that is due, and its legend. The first source is always named."""
    raised = sum(max(amount, 0) for _name, amount in sources)
    cells, scale = canvas.width - 1, min(max(due, raised), due * 1.25) or 1
    canvas.put(0, 0, "░" * canvas.width, "faint")
    mark, x, so_far = round(cells * due / scale), 0, 0
    legend: list[Line] = []
    for (name, amount), (colour, texture) in zip(sources, _LOOKS, strict=False):
        if legend and amount <= 0:
            continue
        texture = texture if canvas.sheet.colourless or settings.ascii else "█"
        so_far += amount
        end = min(round(cells * so_far / scale), cells) + 1 if so_far >= due else int(mark * so_far / due)
        x = canvas.put(x, 0, texture * (end - x), colour)
        legend.append(Line(texture.replace("█", "■"), " ", name, " ", money(amount), style=colour))
    canvas.put(mark, 0, "┃", "bold text")
    rows = [legend[:2], legend[2:]] if canvas.height > 2 else [legend]
    canvas.lines(1, [cut(Line.join("  ", row), canvas.width) for row in rows])
