"""Each player's statistics and rating in one game, and that game's records, from its finished games."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.core.protocols import Seat
from engine.match import Match
from engine.record import HUMAN
from engine.stats.ratings import Rating, first_rating, rate
from engine.storage.index_entry import Entry, GameDetails, SeatEntry, details_of


class Who(NamedTuple):
    """A person, or all the CPUs of one level."""

    key: str
    name: str
    """A person's name, or the level."""
    is_cpu: bool = False
    is_namesake: bool = False
    """Someone without a profile, who has the name of one."""


Identify = Callable[[SeatEntry], Who]


def by_name(sitter: SeatEntry) -> Who:
    return Who(
        f"profile:{sitter.profile}" if sitter.profile else f"name:{sitter.name.casefold()}", sitter.name
    )


@dataclass
class HeadToHead:
    """Games finished ahead of, level with and behind one rival."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


class PlayedSeat(NamedTuple):
    game_id: str
    date: str
    path: str
    seat: Seat


class ShownRating(NamedTuple):
    points: int | None = None
    provisional: bool = False


@dataclass
class Career:
    """A level that fills several seats plays one game, judged by its best seat. Averages are by seat."""

    who: Who
    rating: Rating
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    seats: int = 0
    place_total: int = 0
    score_total: int = 0
    points: list[tuple[str, int]] = field(default_factory=list)
    """The date of each rated game, and the rating's points after it."""
    rivals: dict[str, HeadToHead] = field(default_factory=dict)
    played: list[PlayedSeat] = field(default_factory=list)
    tally: Counter[str] = field(default_factory=Counter)

    @property
    def rated(self) -> int:
        return len(self.points)

    @property
    def shown(self) -> ShownRating:
        """Empty until a game is rated."""
        return ShownRating(self.rating.points, self.rating.provisional) if self.rated else ShownRating()

    @property
    def average_place(self) -> float:
        return self.place_total / self.seats

    @property
    def average_score(self) -> float:
        return self.score_total / self.seats

    def _add_game(self, place: int) -> None:
        self.games += 1
        self.wins += place == 1
        self.streak = self.streak + 1 if place == 1 else 0
        self.best_streak = max(self.best_streak, self.streak)

    def _add_rival(self, key: str, lead: int) -> None:
        versus = self.rivals.setdefault(key, HeadToHead())
        versus.ahead += lead > 0
        versus.level += lead == 0
        versus.behind += lead < 0


class Best(NamedTuple):
    """A record, which stays with whoever set it first."""

    value: int
    holder: str
    """The key of a career."""
    date: str
    path: str


class RatingChange(NamedTuple):
    """In points."""

    before: int
    after: int
    provisional: bool

    @property
    def gain(self) -> int:
        return self.after - self.before


