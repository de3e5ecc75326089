"""The shapes of what comes from outside: options, positions and the data files.

This imports pydantic, so the rest of the package imports it only when there is something to check.
"""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from engine.validation import Strict

MOST = 1_000_000
"""The limit on a position's round and coins."""
LONGEST_LIST = 200


def _listed(value: Any) -> Any:
    """Lets a command line say `species=panda,chimp,...`."""
    if isinstance(value, str):
        return value.replace(",", " ").split(maxsplit=LONGEST_LIST)
    return list(value) if isinstance(value, tuple) else value


Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=40)]
Names = Annotated[list[Name], Field(max_length=LONGEST_LIST)]
Count = Annotated[int, Field(ge=0, le=MOST)]
Positive = Annotated[int, Field(ge=1, le=MOST)]


class Options(Strict):
    boxed: bool = False
    species: Annotated[Names, BeforeValidator(_listed)] | None = None


class EnclosureData(Strict):
    animals: Names = Field(default_factory=list)
    stalls: Names = Field(default_factory=list)


class ZooData(Strict):
    coins: Count | None = None
    done: bool = False
    barn: Names = Field(default_factory=list)
    enclosures: Annotated[list[EnclosureData], Field(max_length=LONGEST_LIST)] | None = None


class Position(Strict):
    turn: Count = 0
    round: Positive = 1
    trucks: Annotated[list[Names | None], Field(max_length=LONGEST_LIST)] | None = None
    zoos: Annotated[list[ZooData], Field(max_length=LONGEST_LIST)] | None = None
    bag: Annotated[dict[Name, Count], Field(max_length=LONGEST_LIST)] | None = None
    taken_by: Annotated[list[Count | None], Field(max_length=LONGEST_LIST)] | None = None

    # Written out, and ignored on reading.
    phase: Any = None
    to_act: Any = None
    hand: Any = None
    last_round: Any = None
    scores: Any = None
    winners: Any = None


class _Copies(Strict):
    plain: Positive
    pairs: Count
    stall: Count
    coin: Count


class _Table(Strict):
    players: Positive
    species: Positive
    trucks: Annotated[list[Positive], Field(min_length=1)]
    boxed_expansions: Positive


class _TilesFile(Strict):
    version: Literal[1]
    species: Names
    stalls: Names
    end_pile: Positive
    copies: _Copies
    tables: Annotated[list[_Table], Field(min_length=1)]


class _Plot(Strict):
    spaces: Positive
    full: Count
    one_short: Count
    coins: Count
    stall_spaces: Count


class _Costs(Strict):
    move: Positive
    shift: Positive
    swap: Positive
    buy: Positive
    discard: Positive
    expand: Positive


class _ZooFile(Strict):
    version: Literal[1]
    starting_coins: Count
    starting_enclosures: Positive
    sellers_share: Count
    stall_points: Count
    barn_penalty: Count
    enclosures: list[_Plot]
    costs: _Costs


DATA_FILES: dict[str, type[Strict]] = {"tiles.toml": _TilesFile, "zoo.toml": _ZooFile}
