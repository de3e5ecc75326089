"""Keys with ids that users can remap. A choice may suggest one, for a front that has a keyboard."""

from dataclasses import dataclass

from tui.play.installed import table_names
from tui.prefs.settings import settings
from tui.words.i18n import N_

KEYS: dict[str, "Key"] = {}
"""Every key of the modules imported so far, by id."""
_AT_ANY_TABLE = ("table", "replay", "online")
_SYMBOLS = {"enter": "⏎", "up": "↑", "down": "↓", "left": "←", "right": "→"}
_ASCII_SYMBOLS = _SYMBOLS | {"enter": "enter", "left": "<-", "right": "->"}
"""Plain < and > are keys of their own."""
_SHORT = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "delete": "del", "backspace": "bksp"}


@dataclass(frozen=True)
class Key:
    """Declare these at the top of a module: `BUY = Key("metropolis.buy", "b", N_("buy"))`.

    `default` is one or more keys with spaces between: a character, or a name such as `enter` or `ctrl+s`.
    """

    id: str
    default: str
    name: str

    def __post_init__(self) -> None:
        if self.id:
            KEYS[self.id] = self

    def __bool__(self) -> bool:
        return bool(self.id)

    @property
    def bound(self) -> list[str]:
        """A default steps aside for a user's binding, so that a new key never spoils stored settings."""
        bindings = settings.keys
        keys = bindings.get(self.id, self.default).split()
        if self.id in bindings or not (bindings and scope(self.id)):
            return keys
        taken = {
            key
            for other, wished in bindings.items()
            for key in wished.split()
            if meet(self.id, other) and key not in KEYS.get(other, NO_KEY).default.split()
        }
        return [key for key in keys if key not in taken] or [f"alt+{keys[0]}"]

    @property
    def cap(self) -> str:
        """How the first of its keys is written on the screen."""
        key = self.bound[0] if self else ""
        return (_ASCII_SYMBOLS if settings.ascii else _SYMBOLS).get(key) or _SHORT.get(key, key)


def scope(key_id: str) -> str:
    """Where the key works: a game, `table`, the name of a page, or "" for everywhere."""
    return key_id.rpartition(".")[0].partition(".")[0]


def meet(one_id: str, other_id: str) -> bool:
    """Whether the two keys can be on one screen."""
    first, second = scope(one_id), scope(other_id)
    if first == second or "" in (first, second):
        return True
    shared = [name in _AT_ANY_TABLE for name in (first, second)]
    return all(shared) or (any(shared) and any(name in table_names() for name in (first, second)))


def is_remapped(key: str) -> bool:
    """Whether the user has given this key a job."""
    return any(key in keys.split() for keys in settings.keys.values())


NO_KEY = Key("", "", "")
CONFIRM = Key("confirm", "enter", N_("choose"))
BACK = Key("back", "escape", N_("back"))
YES = Key("yes", "y", N_("yes"))
