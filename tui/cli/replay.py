"""`meeple replay`: the viewer, or a part of a saved game printed."""

import json
from pathlib import Path

import click

from engine import GameError
from tui.cli import Command
from tui.cli.arguments import require_terminal, run_app
from tui.i18n import N_


@click.command(cls=Command, help=N_("Watch a saved game, or print its position, review or log."))
@click.argument("file", type=Path)
@click.option("--at", type=click.IntRange(min=0), metavar="N", help=N_("The moment after N moves."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the position, by default the last."))
def replay(file: Path, at: int | None, as_json: bool) -> None:
    from engine.record_file import open_match

    match = open_match(file)
    total = len(match.history)
    if at is not None and at > total:
        raise GameError(N_("This game has {total:,} moves, so --at cannot be {at:,}."), total=total, at=at)
    if as_json:
        click.echo(json.dumps(match.state_at(total if at is None else at).position()))
        return
    require_terminal()
    from tui.replay import replay_table

    run_app(replay_table(match, at or 0))
