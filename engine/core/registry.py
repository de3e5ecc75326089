"""Finds the installed games through their entry points."""

from functools import lru_cache
from importlib.metadata import entry_points

from engine.core.errors import BadSetup
from engine.core.game import AnyGame
from engine.core.phrases import N_

GROUP = "meeple.games"


def game_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@lru_cache(maxsize=64)
def load_game(name: str) -> AnyGame:
    for entry in entry_points(group=GROUP, name=str(name).strip().lower()):
        game: AnyGame = entry.load()
        return game
    raise BadSetup(
        N_("There is no game called {name:quoted}. The games are: {known:list}."),
        name=name,
        known=game_names(),
    )
