"""The options of a game: the house rules H1 to H13, the round limit, and their named sets."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Rules(NamedTuple):
    """The defaults are the standard game."""

    start_cash: int = 1500  # H1
    salary: int = 200  # H2
    go_bonus: bool = False  # H3
    parking_pot: bool = False  # H4
    snake_eyes: int = 0  # H5
    jail_rent: bool = True  # H6
    auctions: bool = True  # H7
    first_lap: bool = False  # H8
    even_building: bool = True  # H9
    building_stock: bool = True  # H10
    price_floors: bool = True  # H11
    deal: int = 0  # H12
    end_after: int | None = None  # H13
    max_rounds: int | None = None  # M21

    def changes(self) -> dict[str, Any]:
        """The options that differ from the standard game."""
        return {name: value for name, value in self._asdict().items() if value != self._field_defaults[name]}


STANDARD = Rules()

LIMITS = {
    "start_cash": (100, 10_000),
    "salary": (0, 1000),
    "snake_eyes": (0, 1000),
    "deal": (0, 4),
    "end_after": (1, 5),
    "max_rounds": (1, 1_000_000_000),
}
"""The least and the most of each number."""

SETS: Mapping[str, Mapping[str, Any]] = {
    "standard": {},
    "quick": {"deal": 3, "end_after": 1, "max_rounds": 30},
    "family": {
        "parking_pot": True,
        "go_bonus": True,
        "auctions": False,
        "price_floors": False,
        "end_after": 1,
        "max_rounds": 40,
    },
}


def read_rules(options: Any) -> Rules:
    if options is None or options == {}:
        return STANDARD
    # Pydantic is slow to load, and the standard game does without it.
    from engine.validation import validated_options
    from metropolis.formats.schema import Options

    given = validated_options(Options, options)
    return Rules(**given.model_dump(exclude={"rules"}))
