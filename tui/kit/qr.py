"""A link as a QR code, two modules to a cell."""

from collections.abc import Sequence
from functools import lru_cache
from io import StringIO

from tui.kit.text import pad, width_of, wrap
from tui.words.glyphs import shown
from tui.words.line import Line, Words, styled

_LEAST_BESIDE = 32


@lru_cache(maxsize=8)
def _blocks(link: str) -> list[str]:
    import segno

    out = StringIO()
    segno.make_qr(link, error="L").terminal(out, border=2, compact=True)
    *rows, half = out.getvalue().splitlines()
    return [*rows, "█" * len(half)]


def qr_rows(link: str) -> list[str]:
    """The light modules are the ink. Where blocks cannot be drawn there is no code."""
    return _blocks(link) if shown("▄") == "▄" else []


def with_qr(link: str, paragraphs: Sequence[Words], width: int) -> list[Line]:
    """The code with the paragraphs beside it, or else under it. A code that does not fit is left out."""
    code = [styled(row, "art #ffffff on #000000") for row in qr_rows(link) if len(row) <= width]
    margin = width_of(code[0]) + 2 if code else 0
    if not code or width - margin < _LEAST_BESIDE:
        text = [row for words in paragraphs for row in wrap(words, width)]
        return [*(pad(row, width, "centre") for row in code), *text]
    text = [row for words in paragraphs for row in wrap(words, width - margin)]
    rows = range(max(len(code), len(text)))
    return [Line(pad(Line(*code[y : y + 1]), margin), *text[y : y + 1]) for y in rows]
