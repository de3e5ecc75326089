"""The checks of the settings that need the games loaded, and so do not hold up the first screen."""

from engine.core.errors import GameError
from tui.play.key_clashes import sound_bindings
from tui.play.plugin import GamePlugin, load_game_plugins
from tui.prefs.settings import settings


def load_keys() -> None:
    from tui.app.keys import all_keys  # It imports every page.

    all_keys()


def _adjusted_plugins() -> list[GamePlugin]:
    return [
        plugin for plugin in load_game_plugins() if any(settings[s] != s.default for s in plugin.settings)
    ]


def has_late_checks() -> bool:
    return bool(settings.keys or _adjusted_plugins())


def table_faults() -> list[GameError]:
    return [fault for plugin in _adjusted_plugins() for fault in plugin.setting_faults()]


def late_faults() -> list[GameError]:
    """Also drops, for this run, the key bindings that cannot be used."""
    faults = table_faults()
    if settings.keys:
        load_keys()
        kept, wrong = sound_bindings(settings.keys)
        if wrong:
            settings.override(keys=kept)
        faults += wrong
    return faults
