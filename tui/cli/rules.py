"""`meeple rules`: prints a rule book."""

import shutil

import click

from engine import load_game
from tui.cli import Command, completion
from tui.cli.arguments import plain_option
from tui.prefs.settings import settings
from tui.words.i18n import N_

WIDEST = 100


@click.command(cls=Command, help=N_("Print the rule book of GAME."))
@click.argument("game", shell_complete=completion.games)
@plain_option
def rules(game: str) -> None:
    from tui.play.books import read_out, sections
    from tui.table.book_lines import section_lines

    width = min(max(shutil.get_terminal_size().columns - 1, 30), WIDEST)
    for section in sections(load_game(game).name):
        if settings.plain:
            click.echo("\n".join(read_out(section)))
            continue
        for line in section_lines(section, width):
            spans = [click.style(text, bold=True) if "bold" in style else text for text, style in line.spans]
            click.echo("".join(spans).rstrip())
