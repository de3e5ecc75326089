"""What a key press is called, and the keys that move about in a terminal."""

import unicodedata

from engine.core.phrases import printable
from tui.kit.keyboard_layouts import latin_key
from tui.play.keys import Key, is_remapped
from tui.words.i18n import N_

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
ALL_KEYS = Key("all-keys", ".", N_("all keys"))
SCROLLING = (UP, DOWN, PAGE_UP, PAGE_DOWN, FIRST, LAST)
