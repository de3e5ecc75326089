"""The record of a game. A saved game and a replay are the same thing."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Final, Literal
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_, printable
from engine.storage.textfiles import parse_json

FORMAT: Final = "meeple-record"
VERSION: Final = 1
MAX_MOVES = 500_000
MAX_NAME = 100
MAX_COUNT = 10**9
MAX_SECONDS = 10**7
"""Adding time stops here, because the first release's clients read no longer clock."""

HUMAN: Final = "human"
DEFAULT_LEVEL: Final = "normal"


def names_user_bot(level: str) -> bool:
    """Whether this is a path or a module, and not the name of a level."""
    return any(mark in level for mark in "./\\")


def read_kind(text: str) -> str:
    """`human`, `cpu:LEVEL` or `cpu:` and a user's bot, in its written form."""
    head, _, level = (part.strip() for part in text.partition(":"))
    if head.lower() == HUMAN and not level:
        return HUMAN
    if head.lower() != "cpu":
        raise GameError(N_('A player is "human" or "cpu:LEVEL", not {kind:quoted}.'), kind=text)
    return f"cpu:{printable(level if names_user_bot(level) else level.lower() or DEFAULT_LEVEL)}"


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def lower_case(data: Any) -> Any:
    if isinstance(data, list):
        return [lower_case(item) for item in data]
    if not isinstance(data, dict):
        return _folded(data)
    return {key: lower_case(value) for key, value in _fold_keys(data).items()}


def _fold_keys(data: dict[Any, Any]) -> dict[Any, Any]:
    folded = {}
    for key, value in data.items():
        if _folded(key) in folded:
            raise GameError(N_("The key {found:quoted} is given twice."), found=key)
        folded[_folded(key)] = value
    return folded


def _dated(text: str) -> str:
    moment = datetime.fromisoformat(text.strip().upper())
    try:
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError(text) from None
    return moment.isoformat(timespec="seconds")


def _readable(value: Any) -> Any:
    """Refuse what a file could not hold as one of its keys, for its depth or its digits."""
    try:
        parse_json(json.dumps([value], default=str), Path())
    except BadFile as fault:
        raise fault.cause from None
    return value


Text = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(printable)]
Word = Annotated[Text, BeforeValidator(_folded)]
Kind = Annotated[str, Field(max_length=1000), AfterValidator(read_kind)]
Date = Annotated[Text, AfterValidator(_dated)]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Round = Annotated[int, Field(ge=0, le=10**18)]
RulesData = Annotated[dict[str, Any], BeforeValidator(lower_case)]
"""Options or a position: every key and word in them is lower case."""

Why = Literal["rest", "resign", "dropped", "slow", "stand-in", "back"]
Reason = Literal["rules", "move-cap", "forfeit"]


class Lenient(BaseModel):
    """Keys may be in any letter case. Unknown ones are kept, so that saving again loses nothing."""

    model_config = ConfigDict(strict=True, extra="allow", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = {key: value for key, value in data.items() if _folded(key) in cls.model_fields}
        return _fold_keys(known) | {key: value for key, value in data.items() if key not in known}


class Player(Lenient):
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(printable)]
    kind: Kind = HUMAN
    profile: Word | None = None
    character: Word | None = None
    token: Word | None = None
    temperament: Word | None = None
    bot: bool | None = None
    """Whether a program played this seat from a client. Its `kind` is a person's, so nothing is loaded."""

    @property
    def level(self) -> str | None:
        """A CPU's level, or the path or module of a user's bot. None for a person."""
        return None if self.kind == HUMAN else self.kind.removeprefix("cpu:")


class Handover(Lenient):
    """After `move` moves, a CPU took the seat, or its owner came `back`."""

    move: Count
    seat: Count
    why: Annotated[Why, BeforeValidator(_folded)]


class Clock(Lenient):
    """A timed game's seconds."""

    limit: Annotated[float, Field(gt=0, le=10**12)]
    used: Annotated[float, Field(ge=0, le=10**12)] = 0.0
    finish_round: bool | None = None
    """Whether the round is played to its end once they have run out."""
    from_round: Round | None = None
    """When it was started, if the game began without it."""
    extended: bool | None = None
    """Whether time was added to it."""

    @property
    def left(self) -> float:
        return max(self.limit - self.used, 0)


class Result(Lenient):
    winners: list[Count]
    places: list[Annotated[int, Field(ge=1, le=100)]]
    """Each seat's place, from 1. Equals share one."""
    scores: list[Annotated[int, Field(ge=-(10**18), le=10**18)]]
    reason: Annotated[Reason, BeforeValidator(_folded)] = "rules"
    forfeited: Count | None = None
    fault: Annotated[str, Field(max_length=1000), AfterValidator(printable)] | None = None


class Record(Lenient):
    format: Annotated[Literal["meeple-record"], BeforeValidator(_folded)] = FORMAT
    version: Literal[1] = VERSION
    game: Word
    id: Word | None = None
    title: Text | None = None
    started: Date | None = None
    updated: Date | None = None
    players: Annotated[list[Player], Field(max_length=100)]
    options: RulesData = {}
    seed: Annotated[int, AfterValidator(_readable)] | None = None
    position: Annotated[RulesData, AfterValidator(_readable)] | None = None
    clock: Clock | None = None
    last_round: Round | None = None
    """Time is called once this round is over. With 0, it is called at once."""
    undos: Count = 0
    hints: Count = 0
    handovers: list[Handover] = []
    branched_from: Word | None = None
    """The id of the game whose first moves this one shares."""
    salvaged_from: Word | None = None
    """The id of the record with a bad move, of which this is the good part."""
    challenge: Word | None = None
    """The rung or the day that it is played for, as in `rung-3` or `daily-2027-01-02`."""
    result: Result | None = None
    moves: Annotated[list[str], Field(max_length=MAX_MOVES)] = []


def new_id() -> str:
    return uuid4().hex


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
