"""The messages that a client sends. A server takes no unknown key and converts nothing."""

import json
from typing import Annotated, Any, Final, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from engine.core.phrases import printable, trimmed
from engine.online.wire.limits import CHAT_LENGTH, MOVES_AT_ONCE, NAME_LENGTH
from engine.online.wire.refusals import Refused

VERSION: Final = 1


def _text(refusal: str, most: int) -> AfterValidator:
    def check(text: str) -> str:
        if not 0 < len(text := trimmed(text)) <= most:
            raise Refused.of(refusal, most=most)
        return printable(text)

    return AfterValidator(check)


Name = Annotated[str, _text("bad-name", NAME_LENGTH)]
Word = Annotated[str, Field(min_length=1, max_length=64), AfterValidator(printable)]
Number = Annotated[int, Field(ge=0, le=10**9)]
SeatNumber = Annotated[int, Field(ge=0, lt=100)]
Pace = Literal["slow", "normal", "fast"]
Motion = Literal["stop", "last-round", "add-time", "take-back"]
Minutes = Annotated[int, Field(ge=1, le=1440)]


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class Who(Part):
    """How a player appears to the others."""

    name: Name
    character: Word | None = None
    token: Word | None = None
    cpu_offers: bool = True
    bot: bool | None = None


class Setup(Part):
    game: Word
    seats: SeatNumber
    options: dict[str, Any] = {}
    minutes: Annotated[float, Field(allow_inf_nan=False)] | None = None
    finish_round: bool | None = None
    random_first: bool = False
    private: bool = False
    decision_seconds: Annotated[float, Field(gt=0, le=3600)] | None = None
    bank_seconds: Annotated[float, Field(allow_inf_nan=False)] | None = None
    increment_seconds: Annotated[float, Field(allow_inf_nan=False)] | None = None
    days_per_move: int | None = None
    pace: Pace = "normal"


class Request(Part):
    type: str
    id: Number | None = None
    """If given, the answer repeats it."""


class Hello(Request):
    type: Literal["hello"] = "hello"
    version: int
    who: Who
    secret: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")] | None = None
    password: Annotated[str, Field(max_length=200)] | None = None
    glance: bool | None = None
    """Only to be told of the player's own tables."""


class Introduce(Request):
    type: Literal["introduce"] = "introduce"
    who: Who


class Browse(Request):
    type: Literal["browse"] = "browse"


class AskRanking(Request):
    type: Literal["ranking"] = "ranking"
    game: Word


class AskHistory(Request):
    type: Literal["history"] = "history"


class Recall(Request):
    type: Literal["recall"] = "recall"
    record: Word


class Kept(Request):
    type: Literal["kept"] = "kept"
    record: Word


class Say(Request):
    type: Literal["say"] = "say"
    text: Annotated[str, _text("bad-chat", CHAT_LENGTH)]


class Create(Request):
    type: Literal["create"] = "create"
    setup: Setup


class Enter(Request):
    type: Literal["enter"] = "enter"
    code: Word
    following: Word | None = None
    """The id of a game that the client was following, whose end it may have missed."""


class Find(Request):
    type: Literal["find"] = "find"
    code: Word


class Leave(Request):
    type: Literal["leave"] = "leave"


class Configure(Request):
    type: Literal["configure"] = "configure"
    setup: Setup


class Sit(Request):
    type: Literal["sit"] = "sit"
    seat: SeatNumber | None = None


class Stand(Request):
    type: Literal["stand"] = "stand"


class AddCpu(Request):
    type: Literal["add-cpu"] = "add-cpu"
    who: Who
    level: Word
    temperament: Word | None = None
    seat: SeatNumber | None = None


class Remove(Request):
    type: Literal["remove"] = "remove"
    seat: SeatNumber


class Ready(Request):
    type: Literal["ready"] = "ready"
    on: bool = True


class Start(Request):
    type: Literal["start"] = "start"


