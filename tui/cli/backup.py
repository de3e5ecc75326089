"""`meeple backup`."""

from pathlib import Path

import click

from tui.cli import Command
from tui.words.i18n import N_, _


@click.command(cls=Command, help=N_("Copy a server's data into a new FOLDER, even while it runs."))
@click.argument("folder", type=Path)
@click.option("--data", type=Path, metavar="FILE", help=N_("The server's file, if it is not the usual one."))
def backup(folder: Path, data: Path | None) -> None:
    from engine.online.server.backup import back_up
    from tui.play.online.hosting import usual_file

    copy = back_up(data or usual_file(), folder)
    click.echo(_("The backup is made. To host from it, give meeple serve this file with --data:"))
    click.echo(f"    {copy}")
