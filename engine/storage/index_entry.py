"""What the index knows about one file, and how that is read from its record."""

import json
import zlib
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.errors import BadFile, BadMove, GameError
from engine.core.facts import Event
from engine.core.game import AnyGame
from engine.match import Match
from engine.record import Record
from engine.record_file import read_record
from engine.stats.absences import earned_places, left_for_good
from engine.stats.ratings import Mark, marks, stood_in
from engine.storage.games_folder import GameFile


class SeatEntry(NamedTuple):
    """Who sat in a seat, and how they did. Place and score are 0 until the game is over."""

    name: str
    kind: str
    profile: str | None
    place: int
    score: int
    stood_in: bool
    left: bool
    """For good, from a game that is over."""
    looks: str
    """The character and the token."""


class GameDetails(NamedTuple):
    moves: int
    round: int
    seats: list[SeatEntry]
    marks: list[Mark]
    by_rules: bool
    """Whether it ended as the rules say, and not by a forfeit, a cap, a resignation or the clock."""
    variant: dict[str, Any]
    """The options that differ from the standard game's, and the `minutes` of a timed one."""


class Entry(NamedTuple):
    """All but the last field are a row of the index. What few rows need is unpacked on demand."""

    path: str
    stamp: str
    modified: int
    date: str
    game: str = ""
    title: str = ""
    names: str = ""
    finished: bool = False
    identity: str = ""
    """The game's id, which copies share. Empty if the record has none."""
    fingerprint: str = ""
    """Of the players and the moves. It recognises the copies of a record with no id."""
    packed_details: str = "[0, 0, [], [], false, {}]"
    packed_tallies: bytes = b""
    fault: GameError | None = None

    @property
    def details(self) -> GameDetails:
        moves, round_, seats, found, by_rules, variant = json.loads(self.packed_details)
        return GameDetails(moves, round_, [SeatEntry(*seat) for seat in seats], found, by_rules, variant)

    def with_details(self, details: GameDetails) -> "Entry":
        return self._replace(packed_details=json.dumps(details))

    @property
    def tallies(self) -> list[dict[str, int]]:
        """The game's own counts for each seat of a finished game."""
        counts: list[dict[str, int]] = json.loads(zlib.decompress(self.packed_tallies))
        return counts


def read_entry(file: GameFile) -> Entry:
    """Check every move of a file. One that is damaged gives an entry with its fault."""
    date = datetime.fromtimestamp(file.modified // 10**9, UTC).isoformat()
    entry = Entry(file.path, file.stamp, file.modified, date)
    try:
        record = read_record(Path(file.path))
    except BadFile as fault:
        return entry._replace(fault=fault)
    entry = entry._replace(
        date=record.updated or record.started or entry.date,
        game=record.game,
        title=record.title or "",
        names="\n".join(player.name for player in record.players),
    )
    events: list[Event] = []
    try:
        match = Match(record, events=events)
    except BadMove as fault:
        return entry._replace(fault=BadFile.at(file.path, fault))
    tallies = json.dumps(match.game.tally(events, match.state)) if match.over else ""
    return entry._replace(
        finished=match.over,
        identity=(record.id if record.salvaged_from is None else record.salvaged_from) or "",
        fingerprint=_fingerprint(match, record),
        packed_tallies=zlib.compress(tallies.encode()) if tallies else b"",
    ).with_details(details_of(match))


@lru_cache(maxsize=8192)
def _as_written(game: AnyGame, move: str) -> str:
    return str(game.parse(move))


def _fingerprint(match: Match, record: Record) -> str:
    seats = [(player.name, player.kind) for player in match.players]
    moves = [_as_written(match.game, move) for move in record.moves]
    game: list[Any] = [match.game.name, seats, match.header.position, moves]
    return sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()[:24]


def details_of(match: Match) -> GameDetails:
    result, absent, nothing = match.result, stood_in(match), [0] * len(match.players)
    places, scores = (earned_places(match), result.scores) if result else (nothing, nothing)
    left = left_for_good(match) if result else []
    seats = [
        SeatEntry(
            player.name,
            player.kind,
            player.profile,
            places[seat],
            scores[seat],
            seat in absent,
            seat in left,
            f"{player.character} {player.token}",
        )
        for seat, player in enumerate(match.players)
    ]
    by_rules = match.state.to_act is None and not (match.resigned() or left or match.time_called)
    clock, variant = match.header.clock, match.game.variant(match.header.options)
    variant |= {"minutes": round(clock.limit / 60, 2)} if clock else {}
    return GameDetails(len(match.history), match.state.round, seats, marks(match), by_rules, variant)
