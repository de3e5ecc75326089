"""Styled text. Nothing here parses markup, so a name is always just text.

A style is words such as "bold gold on panel": attributes, a colour, and `on` a background colour.
A colour is a name from `tui.art.themes` or `#rrggbb`.
"""

import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from engine.core.phrases import printable
from tui.words.glyphs import shown

NAME = "name"
"""Ends the style of a player's name, which a front that is short of room may shorten."""
Span: TypeAlias = tuple[str, str]
"""Text and its style."""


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
