"""What the shell offers for a game and its seats."""

from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from engine import GameError, game_names, load_game
from tui.cli.command import Command


def _starting(words: list[str], typed: str) -> list[str]:
    return [word for word in words if word.startswith(typed.lower())]


def _levels(context: click.Context) -> list[str]:
    with suppress(GameError):
        return [*load_game(context.params.get("game") or (*context.args, "")[0]).levels]
    return [*dict.fromkeys(level for game in game_names() for level in load_game(game).levels)]


def games(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return _starting(game_names(), typed)


def seat(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return _starting([f"cpu:{level}" for level in _levels(context)], typed)


def seats(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    earlier, comma, _last = typed.lower().rpartition(",")
    return _starting([f"{earlier}{comma}{level}" for level in _levels(context)], typed)


class SeatingCommand(Command):
    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Bash splits `cpu:ha` into three words, and replaces only what follows the colon."""
        if incomplete == ":" or (ctx.args[-1:] == [":"] and not incomplete.startswith("-")):
            return [*map(CompletionItem, _starting(_levels(ctx), incomplete.removeprefix(":")))]
        return super().shell_complete(ctx, incomplete)
