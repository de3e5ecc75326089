"""A grid of cells that a whole screen is drawn on, and the places in it that answer the mouse."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from tui.art.picture import Picture
from tui.kit.cells import cells_of
from tui.kit.palette import Ink, parse_style
from tui.kit.pixels import pixel_runs
from tui.kit.text import cut, short_names, width_of, wrap, wrap_all
from tui.prefs.settings import settings
from tui.words.glyphs import shown
from tui.words.line import Line, Words

_PLAIN = Ink()


TOUCH_ROWS = 2
"""Of a target, where the canvas is upright."""


class Spot(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    click: Callable[[], object] | None
    scroll: Callable[[int], object] | None

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Sheet:
    """The cells of one frame. A wide character's second cell holds the empty string."""

    def __init__(self, width: int, height: int, colourless: bool = False) -> None:
        self.width, self.height, self.colourless = width, height, colourless
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[_PLAIN] * width for _ in range(height)]
        self.backgrounds = [["ground"] * width for _ in range(height)]
        self.spots: list[Spot] = []
        self.overflow: list[str] = []
        """Text that did not fit where it was put. Tests keep this empty."""
        self.caret: tuple[int, int] | None = None
        self.dimmed = False
        self.upright = False
        """Whether it is narrow. Then things are stacked, and targets are taller."""
        self.buttons: set[object] = set()
        """The keys that have a button."""

    def row(self, y: int) -> tuple[list[str], list[Ink], list[str]]:
        return self.chars[y], self.inks[y], self.backgrounds[y]

    def write(self, x: int, y: int, cells: Sequence[str], style: str) -> None:
        if not cells:
            return
        ink, background = parse_style(style)
        row, count = self.chars[y], len(cells)
        end = x + count
        if row[x] == "":
            row[x - 1] = " "
        if end < self.width and row[end] == "":
            row[end] = " "
        row[x:end] = cells
        self.inks[y][x:end] = [ink] * count
        if background:
            self.backgrounds[y][x:end] = [background] * count

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.chars)


