"""Where the games' data lies, and how their figures are read."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from engine.core.errors import BadSetup, GameError
from engine.core.phrases import N_

RULES_FOLDER = Path(__file__).parents[2] / "rules"
"""It is found by its path, since `import rules` would find a `rules.py` of the user's first."""

_UNREADABLE = N_("{file} cannot be read: {cause}")


@contextmanager
def figures(game: str, name: str) -> Iterator[dict[str, Any]]:
    """A JSON or TOML file's contents. A fault met while using them is reported as the file's."""
    path = RULES_FOLDER / game / name
    try:
        if path.suffix == ".json":
            data = json.loads(path.read_bytes())
        else:
            data = import_module("tomllib").loads(path.read_text(encoding="utf-8-sig"))
    except json.JSONDecodeError as error:
        raise BadSetup(N_("{file} is not valid JSON at line {line}."), file=path, line=error.lineno) from None
    except (OSError, ValueError) as error:
        raise BadSetup(_UNREADABLE, file=path, cause=error) from None
    try:
        yield data
    except (LookupError, TypeError, ValueError):
        check_figures(game, name, data)
        raise


def check_figures(game: str, name: str, data: Any) -> None:
    """Pydantic is too slow for start-up, so only the tests and a file that cannot be used come here."""
    from engine.validation import validated

    try:
        validated(import_module(f"{game}.formats.schema").DATA_FILES[name], data, BadSetup, name)
    except GameError as fault:
        raise BadSetup(_UNREADABLE, file=RULES_FOLDER / game / name, cause=fault) from None
