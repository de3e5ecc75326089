"""Every bound that a server enforces, and the counters that enforce the rates."""

from collections.abc import Hashable
from time import monotonic
from typing import NamedTuple

NAME_LENGTH = 24
CHAT_LENGTH = 200
CHAT_LINES = 200
MOVES_AT_ONCE = 200
MESSAGE_BYTES = 16_384
DAY = 86_400
DAYS_OFF = 14
"""For one player in one game."""
LEAGUE_ENTRANTS = range(3, 33)
LEAGUE_ROUNDS = range(1, 13)
LEAGUE_DECISION_SECONDS = 120
"""For a league whose terms would let one player hold it up for ever."""


class Rate(NamedTuple):
    """So many at once, which come back evenly over so many seconds."""

    most: int
    seconds: float


class Limits(NamedTuple):
    connections: int = 5000
    connections_per_address: int = 128
    visitors: int = 1000
    """Browsers' tabs."""
    visitors_per_address: int = 100
    tables: int = 20_000
    tables_per_address: int = 64
    tables_per_player: int = 20
    leagues: int = 500
    leagues_per_address: int = 32
    leagues_per_player: int = 5
    """That are not over."""
    no_shows: int = 2
    """After so many in a row, an entrant is out of the league."""
    no_show_seconds: float = 300
    """A league's table waits so long for its players, unless it is one of days."""
    idle_league_seconds: float = 90 * DAY
    """A league is kept so long before its start, and after its end."""
    listed_tables: int = 100
    devices: int = 4
    """That a personal code lets in."""
    windows: int = 16
    """Connections with one secret. One more ends the oldest."""
    spectators: int = 24
    unread_bytes: int = 2**20
    moves_per_game: int = 30_000

    messages: Rate = Rate(100, 5)
    greetings: Rate = Rate(300, 60)
    """From one address."""
    keys: Rate = Rate(200, 4)
    """From a browser's tab, its pings included."""
    chat: Rate = Rate(6, 12)
    chat_per_address: Rate = Rate(18, 12)
    """In one place, from its players or from the others there."""
    rests: Rate = Rate(6, 60)
    """And proposals."""
    wrong_passwords: Rate = Rate(30, 1800)
    """Many at once, since a whole class may share an address. They come back slowly."""
    wrong_codes: Rate = Rate(30, 900)
    wrong_from_everyone: Rate = Rate(60, 300)

    offers: int = 10
    offers_over_days: int = 3
    """By one person between two throws of the dice."""
    floor_requests: int = 6
    """By one person in one turn."""
    floor_seconds: float = 120
    floor_seconds_per_turn: float = 20
    """What each turn gives back of the floor time that a person has used."""
    timeouts: int = 3
    """After so many in a row, the CPU keeps the seat until its person comes back."""

    greeting_seconds: float = 10
    grace_seconds: float = 30
    vanished_seconds: float = 600
    """One for whom a CPU has played so long in their absence blocks no vote. Not at a table of days."""
    unchecked_seconds: float = 1
    """The most that counts of a time in which the server was asleep or could not write."""
    thinking_seconds: float = 60
    empty_table_seconds: float = 600
    empty_game_seconds: float = 48 * 3600
    empty_days_seconds: float = 60 * DAY
    loaded_seconds: float = 120
    """An empty table stays in memory so long, which is longer than any of its rates remembers."""
    idle_visitor_seconds: float = 1800
    double_tap_seconds: float = 0.25
    lobby_frame_seconds: float = 2
    """A tab that idles in the lobby is drawn no more often."""
    away_seconds: float = 5
    """A tab whose page is gone for so long counts as disconnected."""
    tab_seconds: float = 600
    """And after so long, what was half done in it is forgotten."""
    sweep_seconds: float = 2
    pace: float = 1
    """A factor on the pauses between CPU moves."""


class Bucket:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left, self._at = float(rate.most), monotonic()

    def left(self) -> float:
        now, (most, seconds) = monotonic(), self._rate
        self._left, self._at = min(self._left + (now - self._at) * most / seconds, most), now
        return self._left

    def take(self, cost: int = 1) -> bool:
        if enough := self.left() >= cost:
            self._left -= cost
        return enough

    def wait(self) -> float:
        """Seconds until one more may be taken."""
        return max(1 - self.left(), 0) * self._rate.seconds / self._rate.most


class Buckets:
    """One for each key, which outlasts a connection. A full one is as good as none, and is forgotten."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._crowd = rate, 100
        self._buckets: dict[Hashable, Bucket] = {}

    def __getitem__(self, key: Hashable) -> Bucket:
        if key not in self._buckets:
            if len(self._buckets) > self._crowd:
                most = self._rate.most
                self._buckets = {old: bucket for old, bucket in self._buckets.items() if bucket.left() < most}
                self._crowd = 2 * len(self._buckets) + 100
            self._buckets[key] = Bucket(self._rate)
        return self._buckets[key]


class Guesses:
    """Wrong guesses at a secret, by address and in all, so that many addresses guess no faster."""

    def __init__(self, each: Rate, everyone: Rate) -> None:
        self._by_address, self._everyone = Buckets(each), Bucket(everyone)

    def wait(self, address: str) -> float:
        return max(self._everyone.wait(), self._by_address[address].wait())

    def miss(self, address: str) -> None:
        self._by_address[address].take()
        self._everyone.take()
