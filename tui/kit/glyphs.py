"""ASCII mode: each symbol becomes one plain character, so that no layout changes."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

from tui.prefs.settings import settings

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
def _stand_in(char: str) -> str:
    if char in _ASCII:
        return _ASCII[char]
    # Letters stay, and so does wide punctuation: they are somebody's name or language.
    if char.isascii() or unicodedata.category(char)[0] in "LMN" or cell_len(char) != 1:
        return char
    return "+" if "\u2500" <= char <= "\u257f" else "*"


def shown(text: str) -> str:
    if text.isascii() or not settings.ascii:
        return text
    return "".join(map(_stand_in, text))
