"""Styled text, measured in cells. Nothing here parses markup, so a name is always just text.

A style is words such as "bold gold on panel": attributes, a colour, and `on` a background colour.
A colour is a name from `tui.art.themes` or `#rrggbb`.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import TypeAlias

from engine.core.phrases import printable
from tui.kit.cells import cell_count, grapheme_width
from tui.words.glyphs import shown
from tui.words.graphemes import graphemes

Span: TypeAlias = tuple[str, str]
"""Text and its style."""

_NEVER_FIRST = frozenset(
    "、。，．・：；？！ー〜）」』】〕〉》…ぁぃぅぇぉっゃゅょァィゥェォッャュョ々,.:;?!)%"
)
_NEVER_LAST = frozenset("（「『【〔〈《($¥€£")
_NO_BREAK = frozenset("\u00a0\u202f\u2060")


class Line:
    """`Line("Rent ", Line("$20", style="bold"), style="dim")`. An inner style wins over an outer one."""

    __slots__ = ("spans",)
    spans: list[Span]

    def __init__(self, *parts: object, style: str = "") -> None:
        spans: list[Span] = []
        for part in parts:
            if not isinstance(part, Line):
                spans.append((shown(printable(part)), style))
            elif style:
                spans += [(text, f"{style} {inner}") for text, inner in part.spans]
            else:
                spans += part.spans
        self.spans = spans

    @classmethod
    def of(cls, spans: Iterable[Span]) -> "Line":
        line = cls()
        line.spans = list(spans)
        return line

    @classmethod
    def join(cls, separator: "Words", parts: Iterable[object]) -> "Line":
        return cls(*[item for part in parts for item in (separator, part)][1:])

    def __str__(self) -> str:
        return "".join([text for text, _ in self.spans])

    def __repr__(self) -> str:
        return f"Line({str(self)!r})"

    def __bool__(self) -> bool:
        return any(text for text, _ in self.spans)

    @property
    def width(self) -> int:
        return cell_count(str(self))

    def slice(self, start: int, end: int) -> "Line":
        """By characters, not cells."""
        spans, at = [], 0
        for text, style in self.spans:
            if part := text[max(start - at, 0) : max(end - at, 0)]:
                spans.append((part, style))
            at += len(text)
        return Line.of(spans)


Words: TypeAlias = str | Line


def styled(words: object, style: str) -> Line:
    return Line(words, style=style)


def folded(text: str) -> str:
    """As it is compared: whatever its letter case or width."""
    return unicodedata.normalize("NFKC", text).strip().casefold()


def width(words: Words) -> int:
    return Line(words).width


def _fitting(pieces: Sequence[str], cells: int) -> int:
    """How many of the graphemes fit in the cells."""
    for index, grapheme in enumerate(pieces):
        cells -= grapheme_width(grapheme)
        if cells < 0:
            return index
    return len(pieces)


def cut(words: Words, cells: int, mark: str = "…") -> Line:
    """Shortened on purpose, as a long name is."""
    line = Line(words)
    if line.width <= cells:
        return line
    pieces = graphemes(str(line))
    kept = line.slice(0, sum(map(len, pieces[: _fitting(pieces, cells - width(mark))])))
    return Line(kept, styled(mark if cells > 0 else "", kept.spans[-1][1] if kept else ""))


def pad(words: Words, cells: int, align: str = "left") -> Line:
    """Exactly this wide, aligned `left`, `right` or `centre`."""
    line = cut(words, cells)
    room = max(cells - line.width, 0)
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
    line = Line(words)
    if line.width <= cells:
        return [line]
    pieces = graphemes(str(line))
    offsets = [0, *accumulate(map(len, pieces))]
    return [line.slice(offsets[start], offsets[end]) for start, end in _rows(pieces, cells)]
