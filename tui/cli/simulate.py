"""`meeple simulate`: CPU games without a screen."""

import json
import logging
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path

import click

from engine import GameError, load_game
from tui.cli import Command, completion
from tui.cli.arguments import game_options, plain_option, read_options
from tui.words.i18n import N_
from tui.words.wording import say

DEFAULT_GAMES = 120
"""Whole rotations for any table of 2 to 6."""
MOST_JOBS = 1024
INTERRUPTED = 130


@contextmanager
def _prints_sent_to_stderr() -> Iterator[None]:
    """Keep what bots print out of the result. Worker processes inherit this."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)


@click.command(cls=Command, help=N_("Play CPU games of GAME without a screen, and compare the players."))
@click.argument("game", shell_complete=completion.games)
@click.option(
    "--seats",
    required=True,
    metavar="A,B,...",
    shell_complete=completion.seats,
    help=N_("A level, or cpu: and the path or module of your own bot, for each player. They change seats."),
)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=DEFAULT_GAMES,
    show_default=True,
    metavar="N",
    help=N_("How many games to play."),
)
@game_options
@click.option("--seed", type=int, metavar="N", help=N_("The same seed gives the same result."))
@click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help=N_("How many games to play at once. By default, one for each core."),
)
@click.option(
    "--move-seconds",
    type=click.FloatRange(min=0),
    default=60,
    show_default=True,
    metavar="S",
    help=N_("Your own bot forfeits after this many seconds on one move. 0 sets no limit."),
)
@click.option("--save", type=Path, metavar="DIR", help=N_("Save each game's record in this folder."))
@click.option("--dask", metavar="ADDRESS", help=N_("Play on the Dask cluster whose scheduler is there."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the result as JSON."))
@plain_option
def simulate(
    game: str,
    seats: str,
    games: int,
    options: tuple[str, ...],
    seed: int | None,
    jobs: int | None,
    move_seconds: float,
    save: Path | None,
    dask: str | None,
    as_json: bool,
) -> None:
    from engine import arena
    from tui.cli.arena_report import Progress, Report

    rules, chosen = load_game(game), read_options(options)
    seed = secrets.randbelow(10**9) if seed is None else seed
    progress = Progress(games)
    stop: BaseException | None = None
    try:
        with _prints_sent_to_stderr(), ExitStack() as stack:
            executor = None
            if dask is not None:
                logging.disable()  # Dask logs a traceback for each fault that is reported here.
                stack.callback(logging.disable, logging.NOTSET)
                executor, threads = stack.enter_context(arena.dask_cluster(dask))
                jobs = jobs or threads or None
                if not threads:
                    click.echo(str(say("The cluster has no workers yet. Waiting for one.")), err=True)
            stack.callback(progress.close)
            arena.simulate(
                rules,
                seats.split(","),
                games,
                options=chosen,
                seed=seed,
                jobs=jobs,
                executor=executor,
                move_seconds=move_seconds,
                save=save,
                progress=progress.show,
            )
    except (KeyboardInterrupt, GameError) as error:
        stop = error
    if progress.tally and (progress.tally.games or not isinstance(stop, GameError)):
        report = Report(
            rules, progress.tally, games, seed, {**rules.arena_options, **rules.spell_out(chosen)}
        )
        for line in report.forfeit_lines():
            click.echo(line, err=True)
        click.echo(json.dumps(report.data()) if as_json else "\n".join(report.table()))
    if isinstance(stop, GameError):
        raise stop
    if stop:
        sys.exit(INTERRUPTED)
