"""A household's own sets of rules for a game, by name, and the rules that it last played by."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from engine.core.errors import BadFile, GameError
from engine.core.game import AnyGame
from engine.core.phrases import N_
from engine.record import Lenient, RulesData
from engine.storage.locks import sole_writer
from engine.storage.textfiles import read_json, write_atomically
from engine.validation import validated
from tui.prefs.folders import data_folder
from tui.prefs.settings import settings

MAX_BYTES = 100_000
MOST_SETS = 50
LONGEST_NAME = 20


class NamedSet(Lenient):
    name: Annotated[str, Field(min_length=1, max_length=100)]
    options: RulesData = Field(default_factory=dict)


class RuleSets(Lenient):
    version: Literal[1] = 1
    sets: Annotated[list[NamedSet], Field(max_length=MOST_SETS)] = Field(default_factory=list)
    last: RulesData | None = None


def name_key(name: str) -> str:
    """Names that have the same key are the same name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _path(game: AnyGame) -> Path:
    return data_folder() / "rule-sets" / f"{game.name}.json"


def read_sets(game: AnyGame) -> RuleSets:
    path = _path(game)
    if not (settings.writable and path.exists()):
        return RuleSets()
    data = read_json(path, MAX_BYTES)
    try:
        saved = validated(RuleSets, data, GameError)
        for options in [saved.last, *(entry.options for entry in saved.sets)]:
            game.start(game.player_counts[0], options)
    except GameError as cause:
        raise BadFile.at(path, cause) from None
    return saved


def change_sets(game: AnyGame, name: str, options: dict[str, object] | None) -> None:
    """Save a set under a name, or with None delete it. A file that cannot be read is left alone."""
    with _editing(game) as changes:
        sets = [entry for entry in read_sets(game).sets if name_key(entry.name) != name_key(name)]
        if options is not None:
            sets.append(validated(NamedSet, {"name": name, "options": options}, GameError))
        if len(sets) > MOST_SETS:
            raise GameError(N_("At most {most} sets can be saved. Delete one first."), most=MOST_SETS)
        changes["sets"] = sets


def remember_rules(game: AnyGame, options: dict[str, object]) -> None:
    with _editing(game) as changes:
        changes["last"] = options


@contextmanager
def _editing(game: AnyGame) -> Iterator[dict[str, object]]:
    changes: dict[str, object] = {}
    with sole_writer(_path(game)) if settings.writable else nullcontext():
        yield changes
        saved = read_sets(game).model_copy(update=changes)
        if settings.writable:
            write_atomically(_path(game), json.dumps(saved.model_dump(), ensure_ascii=False, indent=2) + "\n")
