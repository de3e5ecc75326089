"""Styled text, measured in cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

from tui.kit.cells import cell_count, grapheme_width
from tui.words.graphemes import graphemes
from tui.words.line import NAME, Line, Words, styled
from tui.words.wording import brief_name

T = TypeVar("T")
NAME_CELLS = 12
_NEVER_FIRST = frozenset(
    "、。，．・：；？！ー〜）」』】〕〉》…ぁぃぅぇぉっゃゅょァィゥェォッャュョ々,.:;?!)%"
)
_NEVER_LAST = frozenset("（「『【〔〈《($¥€£")
_NO_BREAK = frozenset("\u00a0\u202f\u2060")


def short_names(words: Words, cells: int = NAME_CELLS) -> Line:
    """With each player's name in at most so many cells. Whatever measures or draws a line does this first."""
    if isinstance(words, str):
        return Line(words)
    if not any(style.endswith(NAME) for _text, style in words.spans):
        return words
    return Line.of(
        (_short_name(text, cells), style.removesuffix(NAME).rstrip())
        if style.endswith(NAME)
        else (text, style)
        for text, style in words.spans
    )


def _short_name(name: str, cells: int) -> str:
    return name if cell_count(name) <= cells else str(cut(brief_name(name), cells)).replace(" …", "…")


def width_of(words: Words) -> int:
    return cell_count(str(short_names(words)))


def _fitting(pieces: Sequence[str], cells: int) -> int:
    """How many of the graphemes fit in the cells."""
    for index, grapheme in enumerate(pieces):
        cells -= grapheme_width(grapheme)
        if cells < 0:
            return index
    return len(pieces)


def cut(words: Words, cells: int, mark: str = "…") -> Line:
    """Shortened on purpose, as a long name is."""
    line = short_names(words)
    if width_of(line) <= cells:
        return line
    pieces = graphemes(str(line))
    kept = line.slice(0, sum(map(len, pieces[: _fitting(pieces, cells - width_of(mark))])))
    return Line(kept, styled(mark if cells > 0 else "", kept.spans[-1][1] if kept else ""))


def pad(words: Words, cells: int, align: str = "left") -> Line:
    """Exactly this wide, aligned `left`, `right` or `centre`."""
    line = cut(words, cells)
    room = max(cells - width_of(line), 0)
    before = {"left": 0, "right": room, "centre": room // 2}[align]
    return Line(" " * before, line, " " * (room - before))


def _may_break(before: str, after: str) -> bool:
    if " " in (before, after):
        return True
    if after in _NEVER_FIRST or before in _NEVER_LAST or _NO_BREAK.intersection((before, after)):
        return False
    return 2 in (grapheme_width(before), grapheme_width(after))


def _rows(pieces: Sequence[str], cells: int) -> Iterator[tuple[int, int]]:
    """Where each row starts and ends, in graphemes."""
    start = 0
    while start < len(pieces):
        end = start + max(_fitting(pieces[start:], cells), 1)
        if end >= len(pieces):
            yield start, len(pieces)
            return
        end = next((at for at in range(end, start, -1) if _may_break(pieces[at - 1], pieces[at])), end)
        yield start, next((at for at in range(end, start, -1) if pieces[at - 1] != " "), start)
        start = next((at for at in range(end, len(pieces)) if pieces[at] != " "), len(pieces))


def wrap(words: Words, cells: int) -> list[Line]:
    """Breaks at spaces, and between wide characters where Japanese typesetting allows it."""
    line = short_names(words)
    if width_of(line) <= cells:
        return [line]
    pieces = graphemes(str(line))
    offsets = [0, *accumulate(map(len, pieces))]
    return [line.slice(offsets[start], offsets[end]) for start, end in _rows(pieces, cells)]


def wrap_all(paragraphs: Iterable[Words], cells: int) -> list[Line]:
    return [row for words in paragraphs for row in wrap(words, cells)]


def flow(items: Iterable[T], size_of: Callable[[T], int], cells: int, gap: int) -> list[list[T]]:
    """In rows, each with as many as fit."""
    rows: list[list[T]] = []
    room = 0
    for item in items:
        if (size := size_of(item)) > room:
            rows.append([])
            room = cells
        rows[-1].append(item)
        room -= size + gap
    return rows
