"""How text falls into a terminal's cells. A grapheme, such as a flag or an accented letter, stays whole."""

from functools import lru_cache
from unicodedata import east_asian_width

from rich.cells import get_character_cell_size

from tui.words.graphemes import graphemes, is_simple

_ambiguous_width = 1


def set_ambiguous_width(cells: int) -> None:
    """Many East Asian terminals give two cells to é, Ж, ○ and the like."""
    global _ambiguous_width
    _ambiguous_width = cells
    grapheme_width.cache_clear()
    cells_of.cache_clear()


@lru_cache(maxsize=4096)
def grapheme_width(grapheme: str) -> int:
    if is_simple(grapheme):
        size = get_character_cell_size(grapheme)
    else:
        from wcwidth import wcswidth

        size = min(max(wcswidth(grapheme), 0), 2)
    return _ambiguous_width if size == 1 and east_asian_width(grapheme[0]) == "A" else size


@lru_cache(maxsize=4096)
def cells_of(text: str) -> tuple[str, ...]:
    """A wide grapheme's second cell is the empty string. One with no width goes with the one before it."""
    cells: list[str] = []
    for grapheme in graphemes(text):
        if size := grapheme_width(grapheme):
            cells += [grapheme, ""][:size]
        elif cells:
            cells[-1 if cells[-1] else -2] += grapheme
    return tuple(cells)


def cell_count(text: str) -> int:
    return len(text) if text.isascii() else len(cells_of(text))
