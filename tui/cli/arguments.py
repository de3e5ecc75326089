"""What several commands read from their arguments, and how they open a screen."""

import gc
import json
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from engine.core.errors import GameError
from tui.app.setting_checks import table_faults
from tui.prefs.settings import settings
from tui.words.i18n import N_
from tui.words.wording import say, tell

if TYPE_CHECKING:
    from tui.kit.page import Page

OPEN_A_SCREEN = ("play", "resume", "daily", "ladder", "join")
"""These show the faults of the settings there. The others print them, as these do with `--plain`."""

game_options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    help=N_("An option of the game, such as max_rounds=50 or boxed=true. May be repeated."),
)


def print_setting_faults() -> None:
    for fault in [*settings.faults, *table_faults()]:
        click.echo(str(tell(fault)), err=True)


def _choose_plain(context: click.Context, _option: click.Parameter, plain: bool | None) -> None:
    if plain is None:
        plain = settings.plain or os.environ.get("TERM") == "dumb"
    settings.override(plain=plain)
    if plain and context.command.name in OPEN_A_SCREEN and not context.resilient_parsing:
        print_setting_faults()


plain_option = click.option(
    "--plain/--no-plain",
    default=None,
    expose_value=False,
    callback=_choose_plain,
    help=N_("Print sentences and read lines, for a screen reader or a pipe."),
)


def read_options(pairs: Sequence[str]) -> dict[str, Any]:
    """A value is JSON, words with commas between, or a word."""
    options: dict[str, Any] = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.lower().partition("="))
        if not (key and equals):
            raise click.UsageError(str(say("An option is KEY=VALUE, not {found:quoted}.", found=pair)))
        try:
            options[key] = json.loads(text)
        except (ValueError, RecursionError):
            options[key] = [word.strip() for word in text.split(",")] if "," in text else text
    return options


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise GameError(N_("This command opens a screen, and needs a terminal."))


def run_app(first: "Page | None" = None) -> None:
    require_terminal()
    gc.disable()  # Importing makes no garbage, and what it makes need never be searched again.
    from tui.app.app import MeepleApp

    if "ascii" not in settings.values and "utf" not in sys.stdout.encoding.lower():
        settings.override(ascii=True)
    app = MeepleApp(first)
    gc.freeze()
    gc.enable()
    app.run()
    sys.exit(app.return_code)