class Play(Request):
    type: Literal["move"] = "move"
    at: Number
    moves: Annotated[
        list[Annotated[str, Field(max_length=500)]], Field(min_length=1, max_length=MOVES_AT_ONCE)
    ]


class Floor(Request):
    type: Literal["floor"] = "floor"
    on: bool = True


class Pause(Request):
    type: Literal["pause"] = "pause"
    on: bool = True


class Rest(Request):
    type: Literal["rest"] = "rest"
    on: bool = True


class Resign(Request):
    type: Literal["resign"] = "resign"


class Propose(Request):
    type: Literal["propose"] = "propose"
    what: Motion
    at: Number | None = None
    """That of the take-back which is agreed to. Without it, the player asks for their own."""
    minutes: Minutes | None = None
    on: bool = True


class TakeDaysOff(Request):
    type: Literal["days-off"] = "days-off"
    days: Number
    """So many more, or with 0 no longer."""


class Withdraw(Request):
    type: Literal["withdraw"] = "withdraw"
    at: Number


class LeaveBid(Request):
    type: Literal["highest-bid"] = "highest-bid"
    lot: Number
    most: Number | None = None


class Share(Request):
    type: Literal["share"] = "share"
    on: bool = True
    everything: bool | None = None
    """All of the player's games, and not just the seat at this table."""


class OpenLeague(Request):
    type: Literal["open-league"] = "open-league"
    setup: Setup
    """Of every table. `seats` is the size to aim at."""
    rounds: Number
    size: Number | None = None
    """With so many entrants it starts by itself."""
    title: Name | None = None


class LeagueRequest(Request):
    code: Word


class FollowLeague(LeagueRequest):
    type: Literal["follow-league"] = "follow-league"


class Enrol(LeagueRequest):
    type: Literal["enrol"] = "enrol"


class EnrolCpu(LeagueRequest):
    type: Literal["enrol-cpu"] = "enrol-cpu"
    who: Who
    level: Word
    temperament: Word | None = None


class DropOut(LeagueRequest):
    type: Literal["drop-out"] = "drop-out"
    name: Word | None = None
    """Another entrant, whom the organiser removes."""


class StartLeague(LeagueRequest):
    type: Literal["start-league"] = "start-league"


class CancelLeague(LeagueRequest):
    type: Literal["cancel-league"] = "cancel-league"


class RecallLeagueGame(LeagueRequest):
    type: Literal["league-record"] = "league-record"
    record: Word


AnyRequest = (
    Hello | Introduce | Browse | AskRanking | Kept | Say | Create | Find | Enter | Leave | Configure
    | Sit | Stand | AddCpu | Remove | Ready | Start | Play | Floor | Pause | Rest | Resign
    | Propose | Withdraw | LeaveBid | Share | AskHistory | Recall
    | OpenLeague | FollowLeague | Enrol | EnrolCpu | DropOut | StartLeague | CancelLeague | RecallLeagueGame
    | TakeDaysOff
)  # fmt: skip
_READER: TypeAdapter[Request] = TypeAdapter(Annotated[AnyRequest, Field(discriminator="type")])


def read_request(text: str | bytes) -> Request:
    try:
        request = _READER.validate_json(text)
    except ValidationError as faults:
        # A greeting of another version may have any shape.
        if peek(text, "type") == "hello" and type(version := peek(text, "version")) is int:
            _check_version(version)
        fault = faults.errors(include_url=False, include_input=False)[0]
        if isinstance(cause := fault.get("ctx", {}).get("error"), Refused):
            raise cause from None
        whole = "type" if fault["type"].startswith("union_tag") else "JSON"
        raise Refused.of("malformed", place=printable(".".join(map(str, fault["loc"]))) or whole) from None
    if isinstance(request, Hello):
        _check_version(request.version)
    return request


def _check_version(version: int) -> None:
    if version != VERSION:
        raise Refused.of("version", server=VERSION, client=min(max(version, 0), 10**9))


def peek(text: str | bytes, key: str) -> object:
    """One key of a message that could not be read as a whole."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data.get(key) if isinstance(data, dict) else None
