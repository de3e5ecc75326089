"""Records as JSON files: reading them with every fault placed, and writing them."""

import json
import re
from os import PathLike
from pathlib import Path
from typing import Any

from engine.core.bots import check_level
from engine.core.errors import BadFile, BadMove, BadPosition, GameError
from engine.core.phrases import N_
from engine.core.registry import load_game
from engine.match import Match
from engine.record import FORMAT, VERSION, Record, names_user_bot, new_id
from engine.storage.textfiles import parse_json, read_text, write_atomically
from engine.validation import validated

_ALWAYS_WRITTEN = ("format", "version", "game", "players", "options")


class _AtKey(GameError):
    """A fault and the record's key that holds it, by which its line is found."""


def _at(key: str, cause: GameError) -> _AtKey:
    return _AtKey("{cause}", key=key, cause=cause)


def record_from_data(data: Any) -> Record:
    """Check plain JSON data as a record, all but its moves. `Match(record)` checks those."""
    head = {str(key).strip().lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    if str(head.get("format")).strip().lower() != FORMAT:
        raise _at("format", GameError(N_('This is not a saved game: it lacks "format": "meeple-record".')))
    version = head.get("version")
    if type(version) is int and version > VERSION:
        template = N_(
            "This record is of version {found}, and this Meeple reads up to {known}. Update Meeple."
        )
        raise _at("version", GameError(template, found=version, known=VERSION))
    for key in ("version", "moves"):
        if key not in head:
            raise _at(key, GameError(N_("{place} is missing."), place=key))
    try:
        record = validated(Record, data, GameError)
    except GameError as cause:
        raise _at(str(cause.values["place"]).split(".")[0], cause) from None
    _check_table(record)
    return record


def _check_table(record: Record) -> None:
    key = "game"
    try:
        game = load_game(record.game)
        key, count = "players", len(record.players)
        game.check_players(count)
        for player in record.players:
            if player.level and not names_user_bot(player.level):
                check_level(game, player.level)
        key = "handovers"
        seats = [handover.seat for handover in record.handovers]
        if (result := record.result) and max(seats, default=0) < count:
            key, seats = "result", [*result.winners, result.forfeited or 0]
            if not len(result.places) == len(result.scores) == count:
                raise GameError(N_("The result needs a place and a score for each player."))
        if max(seats, default=0) >= count:
            raise GameError(N_("There is no seat {seat} in this game."), seat=max(seats))
        key = "options"
        game.start(count, record.options)
        if record.position is not None:
            game.from_position(record.position, count, record.options)
    except GameError as cause:
        raise _at("position" if isinstance(cause, BadPosition) else key, cause) from None


def read_record(file: str | PathLike[str]) -> Record:
    """The file's record, with its moves not yet checked."""
    path = Path(file)
    text = read_text(path)
    try:
        return record_from_data(parse_json(text, path))
    except _AtKey as fault:
        found = re.search(rf'"{re.escape(fault.values["key"])}"\s*:', text, re.IGNORECASE)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise BadFile.at(path, fault.values["cause"], line) from None


def open_match(file: str | PathLike[str]) -> Match:
    """The file's game with every move checked. If a move is at fault, the error's `cause` is a `BadMove`."""
    record = read_record(file)
    try:
        return Match(record)
    except BadMove as cause:
        raise BadFile.at(file, cause) from None


def salvage(record: Record) -> Match:
    """The game up to its first bad move, as a copy that keeps the result."""
    try:
        return Match(record)
    except BadMove as fault:
        good = record.moves[: fault.played]
    return Match(record.model_copy(update={"moves": good, "id": new_id(), "salvaged_from": record.id or ""}))


def record_data(record: Record) -> dict[str, Any]:
    """Plain JSON data, without the optional keys that say nothing."""
    data = record.model_dump(exclude_defaults=True, exclude={"moves"})
    data["players"] = [
        {"name": player.name, "kind": player.kind} | written
        for player, written in zip(record.players, data["players"], strict=True)
    ]
    head = {key: data[key] if key in data else getattr(record, key) for key in _ALWAYS_WRITTEN}
    return head | data | {"moves": record.moves}


def record_text(record: Record) -> str:
    """One key to a line and then one move to a line, so that people can read and compare records."""
    data = record_data(record)
    moves = json.dumps(data.pop("moves"), ensure_ascii=False, separators=(",\n    ", ": "))[1:-1]
    lines = [f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}," for key, value in data.items()]
    return "\n".join(["{", *lines, '  "moves": [', f"    {moves}".rstrip(), "  ]", "}", ""])


def write_record(file: str | PathLike[str], record: Record) -> None:
    write_atomically(Path(file), record_text(record))
