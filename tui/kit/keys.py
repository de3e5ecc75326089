"""Keys with ids that users can remap, and the actions that they run."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from engine.core.phrases import printable
from tui.kit.keyboard_layouts import latin_key
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words

KEYS: dict[str, "Key"] = {}
"""Every key of the modules imported so far, by id."""

_SYMBOLS = {"enter": "⏎", "up": "↑", "down": "↓", "left": "←", "right": "→"}
_ASCII_SYMBOLS = _SYMBOLS | {"enter": "enter", "left": "<-", "right": "->"}
"""Plain < and > are keys of their own."""
_SHORT = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "delete": "del", "backspace": "bksp"}
_FROM_KANA_KEYBOARD = {
    "ー": "-",
    "・": "/",
    "。": ".",
    "、": ",",
    "「": "[",
    "」": "]",
    "−": "-",
    " ": "space",
}


@dataclass(frozen=True)
class Key:
    """Declare these at the top of a module: `BUY = Key("metropolis.buy", "b", N_("buy"))`.

    `default` is one or more keys with spaces between: a character, or a name such as `enter` or `ctrl+s`.
    """

    id: str
    default: str
    name: str
    yields: bool = False
    """It steps aside for a user's binding. Set it on every new key, so that stored settings stay valid."""

    def __post_init__(self) -> None:
        KEYS[self.id] = self

    @property
    def bound(self) -> list[str]:
        keys = settings.keys.get(self.id, self.default).split()
        if self.yields and self.id not in settings.keys:
            return [key for key in keys if not is_remapped(key)] or [f"alt+{keys[0]}"]
        return keys

    @property
    def cap(self) -> str:
        """How the first of its keys is written on the screen."""
        key = self.bound[0]
        return (_ASCII_SYMBOLS if settings.ascii else _SYMBOLS).get(key) or _SHORT.get(key, key)


def is_remapped(key: str) -> bool:
    """Whether the user has given this key a job."""
    return any(key in keys.split() for keys in settings.keys.values())


def typed_text(key: str, character: str | None) -> str | None:
    """What a key press puts into a text field."""
    return character if character and printable(character) == character and "alt+" not in key else None


def pressed(key: str, character: str | None) -> str:
    """The name of a key press. Full-width, capital and non-Latin letters count as the plain ones."""
    if not (character := typed_text(key, character)):
        return key
    plain = unicodedata.normalize("NFKC", character).lower()
    if not plain.isascii() and not is_remapped(plain):
        plain = latin_key(character) or plain
    return _FROM_KANA_KEYBOARD.get(plain, plain)


@dataclass
class Action:
    """Something that can be done now. The footer, the buttons and the keyboard all come from these."""

    key: Key
    run: Callable[[], object]
    label: Words = ""
    """The button's words, and the footer's unless `brief` is given. By default, the key's name."""
    brief: Words = ""
    why_not: Words | None = None
    """If given, the action is greyed out, and trying it shows this."""
    commits: bool = False
    """It spends or gives up something, so a held or stray key must not run it."""
    listed: bool = True
    """False keeps it out of the footer, though not out of the list of all keys."""

    @property
    def words(self) -> Line:
        return Line(self.label or _(self.key.name))


CONFIRM = Key("confirm", "enter", N_("choose"))
BACK = Key("back", "escape", N_("back"))
UP = Key("up", "up k", N_("up"))
DOWN = Key("down", "down j", N_("down"))
LEFT = Key("left", "left h", N_("left"))
RIGHT = Key("right", "right l", N_("right"))
PAGE_UP = Key("page-up", "pageup", N_("page up"))
PAGE_DOWN = Key("page-down", "pagedown", N_("page down"))
FIRST = Key("first", "home", N_("to the start"))
LAST = Key("last", "end", N_("to the end"))
NEXT = Key("next", "tab", N_("next"))
PREVIOUS = Key("previous", "shift+tab", N_("previous"))
TOGGLE = Key("toggle", "space", N_("add or remove"))
MORE = Key("more", "+ =", N_("more"))
LESS = Key("less", "-", N_("less"))
YES = Key("yes", "y", N_("yes"))
ALL_KEYS = Key("all-keys", ".", N_("all keys"))
SCROLLING = (UP, DOWN, PAGE_UP, PAGE_DOWN, FIRST, LAST)
