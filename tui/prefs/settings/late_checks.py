"""The checks of the settings that need the games loaded, and so do not hold up the first screen."""

from engine.core.errors import GameError
from tui.prefs.settings import KNOWN, settings


def has_late_checks() -> bool:
    return bool(settings.keys) or settings.skin != KNOWN["skin"].default


def table_faults() -> list[GameError]:
    if settings.skin == KNOWN["skin"].default:
        return []
    from tui.play.plugin import table_names
    from tui.table.plugin import load_plugin

    return [fault for game in table_names() for fault in load_plugin(game).setting_faults()]


def late_faults() -> list[GameError]:
    """Also drops, for this run, the key bindings that cannot be used."""
    faults = table_faults()
    if settings.keys:
        from tui.prefs.settings.remapping import sound_bindings

        kept, wrong = sound_bindings(settings.keys)
        if wrong:
            settings.override(keys=kept)
        faults += wrong
    return faults
