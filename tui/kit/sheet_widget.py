"""The one Textual widget. It holds the frame on show, and has Textual refresh what has changed."""

from collections.abc import Iterator
from itertools import compress, count, groupby
from operator import ne

from rich.cells import cell_len
from rich.segment import ControlType, Segment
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


def _is_doubtful(chars: list[str]) -> bool:
    """Whether a terminal, or Textual, may measure the row otherwise than the sheet does."""
    text = "".join(chars)
    return len(text) + chars.count("") != len(chars) or max(text) > "\uffff" or cell_len(text) != len(chars)


def _pinned(sheet: Sheet, y: int, palette: Palette) -> Iterator[Segment]:
    """Terminals disagree on an emoji's width, so each cell names its column."""
    for x, (char, ink, background) in enumerate(zip(*sheet.row(y), strict=True)):
        if char:
            yield Segment(f"\x1b[{x + 1}G", None, [(ControlType.CURSOR_MOVE_TO_COLUMN, x)])
            yield Segment(char, palette.style(ink, background))


def _changed_cells(old: Sheet, new: Sheet, y: int) -> int:
    """Up to the last that differs, and the rest of a wide character."""
    before, after = (zip(*sheet.row(y), strict=True) for sheet in (old, new))
    end = max(compress(count(1), map(ne, before, after)))
    return new.width if _is_doubtful(new.chars[y]) else end + (new.chars[y][end : end + 1] == [""])


class SheetWidget(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "SheetWidget { width: 1fr; height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.sheet, self.palette = Sheet(0, 0), Palette()
        self._strips: dict[int, Strip] = {}

    def show(self, sheet: Sheet, palette: Palette) -> None:
        old, alike = self.sheet, palette == self.palette
        self.sheet, self.palette = sheet, palette
        if not (alike and (old.width, old.height) == (sheet.width, sheet.height)):
            self._strips.clear()
            self.refresh()
        elif rows := [y for y in range(sheet.height) if sheet.row(y) != old.row(y)]:
            self._strips = {y: strip for y, strip in self._strips.items() if y not in rows}
            self.refresh(*(Region(0, y, _changed_cells(old, sheet, y), 1) for y in rows))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own would style each line again, which the palette has done."""
        return [self._strip(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        if y >= self.sheet.height:
            return Strip([])
        if y not in self._strips:
            segments = _pinned if _is_doubtful(self.sheet.chars[y]) else row_segments
            self._strips[y] = Strip(segments(self.sheet, y, self.palette), self.sheet.width)
        return self._strips[y]
