"""The one Textual widget. It shows a sheet through the Line API, and repaints only the rows that changed."""

from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.canvas import Sheet
from tui.kit.palette import Palette


def row_segments(sheet: Sheet, y: int, palette: Palette) -> list[Segment]:
    chars, inks, backgrounds = sheet.row(y)
    segments, x = [], 0
    for (ink, background), run in groupby(zip(inks, backgrounds, strict=True)):
        end = x + len(list(run))
        segments.append(Segment("".join(chars[x:end]), palette.style(ink, background)))
        x = end
    return segments


class SheetWidget(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "SheetWidget { width: 1fr; height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet(0, 0)
        self.palette = Palette()

    def show(self, sheet: Sheet, palette: Palette) -> None:
        old, same_look = self.sheet, palette == self.palette
        self.sheet, self.palette = sheet, palette
        if not same_look or (old.width, old.height) != (sheet.width, sheet.height):
            self.refresh()
        elif changed := [y for y in range(sheet.height) if sheet.row(y) != old.row(y)]:
            self.refresh(*[Region(0, y, sheet.width, 1) for y in changed])

    def render_line(self, y: int) -> Strip:
        if y >= self.sheet.height or self.sheet.width != self.size.width:
            return Strip.blank(self.size.width, self.rich_style)
        return Strip(row_segments(self.sheet, y, self.palette), self.sheet.width)
