"""What a game gives to play with no screen. Its `TablePlugin` adds the drawing."""

from abc import ABC, abstractmethod
from functools import lru_cache
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

from engine.core.errors import BadSetup
from engine.core.phrases import N_

if TYPE_CHECKING:
    from tui.play.narrator import Narrator
    from tui.players.cast import Cast

GROUP = "meeple.tables"


class GamePlugin(ABC):
    """Its methods import what they need when called, so that listing the games stays quick."""

    title: str
    blurb: str

    @abstractmethod
    def narrator(self, cast: "Cast") -> "Narrator": ...


def table_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@lru_cache(maxsize=64)
def load_game_plugin(game: str) -> GamePlugin:
    for entry in entry_points(group=GROUP, name=game):
        plugin: GamePlugin = entry.load()
        return plugin
    raise BadSetup(N_("No table is installed for the game {name:quoted}."), name=game)
