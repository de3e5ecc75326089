"""`meeple daily` and `meeple ladder`."""

from typing import TYPE_CHECKING

import click

from tui.cli import Command, completion
from tui.cli.arguments import plain_option, require_terminal, run_app
from tui.cli.play import sit_down
from tui.prefs.settings import settings
from tui.words.i18n import N_

if TYPE_CHECKING:
    from tui.play.challenges.challenge import Challenge


def _show(challenge: "Challenge") -> None:
    if settings.plain:
        from tui.plain.game import run_plain

        run_plain(challenge)
    else:
        from tui.screens.challenge import ChallengePage

        run_app(ChallengePage(challenge))


@click.command(cls=Command, help=N_("Play today's game of GAME, which is the same for everyone."))
@click.argument("game", shell_complete=completion.games)
@click.option("--date", metavar="YYYY-MM-DD", help=N_("Play an earlier day's game."))
@plain_option
def daily(game: str, date: str | None) -> None:
    from tui.play.challenges.daily import Daily, read_day

    challenge = Daily(game, None if date is None else read_day(date))
    if not settings.plain:
        require_terminal()
    if challenge.finished(challenge.day):
        _show(challenge)
    else:
        sit_down(challenge.play(challenge.day))


@click.command(cls=Command, help=N_("Climb the ladder of GAME, one rival after another."))
@click.argument("game", shell_complete=completion.games)
@plain_option
def ladder(game: str) -> None:
    from tui.play.challenges.ladder import Ladder

    _show(Ladder(game))
