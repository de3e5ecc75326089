"""`meeple play` and `meeple resume`: straight to a table."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine import GameError, load_game
from tui.cli import Command, completion
from tui.cli.arguments import game_options, plain_option, read_options, require_terminal, run_app
from tui.prefs.settings import settings
from tui.words.i18n import N_

if TYPE_CHECKING:
    from engine.match import Match
    from tui.play.local import LocalSession


def _load_user_bots(match: "Match", allowed: dict[str, str]) -> None:
    """`allowed` maps a bot's name in the record to the name that the user gave, which is what is loaded."""
    from engine.core.chance import seeded_number
    from engine.record import names_user_bot

    for seat, player in enumerate(match.players):
        if player.level in allowed and names_user_bot(player.level):
            from engine.bot_process import BotProcess
            from engine.user_bots import find_user_bot

            process = BotProcess(find_user_bot(allowed[player.level]), quiet=True)
            match.bots[seat] = process.make(match.game, seeded_number(match.header.seed, "bot", seat) >> 32)


def sit_down(session: "LocalSession") -> None:
    try:
        if settings.plain:
            from tui.plain.game import run_plain

            run_plain(session)
        else:
            from tui.table.page import Table

            run_app(Table(session))
    finally:
        if session.file:
            session.file.close()


@click.command(
    cls=completion.SeatingCommand, help=N_("Start a game of GAME. With no seats, you play two CPUs.")
)
@click.argument("game", shell_complete=completion.games)
@click.option(
    "--seat",
    "seats",
    multiple=True,
    metavar="NAME|cpu|cpu:LEVEL",
    shell_complete=completion.seat,
    help=N_("A person's name, a CPU, or cpu: and the path or module of your own bot. One for each seat."),
)
@game_options
@click.option("--seed", type=int, metavar="N", help=N_("The same seed gives the same dice, cards and tiles."))
@click.option("--save", type=Path, metavar="FILE", help=N_("Save the game to this new file."))
@click.option("--position", type=Path, metavar="FILE", help=N_("Begin from the position in this JSON file."))
@click.option("--minutes", type=int, metavar="N", help=N_("Play a timed game."))
@plain_option
def play(
    game: str,
    seats: tuple[str, ...],
    options: tuple[str, ...],
    seed: int | None,
    save: Path | None,
    position: Path | None,
    minutes: int | None,
) -> None:
    from engine.core.timing import check_minutes
    from engine.match import Match
    from engine.storage.position_file import read_position
    from tui.play.local import LocalSession, new_seed
    from tui.players.seating import default_seats, seat_players

    check_minutes(minutes)
    rules, chosen = load_game(game), read_options(options)
    start = None
    if position:
        start, count, chosen = read_position(position, rules, len(seats) or None, chosen)
        seats = seats or default_seats(count)
    players = seat_players(seats or default_seats(3))
    match = Match.new(
        rules, players, chosen, seed=new_seed() if seed is None else seed, position=start, minutes=minutes
    )
    _load_user_bots(match, {player.level: player.level for player in players if player.level})
    if not settings.plain:
        require_terminal()
    sit_down(LocalSession.begin(match, save))


@click.command(cls=Command, help=N_("Go on with a saved game, by default the latest."))
@click.argument("file", type=Path, required=False)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="PATH|MODULE",
    help=N_("Load this bot, which the saved game names. That runs its code."),
)
@plain_option
def resume(file: Path | None, bots: tuple[str, ...]) -> None:
    from tui.play.local import LocalSession

    if file is None:
        from tui.play.latest import latest_unfinished

        file = latest_unfinished()
    if file is None:
        raise GameError(N_("There is no unfinished game to go on with."))
    session = LocalSession.resume(file)
    saved = {player.level for player in session.match.players if player.level}
    allowed: dict[str, str] = {}
    for bot in (bot.removeprefix("cpu:") for bot in bots):
        # The bot's file may have moved, or be named from another folder.
        same = {bot} & saved or {level for level in saved if Path(level).name == Path(bot).name}
        if len(same) != 1:
            raise GameError(N_("This saved game has no bot called {bot:quoted}."), bot=bot)
        allowed[same.pop()] = bot
    _load_user_bots(session.match, allowed)
    sit_down(session)
