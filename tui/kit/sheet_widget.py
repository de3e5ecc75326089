"""The one Textual widget. It holds the frame on show, for the mouse and for Textual's screenshots."""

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

    def render_lines(self, crop: Region) -> list[Strip]:
        sheet = self.sheet
        rows = (row_segments(sheet, y, self.palette) if y < sheet.height else [] for y in crop.line_range)
        return [Strip(row).crop_extend(crop.x, crop.right, None) for row in rows]
