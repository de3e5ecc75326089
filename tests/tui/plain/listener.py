"""Plays line by line from a script, and keeps what was printed."""

import io
from contextlib import suppress

from tui.plain.console import Console
from tui.plain.game import PlainFront


async def heard_from(draft, *lines, interactive=False):
    out = io.StringIO()
    console = Console(io.StringIO("".join(f"{line}\n" for line in lines)), out)
    console.interactive = interactive
    with suppress(EOFError):
        await PlainFront(console).run(draft)
    return out.getvalue()


async def heard(table, *lines):
    return await heard_from(table.session, *lines)


def moves(table):
    return table.match.record().moves
