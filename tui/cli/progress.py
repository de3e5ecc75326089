"""One line that says how far a command has come, on standard error if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from tui.kit.text import width_of
from tui.prefs.settings import settings
from tui.words.line import Words


@contextmanager
def progress_line() -> Iterator[Callable[[Words], None]]:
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
