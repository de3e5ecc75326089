"""What a player holds, and who else holds the rest of a group."""

from collections import Counter
from collections.abc import Iterable

from engine.core.protocols import Seat
from metropolis import GROUPS, SQUARES, View

Item = int | str
"""A deed by its square, or a pardon card by its deck."""
_GROUP_ORDER = list(GROUPS)


def by_group(deeds: Iterable[int]) -> list[int]:
    return sorted(deeds, key=lambda square: _GROUP_ORDER.index(str(SQUARES[square].group)))


def fellow_owners(game: View, square: int) -> Counter[Seat | None]:
    """How many of the other deeds of its group each player, or the bank, holds."""
    return Counter(game.deed(other).owner for other in GROUPS[str(SQUARES[square].group)] if other != square)


def completer(game: View, square: int) -> Seat | None:
    """The player who holds all the other lots of its colour, but not this one."""
    seat, *others = fellow_owners(game, square)
    return None if others or not SQUARES[square].colour or seat == game.deed(square).owner else seat
