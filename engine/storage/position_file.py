"""A position as a JSON file, from which a game can begin."""

from pathlib import Path
from typing import Any

from engine.core.errors import BadPosition, GameError
from engine.core.game import AnyGame, Options
from engine.core.phrases import N_
from engine.record import lower_case
from engine.storage.textfiles import blaming, read_json

MAX_BYTES = 2**20


def read_position(
    path: Path, game: AnyGame, players: int | None, options: Options
) -> tuple[dict[str, Any], int, dict[str, Any]]:
    """The position, its number of players, and the options: the file's own `options` under those given."""
    data = read_json(path, MAX_BYTES)
    with blaming(path):
        position = lower_case(data)
        own = position.pop("options", {}) if isinstance(position, dict) else None
        if not isinstance(own, dict):
            raise BadPosition(N_("A position is a JSON object, and so are its options."))
        options = game.spell_out(own) | game.spell_out(options)
        faults: list[GameError] = []
        for count in [players] if players else _likely_counts(position, game):
            try:
                game.from_position(position, count, options)
            except BadPosition as fault:
                faults.append(fault)
            else:
                return position, count, options
        raise faults[0]


def _likely_counts(position: dict[str, Any], game: AnyGame) -> list[int]:
    """A position does not state its number of players, but a list of objects in it has one for each."""
    lengths = [
        len(value)
        for value in position.values()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    ]
    return sorted(game.player_counts, key=lambda count: (count not in lengths, abs(count - 3)))
