"""`meeple puzzles`."""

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
    from tui.play.replay.puzzles import Puzzles

    draft = Puzzles(load_game(game).name if game is not None else None)
    if settings.plain:
        from tui.plain.game import run_plain

        run_plain(draft)
    else:
        from tui.puzzles.page import PuzzlesPage

        run_app(PuzzlesPage(draft))
