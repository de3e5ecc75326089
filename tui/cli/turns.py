"""`meeple turns`."""

import asyncio
import json
import sys

import click

from tui.cli import Command
from tui.kit.text import Line, pad
from tui.kit.wording import tell
from tui.prefs.i18n import N_, _


@click.command(cls=Command, help=N_("List your games over days on every server, and whose move it is."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the result as JSON."))
def turns(as_json: bool) -> None:
    from tui.online.terms import game_title
    from tui.online.turns import find_turns, own_secrets, whose_move

    found, faults = asyncio.run(find_turns(own_secrets()))
    if as_json:
        click.echo(json.dumps({"games": [turn.data() for turn in found]}, ensure_ascii=False))
    elif not (found or faults) and sys.stdout.isatty():
        click.echo(_("You have no games over days."))
    for held, table in [] if as_json else found:
        state = whose_move(table)
        columns = pad(state, max(state.width, 24)), pad(game_title(table.game), 12), table.code, held.location
        click.echo(str(Line.join("  ", columns)))
    for fault in faults.values():
        click.echo(str(tell(fault)), err=True)
    sys.exit(bool(faults))
