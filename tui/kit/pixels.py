"""Turns pixels into cells, two to a cell."""

from functools import lru_cache
from itertools import groupby, zip_longest

from tui.art.colours import brightness
from tui.words.glyphs import shown


@lru_cache(maxsize=512)
def pixel_runs(
    rows: tuple[str, ...], letters: tuple[tuple[str, str], ...], colourless: bool, ascii: bool
) -> list[tuple[int, int, list[str], str]]:
    """The x, y, cells and style of each stretch of like cells."""
    # With only one ink, eyes and outlines show as gaps.
    colours = {letter: colour for letter, colour in letters if not colourless or brightness(colour) > 0.15}
    runs = []
    for y, (upper, lower) in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue="")):
        x = 0
        for (top, bottom), run in groupby(zip_longest(map(colours.get, upper), map(colours.get, lower))):
            length = len(list(run))
            if top or bottom:
                char, style = _cell(top, bottom, colourless, ascii)
                runs.append((x, y, [shown(char)] * length, style))
            x += length
    return runs


def _cell(top: str | None, bottom: str | None, colourless: bool, ascii: bool) -> tuple[str, str]:
    if not top or ((colourless or ascii) and not bottom):
        return "▀" if top else "▄", f"art {top or bottom}"
    if colourless and bottom:
        light = (brightness(top) + brightness(bottom)) / 2
        return "█" if light > 0.6 else "▒" if light > 0.33 else "░", f"art {top}"
    if ascii and top == bottom:
        return " ", f"art on {top}"
    # Always the lower half block: in many fonts the upper one leaves a line at the top of its cell.
    return "▄", f"art {bottom} on {top}" if bottom else f"art reverse {top}"
