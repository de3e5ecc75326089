"""Skill ratings by the Plackett-Luce model of `openskill`, and which games and seats may be rated."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import lcm
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.core import timing
from engine.core.data import RULES_FOLDER
from engine.core.protocols import Seat
from engine.match import Match
from engine.stats.absences import GONE, absences, earned_places, left_for_good, still_away

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

Mark = Literal["undo", "hints", "position", "branch", "salvaged", "unplayed", "stopped"]

RATINGS_FILE = "ratings.json"
START = 1000
"""The points of a newcomer, and of `normal`."""
_POINTS_PER_MU = 30
"""This is nearly Elo's scale: in a game of two, a lead of 400 points wins ten times in eleven."""
_FAIRLY_SURE = 4.0


class Rating(NamedTuple):
    """A belief about someone's skill. `Rating()` is a newcomer's."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def points(self) -> int:
        """What a ranking shows and sorts by."""
        return round(START + _POINTS_PER_MU * (self.mu - Rating().mu))

    @property
    def fixed(self) -> bool:
        return not self.sigma

    @property
    def provisional(self) -> bool:
        return self.sigma > _FAIRLY_SURE


@cache
def _measured() -> dict[tuple[str, str], Rating]:
    return {
        (path.parent.name, f"cpu:{level}"): Rating(Rating().mu + (points - START) / _POINTS_PER_MU, 0.0)
        for path in RULES_FOLDER.glob(f"*/{RATINGS_FILE}")
        for level, points in json.loads(path.read_bytes())["ratings"].items()
    }


def first_rating(game: str, who: str) -> Rating:
    """The fixed rating of a `cpu:LEVEL` that was measured in the arena, and a newcomer's for anyone else."""
    return _measured().get((game, who), Rating())


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    # The default gamma damps the fall of sigma, which would keep a rating provisional for dozens of games.
    return PlackettLuce(gamma=lambda *_: 1.0)


def rate(ratings: Mapping[str, Rating], places: Sequence[tuple[str, int]]) -> dict[str, Rating]:
    """The new ratings after one game, from a (who, place) pair for each rated seat.

    Whoever fills several seats, as a CPU level may, gets the mean of their updates, and so do equals
    over the places that they share. A game with nobody to be compared with gives nothing.
    """
    if len({who for who, _place in places}) < 2:
        return {}
    model = _model()
    updates: dict[str, list[Rating]] = {who: [] for who, _place in places}
    for order in _untied_orders(places):
        before = [ratings.get(who, Rating()) for who in order]
        after = model.rate([[model.rating(*old)] for old in before])
        for who, old, (new,) in zip(order, before, after, strict=True):
            updates[who].append(old if old.fixed else Rating(new.mu, new.sigma))
    return {who: Rating(*map(fmean, zip(*found, strict=True))) for who, found in updates.items()}


def _untied_orders(places: Sequence[tuple[str, int]]) -> Iterator[list[str]]:
    """Finishing orders, best first, in which equals take each of their places equally often.

    openskill's own rule for ties divides the gain among the equals, so that a worse place can gain more.
    """
    groups = [
        sorted(who for who, place in places if place == shared) for shared in sorted({at for _, at in places})
    ]
    for shift in range(lcm(*map(len, groups))):
        yield [group[(index + shift) % len(group)] for group in groups for index in range(len(group))]


def marks(match: Match) -> list[Mark]:
    """Why the whole game is not rated, at home or by a server. Empty if it is."""
    record = match.header
    found: dict[Mark, bool] = {
        "undo": record.undos > 0,
        "hints": record.hints > 0,
        "position": record.position is not None,
        "branch": record.branched_from is not None,
        "salvaged": record.salvaged_from is not None,
        "unplayed": match.over and not _every_person_had_a_turn(match),
        "stopped": _stopped_while_ahead(match),
    }
    return [mark for mark, applies in found.items() if applies]


def _every_person_had_a_turn(match: Match) -> bool:
    return all(
        any(move.seat == seat == state.turn for state, move in match.history)
        for seat, player in enumerate(match.players)
        if player.level is None
    )


def _end_was_chosen(match: Match) -> bool:
    """Whether time ran out at a moment that was not fixed before the game began."""
    record, clock, call = match.header, match.header.clock, match.game.time_call()
    if not timing.is_up(record, match.state.round):
        # Time that is added after the call does not take the call back.
        return clock is not None and any(move == call for _state, move in match.history)
    return clock is None or clock.left > 0 or clock.from_round is not None or bool(clock.extended)


def _stopped_while_ahead(match: Match) -> bool:
    """Whether a person alone with CPUs chose when to end, and stood above one of them or level with it.

    Resting does not make a person a CPU, unless for most of the game. Whoever went away is no CPU either.
    """
    if not (match.over and _end_was_chosen(match)):
        return False
    places, away = earned_places(match), still_away(match)
    left = {seat for seat in range(len(places)) if match.game.is_playing(match.state, seat)}
    left.difference_update(match.resigned(), left_for_good(match))
    people = {seat for seat in left if match.players[seat].level is None} - _removed(match)
    gone = {seat for seat, absence in away.items() if absence.why in GONE}
    people = people - gone - (_mostly_covered(match) & away.keys()) or people
    return len(people) == 1 and any(
        places[person] <= places[cpu] for person in people for cpu in left - people - gone
    )


def stand_in_moves(match: Match) -> set[int]:
    """The indices of the moves that a CPU made for a seat's owner."""
    spans, _away = absences(match)
    return {index for seat, span in spans for index in span if match.history[index][1].seat == seat}


def _mostly_covered(match: Match) -> set[Seat]:
    """The seats in which a stand-in made most of the moves."""
    covered = Counter(int(match.history[index][1].seat) for index in stand_in_moves(match))
    made = Counter(move.seat for _state, move in match.history) if covered else Counter()
    return {seat for seat in covered if 2 * covered[seat] > made[seat]}


def _removed(match: Match) -> set[Seat]:
    """The seats that were given to a CPU against their owner's will."""
    return {seat for seat, absence in still_away(match).items() if absence.why == "stand-in"}


def stood_in(match: Match) -> list[Seat]:
    """The seats that are not rated, because a stand-in mostly played them.

    One who resigned or left for good is rated last instead. Nor may resting take a win from the only
    one who played, who would have nobody to be rated against.
    """
    covered = _mostly_covered(match)
    if not covered:
        return []
    covered.difference_update(match.resigned(), left_for_good(match))
    others = [seat for seat in range(len(match.players)) if seat not in covered]
    if len(others) == 1 and match.players[others[0]].level is None and (places := earned_places(match)):
        beaten = {seat for seat in covered if places[seat] > places[others[0]]}
        covered -= beaten - _removed(match)
    return sorted(covered)


def rated_places(match: Match) -> dict[Seat, int]:
    """The place of each seat that is rated. Empty for a game that is marked or not over."""
    if marks(match):
        return {}
    skipped = stood_in(match)
    return {seat: place for seat, place in enumerate(earned_places(match)) if seat not in skipped}
