"""Plays line by line from a script, and keeps what was printed."""

import io
from contextlib import suppress
from functools import partial

from tui.plain.console import Console
from tui.plain.home import PlainHomeGame


async def heard_from(make, *lines):
    out = io.StringIO()
    with suppress(EOFError):
        await make(Console(io.StringIO("".join(f"{line}\n" for line in lines)), out)).run()
    return out.getvalue()


async def heard(table, *lines):
    return await heard_from(partial(PlainHomeGame, table.session), *lines)


def moves(table):
    return table.match.record().moves
