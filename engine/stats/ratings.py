"""Skill ratings by the Plackett-Luce model of `openskill`, and which games and seats may be rated."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import lcm
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.core import timing
from engine.core.protocols import Seat

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

    from engine.match import Match

Mark = Literal["undo", "hints", "position", "branch", "salvaged", "unplayed", "stopped"]


class Rating(NamedTuple):
    """A belief about someone's skill. `Rating()` is a newcomer's."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def points(self) -> int:
        """What a ranking shows and sorts by: a skill that is almost surely reached, 1000 for a newcomer."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce()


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
        teams = [[model.rating(*ratings.get(who, Rating()))] for who in order]
        for who, (new,) in zip(order, model.rate(teams), strict=True):
            updates[who].append(Rating(new.mu, new.sigma))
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


def marks(match: "Match") -> list[Mark]:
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


def _every_person_had_a_turn(match: "Match") -> bool:
    return all(
        any(move.seat == seat == state.turn for state, move in match.history)
        for seat, player in enumerate(match.players)
        if player.level is None
    )


def _stopped_while_ahead(match: "Match") -> bool:
    """Whether a person alone with CPUs chose when to end, and stood above one of them or level with it."""
    record, state = match.header, match.state
    if not (timing.is_up(record, state.round) and (result := match.result)):
        return False
    if record.clock and not record.clock.left and record.clock.from_round is None:
        return False  # The time was set before the game began.
    left = {seat for seat in range(len(match.players)) if match.game.is_playing(state, seat)}
    left.difference_update(match.resigned())
    people = left & match.people
    return len(people) == 1 and any(
        result.places[person] <= result.places[cpu] for person in people for cpu in left - people
    )


def stand_in_moves(match: "Match") -> set[int]:
    """The indices of the moves that a CPU made for a seat's owner."""
    found: set[int] = set()
    left: dict[Seat, int] = {}
    absences = []
    for handover in sorted(match.header.handovers, key=lambda entry: entry.move):
        if handover.why != "back":
            left.setdefault(handover.seat, handover.move)
        elif handover.seat in left:
            absences.append((handover.seat, left.pop(handover.seat), handover.move))
    total = len(match.history)
    for seat, start, end in [*absences, *((seat, start, total) for seat, start in left.items())]:
        found.update(index for index in range(start, min(end, total)) if match.history[index][1].seat == seat)
    return found


def stood_in(match: "Match") -> list[Seat]:
    """The seats that a stand-in mostly played. One who resigned is not among them, and is rated last."""
    covered = Counter(int(match.history[index][1].seat) for index in stand_in_moves(match))
    made = Counter(move.seat for _state, move in match.history) if covered else Counter()
    return sorted(seat for seat in covered if 2 * covered[seat] > made[seat] and seat not in match.resigned())


def rated_places(match: "Match") -> dict[Seat, int]:
    """The place of each seat that is rated. Empty for a game that is marked or not over."""
    result = match.result
    if result is None or marks(match):
        return {}
    skipped = stood_in(match)
    return {seat: place for seat, place in enumerate(result.places) if seat not in skipped}
