"""Reads the TOML files that users edit: settings and skins."""

import re
import tomllib
from pathlib import Path
from typing import Any
from unicodedata import normalize

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.storage.textfiles import read_text

MAX_BYTES = 100_000
_LINES_BACK = 300
NEWER_FORMAT = N_("It is in format {found:quoted}, and this version of Meeple reads format {known}.")

# Strings and comments are matched only so that they are passed over.
_LOOSELY_TYPED = re.compile(
    r"""(?s:"{3}.*?"{3}|'{3}.*?'{3})|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*"""
    r"|((?i:\b(?:true|false)\b)|[\u00a0\u3000＝０-９])"
)


def read_toml_text(path: Path) -> str:
    """The file's text, with `True`, and an input method's spaces, digits and `=`, as TOML spells them."""
    return _LOOSELY_TYPED.sub(
        lambda found: normalize("NFKC", found[1]).lower() if found[1] else found[0],
        read_text(path, MAX_BYTES),
    )


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_toml_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        reason, _, place = str(error).partition(" (at ")
        line = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", place)) else len(lines)
        if not found or _is_toml(lines[line - 1 : line]):
            # The parser has run on past an unclosed quote or bracket. Go back to where that was opened.
            earlier = range(line, max(line - _LINES_BACK, 0), -1)
            line = next((start for start in earlier if _is_toml(lines[: start - 1])), line)
        template = N_("This is not valid TOML ({reason}): {found:quoted}.")
        raise BadFile.at(
            path, GameError(template, reason=reason, found=lines[line - 1].strip()), line
        ) from None


def _is_toml(lines: list[str]) -> bool:
    try:
        tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError):
        return False
    return True


def folded(key: str) -> str:
    """A key or a fixed word, whatever its letter case and whichever way its parts are joined."""
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def written(value: object) -> str:
    """A value as a message repeats it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