class League:
    """One game's careers. Add its finished games oldest first."""

    def __init__(self, game: str, identify: Identify = by_name) -> None:
        self._game, self._identify = game, identify
        self.games = 0
        self.careers: dict[str, Career] = {}
        self.variants: list[dict[str, Any]] = []
        """Those that have records, the last played first."""
        self._records: defaultdict[str, dict[str, Best]] = defaultdict(dict)
        self._streaks: dict[str, Best] = {}

    def records_of(self, variant: Mapping[str, Any]) -> dict[str, Best]:
        """Of rated seats: `score`, `fastest_win` in rounds, `streak`, and each plain key of the tally.

        Only games of the one variant are compared, but a streak runs through all games.
        """
        return self._records.get(json.dumps(variant, sort_keys=True), {}) | self._streaks

    @property
    def records(self) -> dict[str, Best]:
        """Of the standard game."""
        return self.records_of({})

    @property
    def ranking(self) -> list[Career]:
        """The best first, and those with no rated game last."""
        return sorted(
            self.careers.values(),
            key=lambda career: (not career.rated, -career.rating.points, -career.wins, career.who),
        )

    def add(self, entry: Entry) -> None:
        details, tallies = entry.details, entry.tallies
        careers = [self._career(sitter) for sitter in details.seats]
        self.games += 1
        best: dict[str, int] = {}
        for career, sitter, tally in zip(careers, details.seats, tallies, strict=True):
            career.seats += 1
            career.place_total += sitter.place
            career.score_total += sitter.score
            career.tally.update(tally)
            best[career.who.key] = min(sitter.place, best.get(career.who.key, sitter.place))
        for seat, career in enumerate(careers):
            career.played.append(PlayedSeat(entry.identity, entry.date, entry.path, seat))
        for key, place in best.items():
            self.careers[key]._add_game(place)
            for rival in best.keys() - {key}:
                self.careers[key]._add_rival(rival, best[rival] - place)
        rated = _rated_seats(details)
        self._rate(entry, [(careers[seat].who.key, details.seats[seat].place) for seat in rated])
        if rated:
            self.variants = [details.variant, *(other for other in self.variants if other != details.variant)]
        records = self._records[json.dumps(details.variant, sort_keys=True)]
        for seat in rated:
            if not details.seats[seat].left:
                _note_records(records, entry, careers[seat], _feats(details, seat, tallies[seat]))
            if details.seats[seat].place == 1:
                _note_records(self._streaks, entry, careers[seat], {"streak": careers[seat].streak})

    def changes(self, details: GameDetails) -> dict[Seat, RatingChange]:
        """What a game does to each seat's rating if it is added next. A seat not rated is left out."""
        keys = {seat: self._who(details.seats[seat]).key for seat in _rated_seats(details)}
        before = {key: self._rating(key) for key in keys.values()}
        after = rate(before, [(key, details.seats[seat].place) for seat, key in keys.items()])
        return {
            seat: RatingChange(before[key].points, after[key].points, after[key].provisional)
            for seat, key in keys.items()
            if after
        }

    def _rating(self, key: str) -> Rating:
        return self.careers[key].rating if key in self.careers else first_rating(self._game, key)

    def _who(self, sitter: SeatEntry) -> Who:
        is_cpu = sitter.kind != HUMAN
        return Who(sitter.kind, sitter.kind.removeprefix("cpu:"), True) if is_cpu else self._identify(sitter)

    def _career(self, sitter: SeatEntry) -> Career:
        who = self._who(sitter)
        if who.key not in self.careers:
            self.careers[who.key] = Career(who, self._rating(who.key))
        self.careers[who.key].who = who
        return self.careers[who.key]

    def _rate(self, entry: Entry, places: list[tuple[str, int]]) -> None:
        for key, rating in rate({key: self.careers[key].rating for key, _ in places}, places).items():
            self.careers[key].rating = rating
            self.careers[key].points.append((entry.date, rating.points))


def _rated_seats(details: GameDetails) -> list[Seat]:
    seats = [] if details.marks else details.seats
    return [seat for seat, sitter in enumerate(seats) if sitter.place and not sitter.stood_in]


def _note_records(records: dict[str, Best], entry: Entry, career: Career, feats: Mapping[str, int]) -> None:
    for name, value in feats.items():
        held = records.get(name)
        if held is None or (value < held.value if name == "fastest_win" else value > held.value):
            records[name] = Best(value, career.who.key, entry.date, entry.path)


def _feats(details: GameDetails, seat: int, tally: Mapping[str, int]) -> dict[str, int]:
    feats = {name: value for name, value in tally.items() if ":" not in name}
    feats["score"] = details.seats[seat].score
    if details.seats[seat].place == 1 and details.by_rules:
        feats["fastest_win"] = details.round
    return feats


def leagues(games: Iterable[Entry], identify: Identify = by_name) -> dict[str, League]:
    """By game. Pass `engine.storage.game_index.counted(entries)`, which has each game once."""
    found: dict[str, League] = {}
    for entry in games:
        if entry.game not in found:
            found[entry.game] = League(entry.game, identify)
        found[entry.game].add(entry)
    return found


def rating_changes(
    match: Match, games: Iterable[Entry], identify: Identify = by_name
) -> dict[Seat, RatingChange]:
    """What one finished game did to each rated seat. `games` is as for `leagues`, with or without it."""
    league = League(match.game.name, identify)
    for entry in games:
        if entry.identity == match.header.id:
            # Only the saved copy of an online game says whose seats they were.
            return league.changes(entry.details)
        if entry.game == match.game.name:
            league.add(entry)
    return league.changes(details_of(match))
