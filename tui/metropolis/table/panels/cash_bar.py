"""A bar of how much of a sum has been raised."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.kit.canvas import Canvas
from tui.kit.text import cut
from tui.prefs.settings import settings
from tui.words.line import Line, Words, styled
from tui.words.wording import money


class CashSource(NamedTuple):
    name: Words
    amount: int
    colour: str
    texture: str
    """What tells it apart where there is no colour."""


def draw_raised(canvas: Canvas, y: int, due: int, sources: Sequence[CashSource]) -> int:
    """The bar, with a mark at the sum that is due, and its legend. Returns the y after them."""
    sources = [source for index, source in enumerate(sources) if source.amount > 0 or not index]
    if not (canvas.sheet.colourless or settings.ascii):
        sources = [source._replace(texture="█") for source in sources]
    raised = sum(source.amount for source in sources)
    cells, scale = canvas.width - 1, min(max(due, raised), due * 1.25) or 1
    canvas.put(0, y, "░" * canvas.width, "faint")
    mark, x, so_far = round(cells * due / scale), 0, 0
    for source in sources:
        so_far += source.amount
        end = min(round(cells * so_far / scale), cells) + 1 if so_far >= due else int(mark * so_far / due)
        x = canvas.put(x, y, source.texture * (end - x), source.colour)
    canvas.put(mark, y, "┃", "bold text")
    legend = [
        styled(Line(each.texture.replace("█", "■"), " ", each.name, " ", money(each.amount)), each.colour)
        for each in sources
    ]
    if canvas.upright and legend[2:]:
        return canvas.lines(y + 1, [Line.join("  ", legend[:2]), *legend[2:]])
    canvas.put(0, y + 1, cut(Line.join("  ", legend), canvas.width))
    return y + 2
