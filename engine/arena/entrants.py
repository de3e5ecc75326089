"""Who plays in the arena."""

import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from engine.bot_process import BotProcess
from engine.core.bots import check_level, load_bot
from engine.core.game import AnyGame
from engine.core.protocols import Bot
from engine.record import DEFAULT_LEVEL, names_user_bot
from engine.user_bots import BotSource, find_user_bot


class Entrant(NamedTuple):
    """`make(game, seed)` gives a new bot for each game. It must pickle to play in another process."""

    label: str
    make: Callable[[Any, int], Bot]
    kind: str = "cpu:arena.entrant"
    """What a record calls the player. The default reads as a user's bot, which no record loads."""


def _bot_of_level(level: str, game: AnyGame, seed: int) -> Bot:
    return load_bot(game, level, seed)


class _ThreadsProcesses(threading.local):
    """A worker keeps each bot's process between games, since starting it takes longer than a game."""

    def __init__(self) -> None:
        self.of: dict[tuple[BotSource, float], BotProcess] = {}


_processes = _ThreadsProcesses()


def _bot_in_process(source: BotSource, seconds: float, game: AnyGame, seed: int) -> Bot:
    return _processes.of.setdefault((source, seconds), BotProcess(source, seconds)).make(game, seed)


def close_bot_processes() -> None:
    while _processes.of:
        _processes.of.popitem()[1].close()


def as_entrant(game: AnyGame, entry: str | Entrant, move_seconds: float) -> Entrant:
    """A level or a user's bot, with or without `cpu:`. A bot that cannot be loaded is refused now."""
    if isinstance(entry, Entrant):
        return entry
    name = entry.strip()
    head, _, rest = name.partition(":")
    if head.strip().lower() == "cpu":
        name = rest.strip() or DEFAULT_LEVEL
    if names_user_bot(name):
        source = find_user_bot(name)
        if not move_seconds:
            source.make(game, 0)
            return Entrant(name, source.make, f"cpu:{name}")
        with closing(BotProcess(source, move_seconds)) as trial:
            trial.make(game, 0)
        return Entrant(name, partial(_bot_in_process, source, move_seconds), f"cpu:{name}")
    level = check_level(game, name)
    return Entrant(level, partial(_bot_of_level, level), f"cpu:{level}")
