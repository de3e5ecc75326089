"""The `meeple` command. A subcommand is imported only when it is used, which keeps start-up quick."""

import io
import sys
from collections.abc import Sequence
from itertools import pairwise
from pkgutil import resolve_name

import click

from engine.core.errors import GameError
from engine.storage.locks import remove_leftovers
from tui.cli.arguments import OPEN_A_SCREEN, plain_option, print_setting_faults, run_app
from tui.cli.command import Command, Group, misuse_text
from tui.play.plugin import load_game_plugins
from tui.prefs.folders import own_folders
from tui.prefs.settings import settings
from tui.words.i18n import LANGUAGES, N_, _
from tui.words.wording import tell

__all__ = ["Command", "main", "meeple"]

COMMANDS = {
    "play": "tui.cli.play:play",
    "resume": "tui.cli.play:resume",
    "daily": "tui.cli.challenges:daily",
    "ladder": "tui.cli.challenges:ladder",
    "replay": "tui.cli.replay:replay",
    "puzzles": "tui.cli.puzzles:puzzles",
    "simulate": "tui.cli.simulate:simulate",
    "rules": "tui.cli.rules:rules",
    "stats": "tui.cli.stats:stats",
    "serve": "tui.cli.online:serve",
    "backup": "tui.cli.backup:backup",
    "join": "tui.cli.online:join",
    "turns": "tui.cli.turns:turns",
}


class LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = COMMANDS.get(cmd_name.lower())
        return resolve_name(name) if name else None


@click.group(
    "meeple",
    cls=LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=N_("Board games in the terminal. With no command, it opens the title screen."),
)
@click.version_option(package_name="meeple", message="meeple %(version)s", help=N_("Show the version."))
@plain_option
@click.pass_context
def meeple(context: click.Context) -> None:
    for folder in own_folders():
        remove_leftovers(folder)
    if context.invoked_subcommand is None and settings.plain:
        from tui.plain.game import run_plain
        from tui.play.title import Title

        print_setting_faults()
        run_plain(Title())
    elif context.invoked_subcommand is None:
        run_app()
    elif context.invoked_subcommand.lower() not in OPEN_A_SCREEN:
        print_setting_faults()


def _choose_language(arguments: Sequence[str]) -> None:
    """Read `--lang` ahead of click, since help and refusals are worded while it parses."""
    words = [part for argument in arguments for part in argument.lower().split("=", 1)]
    for flag, value in pairwise(words):
        if flag == "--lang" and value in LANGUAGES:
            settings.override(language=value)


def _choose_encodings() -> None:
    """Files and pipes are UTF-8, where Windows would use a code page. A terminal shows what it can."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    load_game_plugins()
    settings.load()
    _choose_language(arguments)
    _choose_encodings()
    try:
        sys.exit(meeple.main(arguments, prog_name="meeple", standalone_mode=False) or 0)
    except click.UsageError as error:
        click.echo(misuse_text(error), err=True)
        sys.exit(2)
    except click.Abort:
        click.echo(_("Aborted!"), err=True)
        sys.exit(1)
    except GameError as error:
        click.echo(str(tell(error)), err=True)
        sys.exit(1)
