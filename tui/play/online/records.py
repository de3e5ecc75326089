"""Puts a finished online game among the user's saved games."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from engine.core.errors import BadFile
from engine.core.protocols import Seat
from engine.record import Player, Record
from engine.record_file import read_record, record_from_data, write_record
from tui.players import profiles
from tui.players.seating import STRANGER, STRANGER_BOT
from tui.prefs.folders import games_folder


def keep_record(data: dict[str, Any], seat: Seat | None, profile: profiles.Profile) -> Path:
    """The same game always gets the same file, and nothing that a server wrote enters its name."""
    record = record_from_data(data)
    path = games_folder() / f"{record.game}-online-{sha256(str(record.id).encode()).hexdigest()[:12]}.json"
    if path.exists():
        # Another profile of this machine may have sat at the same table.
        with suppress(BadFile):
            if (kept := read_record(path)) != (claimed := _claimed(kept, seat, profile)):
                write_record(path, claimed)
    else:
        players = [player.model_copy(update={"profile": _stranger(player)}) for player in record.players]
        write_record(path, _claimed(record.model_copy(update={"players": players}), seat, profile))
    return path


def _stranger(player: Player) -> str | None:
    prefix = STRANGER_BOT if player.bot else STRANGER
    return None if player.level else f"{prefix}{player.name.lower()}"[:100].strip()


def _claimed(record: Record, seat: Seat | None, profile: profiles.Profile) -> Record:
    """A profile has one seat, even if a second person played from another of its windows."""
    if any(player.profile == profile.id for player in record.players):
        return record
    players = [
        player.model_copy(update={"profile": profile.id})
        if index == seat and (player.profile or STRANGER).startswith(STRANGER)
        else player
        for index, player in enumerate(record.players)
    ]
    return record.model_copy(update={"players": players})
