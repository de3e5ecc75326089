"""ASCII mode: each symbol becomes one plain character, so that no layout changes."""

import unicodedata
from functools import lru_cache

from tui.prefs.settings import settings
from tui.words.graphemes import graphemes, is_simple

_STAND_INS = {
    "-": "─━┄┅┈┉╌╍═╴╶−–—▬",
    "|": "│┃┆┇┊┋╎╏║╵╷▮▌▐▏▕▎▍",
    ":": "▯",
    "#": "█▓▉▊▋▇▆■▣╫♯",
    "=": "▅▄≡≈",
    "_": "▁▂▃",
    ".": "·…░∙⋯",
    "%": "▒♣",
    "'": "‘’▀▔",
    '"': "“”",
    "<": "←◀◂‹«⏎↵↙",
    ">": "→▶▸►›»↘",
    "^": "↑▲▴△↗↖",
    "n": "⌂",
    "@": "♥",
    "v": "↓▼▾▽✓✔",
    "o": "●•○◦◯",
    "x": "×✗✘",
    "&": "◆◇",
    "m": "♂",
    "f": "♀",
    "z": "☾",
    "Y": "¥",
    "E": "€",
    "L": "£",
    " ": "\u00a0",
}
_ASCII = {symbol: plain for plain, symbols in _STAND_INS.items() for symbol in symbols}


@lru_cache(maxsize=4096)
def _stand_in(grapheme: str) -> str:
    if grapheme in _ASCII:
        return _ASCII[grapheme]
    # Letters, emoji and wide punctuation stay: they are somebody's name or language.
    if grapheme.isascii() or not is_simple(grapheme) or unicodedata.category(grapheme)[0] in "LN":
        return grapheme
    if unicodedata.east_asian_width(grapheme) in ("W", "F"):
        return grapheme
    return "+" if "\u2500" <= grapheme <= "\u257f" else "*"


def shown(text: str) -> str:
    if text.isascii() or not settings.ascii:
        return text
    return "".join(map(_stand_in, graphemes(text)))
