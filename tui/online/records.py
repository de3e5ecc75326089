"""Puts a finished online game among the user's saved games."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from engine.core.protocols import Seat
from engine.record import Player
from engine.record_file import record_from_data, write_record
from tui.players import profiles
from tui.players.cast import local_name
from tui.prefs.folders import games_folder


def keep_record(data: dict[str, Any], seat: Seat | None, profile: profiles.Profile) -> Path:
    """The same game always gets the same file, and nothing that a server wrote enters its name."""
    record = record_from_data(data)
    path = games_folder() / f"{record.game}-online-{sha256(str(record.id).encode()).hexdigest()[:12]}.json"
    if not path.exists():
        players = [_claimed(player, index == seat, profile) for index, player in enumerate(record.players)]
        write_record(path, record.model_copy(update={"players": players}))
    return path


def _claimed(player: Player, own: bool, profile: profiles.Profile) -> Player:
    """Statistics know a seat by its name. Where that would mislead, the copy says whose the seat is."""
    namesake = player.level is None and profiles.same_name(local_name(player.name), profile.name)
    owner = None if own == namesake else profile.id if own else f"online:{player.name.lower()}"[:100]
    return player.model_copy(update={"profile": owner})
