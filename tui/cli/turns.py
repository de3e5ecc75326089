"""`meeple turns`."""

import asyncio
import json
import sys

import click

from engine.core.errors import GameError
from tui.cli import Command
from tui.kit.text import pad, width_of
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import tell


@click.command(cls=Command, help=N_("List your games over days on every server, and whose move it is."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the result as JSON."))
@click.option("--as", "person", metavar="NAME", help=N_("List the games of this profile."))
def turns(as_json: bool, person: str | None) -> None:
    from tui.play.online.people import profile_called
    from tui.play.online.seat_secrets import secrets_of, take_damage
    from tui.play.online.turns import find_turns, game_title, turn_data, which_seat, whose_move
    from tui.players.profiles import current

    if (profile := current() if person is None else profile_called(person)) is None:
        raise GameError(N_("There is no profile called {name:quoted}."), name=person)
    found, faults = asyncio.run(find_turns(secrets_of(profile.id)))
    if damage := take_damage():
        click.echo(str(tell(damage)), err=True)
    if as_json:
        click.echo(json.dumps({"games": [turn_data(turn) for turn in found]}, ensure_ascii=False))
    elif not (found or faults or damage) and sys.stdout.isatty():
        click.echo(_("You have no games over days."))
    for held, table in [] if as_json else found:
        state = whose_move(table)
        columns = (
            pad(state, max(width_of(state), 24)),
            pad(game_title(table.game), 12),
            table.code,
            held.location,
        )
        name = which_seat(table, [other.table for other in found])
        click.echo(str(Line.join("  ", [*columns, name] if name else columns)))
    for fault in faults.values():
        click.echo(str(tell(fault)), err=True)
    sys.exit(bool(faults))
