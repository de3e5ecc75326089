"""What commands print besides sentences: a line of progress, and tables."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from tui.kit.text import pad, width_of
from tui.prefs.settings import settings
from tui.words.line import Line, Words


@contextmanager
def progress_line() -> Iterator[Callable[[Words], None]]:
    """On standard error, if that is a terminal."""
    shown = ""

    def show(words: Words) -> None:
        nonlocal shown
        if str(words) != shown and sys.stderr.isatty() and not settings.plain:
            click.echo(f"\r{' ' * width_of(shown)}\r{words}", nl=False, err=True)
            shown = str(words)

    try:
        yield show
    finally:
        show("")


def aligned(rows: Sequence[Sequence[Words]], aligns: str, indent: int = 2) -> Iterator[str]:
    """`aligns` has an l or an r for each column."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, aligns, strict=True)
        line = Line.join(
            "  ", [pad(cell, room, "right" if side == "r" else "left") for cell, room, side in cells]
        )
        yield " " * indent + str(line).rstrip()
