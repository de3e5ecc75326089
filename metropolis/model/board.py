"""The forty squares and the fixed amounts of the game.

A set of deeds is a bit mask, with bit n for square n.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from engine.core.data import figures

MOST_PLAYERS = 6
SIZE = 40
JAIL = 10
BAIL = 50
JAIL_TRIES = 3
BID_STEP = 10
HOTEL = 5
"""A hotel is the fifth building on a lot."""
HOUSE_STOCK = 32
HOTEL_STOCK = 12
PARDON_CEILING = 49
RAILROAD_RENTS = (25, 50, 100, 200)
UTILITY_FACTORS = (4, 10)


class Square(NamedTuple):
    """What is printed on a square. Amounts that do not apply are 0."""

    square: int
    name: str
    kind: str
    """go, lot, railroad, utility, tax, chance, chest, jail, parking or go-to-jail."""
    colour: str | None
    group: str | None
    """A deed's colour, or "railroad" or "utility"."""
    price: int
    mortgage_value: int
    lift_cost: int
    house_cost: int
    house_refund: int
    rent: tuple[int, ...]
    """A lot's rent by its buildings; a railroad's rent, or a utility's factor, by the number owned."""
    amount: int
    """A tax."""


def _square(entry: dict[str, Any], house_costs: dict[str, int]) -> Square:
    kind = entry["kind"]
    colour = entry["colour"] if kind == "lot" else None
    price = entry["price"] if kind in ("lot", "railroad", "utility") else 0
    house_cost = house_costs[colour] if colour else 0
    rents = {"railroad": RAILROAD_RENTS, "utility": UTILITY_FACTORS}
    return Square(
        square=entry["square"],
        name=entry["name"],
        kind=kind,
        colour=colour,
        group=colour or (kind if price else None),
        price=price,
        mortgage_value=price // 2,
        lift_cost=-(-(price // 2) * 11 // 10),  # 110%, rounded up (M16)
        house_cost=house_cost,
        house_refund=house_cost // 2,
        rent=tuple(entry["rent"]) if colour else rents.get(kind, ()),
        amount=entry["amount"] if kind == "tax" else 0,
    )


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


@lru_cache(maxsize=8192)
def squares_in(mask: int) -> tuple[int, ...]:
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(squares)


with figures("metropolis", "board.json") as _board:
    SQUARES = tuple(_square(_board["squares"][place], _board["house_cost"]) for place in range(SIZE))
DEEDS = {square.square: square for square in SQUARES if square.group}
LOTS = {square.square: square for square in SQUARES if square.colour}
GROUPS = {
    group: tuple(deed.square for deed in DEEDS.values() if deed.group == group)
    for group in [*(str(lot.colour) for lot in LOTS.values()), "railroad", "utility"]
}
"""The squares of each colour in board order, then of the railroads and of the utilities."""
COLOURS = {group: squares for group, squares in GROUPS.items() if squares[0] in LOTS}
GROUP_MASKS = {group: mask_of(squares) for group, squares in GROUPS.items()}
_COLOUR_MASKS = [(colour, GROUP_MASKS[colour]) for colour in COLOURS]
GROUP_OF = tuple(GROUP_MASKS[square.group] if square.group else 0 for square in SQUARES)
"""For each square, the mask of its whole group."""


@lru_cache(maxsize=4096)
def whole_colours(deeds: int) -> tuple[str, ...]:
    return tuple([colour for colour, lots in _COLOUR_MASKS if deeds & lots == lots])


@lru_cache(maxsize=4096)
def whole_lots(deeds: int) -> int:
    """Those of the deeds that make up whole colours."""
    return sum([GROUP_MASKS[colour] for colour in whole_colours(deeds)])


@lru_cache(maxsize=8192)
def mortgage_value(deeds: int) -> int:
    return sum([SQUARES[square].mortgage_value for square in squares_in(deeds)])


def next_of(group: str, square: int) -> int:
    """The first railroad or utility clockwise from a square."""
    return next((stop for stop in GROUPS[group] if stop > square), GROUPS[group][0])
