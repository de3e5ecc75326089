"""Every key that can be remapped. A key is known once the module that declares it has been imported."""

import tui.app.title
import tui.archive.browser
import tui.archive.ranking
import tui.archive.statistics
import tui.online.lobby
import tui.online.sharing
import tui.play.online.joining
import tui.play.replay.session
import tui.screens.challenge
import tui.screens.keymap
import tui.screens.profiles
import tui.screens.setup
import tui.table.rule_book  # noqa: F401
from tui.play.keys import KEYS, Key
from tui.play.plugin import load_game_plugins


def all_keys() -> dict[str, Key]:
    for plugin in load_game_plugins():
        plugin.load_keys()
    return KEYS