class Canvas:
    """A rectangle of a sheet, with its own origin. Nothing is drawn outside it."""

    def __init__(self, sheet: Sheet, box: tuple[int, int, int, int] | None = None) -> None:
        self.sheet = sheet
        self.left, self.top, self.width, self.height = box or (0, 0, sheet.width, sheet.height)

    @property
    def upright(self) -> bool:
        return self.sheet.upright

    @property
    def touch(self) -> int:
        """The rows of a button, or of one entry of a list."""
        return TOUCH_ROWS if self.upright else 1

    def sub(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> "Canvas":
        """A part of this canvas, by default all that lies right of `x` and below `y`."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = self.width - x if width is None else max(min(width, self.width - x), 0)
        height = self.height - y if height is None else max(min(height, self.height - y), 0)
        return Canvas(self.sheet, (self.left + x, self.top + y, width, height))

    def with_row_above(self) -> "Canvas":
        return Canvas(self.sheet, (self.left, self.top - 1, self.width, self.height + 1))

    def inset(self, x: int, y: int = 0) -> "Canvas":
        return self.sub(x, y, self.width - 2 * x, self.height - 2 * y)

    def middle(self, width: int, height: int) -> "Canvas":
        return self.sub((self.width - width) // 2, (self.height - height) // 2, width, height)

    def split(self, width: int, rows: int, gap: int = 0) -> tuple["Canvas", "Canvas"]:
        """A main part `width` wide with the rest beside it, or upright, above a rest of so many `rows`."""
        if self.upright:
            return self.sub(height=self.height - rows), self.sub(0, self.height - rows)
        return self.sub(width=width), self.sub(width + gap)

    def fill(self, background: str) -> "Canvas":
        """Paint over whatever is there, clickable places included."""
        for y in range(self.height):
            self.sheet.write(self.left, self.top + y, [" "] * self.width, f"on {background}")
        return self.on_click(None)

    def tint(self, background: str) -> None:
        for row in self.sheet.backgrounds[self.top : self.top + self.height]:
            row[self.left : self.left + self.width] = [background] * self.width

    def put(
        self, x: int, y: int, words: Words, style: str = "", click: Callable[[], object] | None = None
    ) -> int:
        """Write one line, and return the x after it. A style with no background keeps the one there."""
        line, start = Line(short_names(words), style=style), max(x, 0)
        inside = 0 <= y < self.height
        if not inside or width_of(line) > self.width - start:
            if str(line).strip():
                self.sheet.overflow.append(str(line))
            line = cut(line, self.width - start) if inside else Line()
        x = start
        for text, span_style in line.spans:
            cells = cells_of(text)[: max(self.width - x, 0)]
            self.sheet.write(self.left + x, self.top + y, cells, span_style)
            x += len(cells)
        if click:
            self.sub(start, y, x - start, 1).on_click(click)
        return x

    def centre(self, y: int, words: Words, style: str = "", click: Callable[[], object] | None = None) -> int:
        return self.put((self.width - width_of(words)) // 2, y, words, style, click)

    def right(self, y: int, words: Words, style: str = "", click: Callable[[], object] | None = None) -> int:
        """Align to the right edge, and return the x where the words begin."""
        x = self.width - width_of(words)
        self.put(x, y, words, style, click)
        return x

    def lines(self, y: int, lines: Iterable[Words], style: str = "") -> int:
        """Write lines one below the other, and return the y after them."""
        for line in lines:
            self.put(0, y, line, style)
            y += 1
        return y

    def paragraph(self, y: int, words: Words, style: str = "") -> int:
        return self.lines(y, wrap(words, self.width), style)

    def centred(self, y: int, *paragraphs: Words, style: str = "") -> int:
        """Wrapped, with each line in the middle. Returns the y after them."""
        for line in wrap_all(paragraphs, self.width):
            self.centre(y, line, style)
            y += 1
        return y

    def fold(self, whole: Words, *halves: Words) -> None:
        """An entry of a list: whole on one row, or in halves where it has two."""
        self.lines(0, (cut(line, self.width) for line in (halves if self.height > 1 else [whole])))

    def frame(self, title: Words = "", colour: str = "faint", background: str | None = None) -> "Canvas":
        """Draw a rounded border, and return the inside, with a margin of one cell left and right."""
        if background:
            self.fill(background)
        if self.width >= 2 and self.height >= 2:
            rule, side = "─" * (self.width - 2), [shown("│")]
            self.put(0, 0, f"╭{rule}╮", colour)
            self.put(0, self.height - 1, f"╰{rule}╯", colour)
            for y in range(self.top + 1, self.top + self.height - 1):
                self.sheet.write(self.left, y, side, colour)
                self.sheet.write(self.left + self.width - 1, y, side, colour)
            self._entitle(2, title, colour)
        return self.inset(2, 1)

    def _entitle(self, x: int, title: Words, colour: str) -> None:
        if title:
            heading = "bold dim" if colour == "faint" else f"bold {colour}"
            self.put(x, 0, Line(" ", cut(title, self.width - x - 3), " "), heading)

    def drawer(self, title: Words, colour: str, background: str | None = None) -> "Canvas":
        """A panel's frame. Upright, where every cell counts, only its top edge is drawn."""
        if not self.upright:
            return self.frame(title, colour, background)
        self.fill("panel").put(0, 0, "━" * self.width, colour)
        self._entitle(1, title, colour)
        return self.sub(0, 1).inset(1)

    def bar(self, y: int, share: float, colour: str) -> None:
        """A meter across the canvas, readable without colour."""
        filled = round(self.width * min(max(share, 0), 1))
        self.put(self.put(0, y, "█" * filled, colour), y, "░" * (self.width - filled), "faint")

    def pixels(self, x: int, y: int, rows: Sequence[str], colours: Mapping[str, str]) -> None:
        """A picture of two pixels to a cell. A letter that `colours` lacks is transparent."""
        visible = tuple(row[max(-x, 0) : max(self.width - x, 0)] for row in rows[2 * max(-y, 0) :])
        left, top, sheet = self.left + max(x, 0), self.top + max(y, 0), self.sheet
        for column, line, cells, style in pixel_runs(
            visible, tuple(colours.items()), sheet.colourless, settings.ascii
        ):
            if top + line < self.top + self.height:
                sheet.write(left + column, top + line, cells, style)

    def picture(self, picture: Picture) -> None:
        """In the middle. What does not fit is lost evenly at the sides, and at the top."""
        spare = self.height - picture.height
        self.pixels((self.width - picture.width) // 2, min(spare // 2, spare), *picture)

    def paste(self, drawn: Sheet) -> None:
        """Copy what was drawn once and kept, which is far quicker than drawing a large picture again."""
        width = min(drawn.width, self.width)
        place = slice(self.left, self.left + width)
        for y in range(min(drawn.height, self.height)):
            self.sheet.chars[self.top + y][place] = drawn.chars[y][:width]
            self.sheet.inks[self.top + y][place] = drawn.inks[y][:width]
            self.sheet.backgrounds[self.top + y][place] = drawn.backgrounds[y][:width]

    def on_click(
        self, click: Callable[[], object] | None, scroll: Callable[[int], object] | None = None
    ) -> "Canvas":
        """Answer the mouse anywhere in this canvas. What is drawn later lies on top."""
        rows = self.touch if click and self.height == 1 else self.height
        self.sheet.spots.append(Spot(self.left, self.top, self.width, rows, click, scroll))
        return self

    def place_caret(self, x: int, y: int) -> None:
        """Where an input method shows what is being composed."""
        self.sheet.caret = (self.left + x, self.top + y)
