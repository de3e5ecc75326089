"""`meeple puzzles`."""

from functools import partial

import click

from engine import load_game
from tui.cli import Command
from tui.cli.arguments import plain_option, run_app
from tui.prefs.settings import settings
from tui.words.i18n import N_


@click.command(cls=Command, help=N_("Solve puzzles, and try your own slips again."))
@click.argument("game", required=False)
@plain_option
def puzzles(game: str | None) -> None:
    game = load_game(game).name if game is not None else None
    if settings.plain:
        from tui.plain.console import run_plain
        from tui.puzzles.plain import choose_and_solve

        run_plain(partial(choose_and_solve, game))
    else:
        from tui.puzzles.page import PuzzlesPage

        run_app(PuzzlesPage(game))
