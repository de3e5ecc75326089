"""Which remappings would make two actions fight over one key."""

from difflib import get_close_matches

from engine.core.errors import GameError
from engine.core.phrases import N_
from tui.play.keys import KEYS, Key, meet, scope
from tui.prefs.settings import settings
from tui.words.i18n import _


def check_binding(key: Key, bindings: dict[str, str]) -> None:
    """Two actions may share a key if they are never on one screen, or if they share it by default."""

    def bound(some: Key) -> set[str]:
        return set(bindings.get(some.id, some.default).split())

    for other in list(KEYS.values()):
        both = (bound(key) - set(key.default.split())) & bound(other)
        stays = other.id in bindings or not scope(other.id)
        if other.id != key.id and both and stays and meet(key.id, other.id):
            template = N_("{action} cannot have the key {key:quoted}, which is taken by {other}.")
            raise GameError(template, action=_named(key), key=min(both), other=_named(other))


def _named(key: Key) -> GameError:
    return GameError(N_('"{name}" ({id})'), name=_(key.name), id=key.id)


def sound_bindings(bindings: dict[str, str]) -> tuple[dict[str, str], list[GameError]]:
    """Those of the user's bindings that can be used, and what is wrong with the others."""
    kept, faults = dict(bindings), []
    while True:
        try:
            for action in reversed(kept):
                if action not in KEYS:
                    template = N_("There is no action called {action:quoted}. The nearest are: {near:list}.")
                    raise GameError(template, action=action, near=get_close_matches(action, KEYS, cutoff=0))
                check_binding(KEYS[action], kept)
        except GameError as cause:
            # The default that comes back may clash with a binding that was passed, so all are tried again.
            del kept[action]
            faults.append(settings.fault(cause))
        else:
            return kept, faults
