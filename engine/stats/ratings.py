"""Skill ratings by the Plackett-Luce model of `openskill`, and which games and seats may be rated."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from engine.core.protocols import Seat

if TYPE_CHECKING:
    from engine.match import Match
    from engine.record import Record

Mark = Literal["undo", "hints", "position", "branch", "salvaged"]


class Rating(NamedTuple):
    """A belief about someone's skill. `Rating()` is a newcomer's."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def points(self) -> int:
        """What a ranking shows and sorts by: a skill that is almost surely reached, 1000 for a newcomer."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@cache
def _model() -> Any:
    from openskill.models import PlackettLuce

    return PlackettLuce()


def rate(ratings: Mapping[str, Rating], places: Sequence[tuple[str, int]]) -> dict[str, Rating]:
    """The new ratings after one game, from a (who, place) pair for each rated seat.

    Whoever fills several seats, as a CPU level may, gets the mean of their updates. A game with nobody
    to be compared with gives nothing.
    """
    if len({who for who, _place in places}) < 2:
        return {}
    model = _model()
    teams = [[model.rating(*ratings.get(who, Rating()))] for who, _place in places]
    updates: dict[str, list[Any]] = {}
    for (who, _place), (new,) in zip(places, model.rate(teams, [place for _, place in places]), strict=True):
        updates.setdefault(who, []).append(new)
    return {
        who: Rating(fmean([new.mu for new in seats]), fmean([new.sigma for new in seats]))
        for who, seats in updates.items()
    }


def marks(record: "Record") -> list[Mark]:
    """Why the whole game is not rated. Empty if it is."""
    found: dict[Mark, bool] = {
        "undo": record.undos > 0,
        "hints": record.hints > 0,
        "position": record.position is not None,
        "branch": record.branched_from is not None,
        "salvaged": record.salvaged_from is not None,
    }
    return [mark for mark, applies in found.items() if applies]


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
    covered = Counter(match.history[index][1].seat for index in stand_in_moves(match))
    made = Counter(move.seat for _state, move in match.history) if covered else covered
    return sorted(seat for seat in covered if 2 * covered[seat] > made[seat] and seat not in match.resigned())


def rated_places(match: "Match") -> dict[Seat, int]:
    """The place of each seat that is rated. Empty for a game that is marked or not over."""
    result = match.result
    if result is None or marks(match.header):
        return {}
    skipped = stood_in(match)
    return {seat: place for seat, place in enumerate(result.places) if seat not in skipped}
