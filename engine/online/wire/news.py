"""The messages that a server sends. A client ignores keys and types that it does not know."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from engine.core.phrases import printable
from engine.online.wire.requests import Minutes, Motion, Number, SeatNumber, Setup, Word
from engine.record import Handover, Player, Result

Text = Annotated[str, Field(max_length=1000), AfterValidator(printable)]
Seconds = Annotated[float, Field(ge=0, le=10**9)]
Moment = Annotated[float, Field(ge=0, le=10**11)]
Lapse = Literal["withdrawn", "expired"]


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore", frozen=True, defer_build=True)


class SetupShown(Setup):
    model_config = ConfigDict(extra="ignore")


class Look(Part):
    character: Word | None = None
    token: Word | None = None
    bot: bool | None = None


class Summary(Part):
    """A table in the lobby's list."""

    code: Word
    game: Word
    seats: SeatNumber
    names: list[Text]
    looks: list[Look] | None = None
    playing: bool
    round: Number = 0
    spectators: Number = 0
    private: bool = False
    days_per_move: Number | None = None
    asked: SeatNumber | None = None
    due: Moment | None = None
    """At a table of days, the seat that it waits for, and until when, in seconds since 1970."""
    offer_from: SeatNumber | None = None
    auction: bool | None = None
    undecided: list[SeatNumber] | None = None
    """There too: whose offer is open, whether a bid is due, and who is yet to answer a proposal."""
    seat: SeatNumber | None = None
    """The reader's own."""

    @property
    def waits_for_reader(self) -> bool:
        return self.seat is not None and self.seat == self.asked

    @property
    def needs_reader(self) -> bool:
        return self.waits_for_reader or self.seat in (self.undecided or ())


class PastGame(Part):
    """A game of the reader's that has ended."""

    id: Word
    game: Word
    players: list[Player]
    result: Result | None = None
    updated: Text | None = None
    seat: SeatNumber


class Invite(Part):
    """What a table's code tells one who has not come in yet."""

    table: Summary
    host: Text | None
    league: "LeagueSummary | None" = None
    """If the code is a league's, `table` has its entrants."""


class Chair(Part):
    player: Player
    ready: bool
    present: bool
    creator: bool = False


class Proposal(Part):
    what: Motion
    at: Number | None = None
    """The index of the first move to take back."""
    minutes: Minutes | None = None
    agreed: Annotated[list[SeatNumber], Field(min_length=1)]
    """The one who proposed it first."""
    round: Number


class DaysOff(Part):
    left: Number
    seconds: Seconds | None = None
    """Until the player is back."""


class Status(Part):
    asked: SeatNumber | None = None
    """The person whose move the server waits for."""
    seconds: Seconds | None = None
    """How long they have."""
    floor: list[SeatNumber] = []
    pausing: list[SeatNumber] = []
    paused: bool = False
    clock: Seconds | None = None
    """The seconds used of a timed game."""
    banks: list[Seconds] | None = None
    uncharged: Seconds | None = None
    """For how long the bank of the one who is asked stands still, while screens catch up."""
    days_off: list[DaysOff] | None = None
    proposal: Proposal | None = None
    take_back: Proposal | None = None
    """Apart from `proposal`, in which a released client cannot read a new motion."""
    may_take_back: list[SeatNumber] | None = None

    @property
    def open_proposal(self) -> Proposal | None:
        return self.proposal or self.take_back


class ChatLine(Part):
    number: int
    """It grows from line to line, so that a client can tell the ones it has."""
    name: Text
    seat: SeatNumber | None = None
    text: Text
    game: Word | None = None
    at: Number | None = None
    """The id of the game during which it was said, and the number of moves made by then."""


class Standing(Part):
    place: Number
    name: Text
    cpu: bool = False
    bot: bool | None = None
    rating: Annotated[int, Field(ge=-(10**9), le=10**9)]
    provisional: bool = False
    games: Number
    wins: Seconds
    you: bool = False


Stage = Literal["open", "running", "over", "cancelled"]


class LeagueSummary(Part):
    code: Word
    title: Text | None = None
    game: Word
    stage: Stage
    entrants: Number
    size: Number
    round: Number
    """From 1, and 0 before the start."""
    rounds: Number
    yours: bool = False
    """The reader has entered or organises it."""


class Entrant(Part):
    player: Player
    """Its name is no other entrant's."""
    place: Number
    points: Seconds
    wins: Number
    opposition: Seconds
    """The average points of the rivals met."""
    games: Number
    dropped: bool = False
    you: bool = False


class LeagueGame(Part):
    round: Number
    names: list[Text]
    """By seat, as are `places` and `points`, which come with its end."""
    table: Word | None = None
    """Until it has ended."""
    record: Word | None = None
    places: list[Number] = []
    points: list[Seconds] = []
    no_shows: list[SeatNumber] = []


class News(Part):
    type: str

    def text(self) -> str:
        return self.model_dump_json(exclude_none=True)


class Welcome(News):
    type: Literal["welcome"] = "welcome"
    version: int
    secret: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{32,128}$")]
    games: list[Word]
    table: Word | None = None
    """Where the player was seated when their connection ended."""
    link: Text | None = None
    """Where browsers play on this server."""


class Done(News):
    type: Literal["done"] = "done"
    id: Number


class Refusal(News):
    type: Literal["refused"] = "refused"
    id: Number | None = None
    code: Word
    values: dict[str, int | str] = {}
    final: bool = False
    """The server now hangs up, and trying again unchanged is of no use."""


class League(News):
    type: Literal["league"] = "league"
    summary: LeagueSummary
    setup: SetupShown
    standings: list[Entrant]
    games: list[LeagueGame]
    host: Text
    organiser: bool = False
    table: Word | None = None
    """The reader's, in this round, until its game has ended."""
    starts_by: Annotated[float, Field(ge=0, le=10**11)] | None = None
    """When this round's tables stop waiting for their players, in seconds since 1970."""


class LeagueRecord(News):
    type: Literal["league-record"] = "league-record"
    record: dict[str, Any]


class Tables(News):
    type: Literal["lobby"] = "lobby"
    tables: list[Summary]
    yours: list[Summary] = []
    people: Number
    linked: bool | None = None
    """Whether a personal code has made this device another's. None if the server has no such codes."""
    leagues: list[LeagueSummary] | None = None
    """The reader's own, then public ones. None if the server has no leagues."""


class TableNews(News):
    type: Literal["table"] = "table"
    code: Word
    setup: SetupShown
    playing: bool
    chairs: list[Chair | None]
    spectators: list[Text]
    seat: SeatNumber | None = None
    creator: bool = False
    others_waiting: Number | None = None
    """How many of the reader's other tables need them."""
    league: Word | None = None


class Left(News):
    type: Literal["left"] = "left"
    removed: bool = False
    revoked: bool | None = None


class GameSoFar(News):
    type: Literal["game"] = "game"
    record: dict[str, Any]
    seat: SeatNumber | None = None
    status: Status
    seen: Number | None = None
    heard: int | None = None
    """The number of moves, and that of the latest chat line, when the seat's player was last here."""
    highest_bid: Number | None = None
    lapses: dict[int, Lapse] | None = None


class Update(News):
    type: Literal["update"] = "update"
    at: Number
    moves: list[str] = []
    handovers: list[Handover] = []
    status: Status
    lapse: Lapse | None = None
    """Why the first move declines an offer for someone who did not answer."""


class Finished(News):
    type: Literal["record"] = "record"
    record: dict[str, Any]
    seat: SeatNumber | None = None
    """Given to one who took part. They get it again at each greeting until they answer `kept`."""


class History(News):
    type: Literal["history"] = "history"
    games: list[PastGame]


class Chat(News):
    type: Literal["chat"] = "chat"
    lines: list[ChatLine]
    earlier: bool | None = None
    """They were said before the client came."""


class Ranking(News):
    type: Literal["ranking"] = "ranking"
    game: Word
    standings: list[Standing]
    ranked: list[Word] = []
    """The games that have results."""


class PersonalCode(News):
    type: Literal["personal-code"] = "personal-code"
    code: Word


AnyNews = (
    Welcome | Done | Refusal | Tables | TableNews | Left | GameSoFar | Update | Finished | Chat | Ranking
    | PersonalCode | History
    | League | LeagueRecord
)  # fmt: skip
_READER: TypeAdapter[News] = TypeAdapter(Annotated[AnyNews, Field(discriminator="type")])


def read_news(text: str | bytes) -> News | None:
    """None for a type from a later version. A malformed message is a `ValueError`."""
    try:
        return _READER.validate_json(text)
    except ValidationError as faults:
        first = faults.errors(include_url=False)[0]
        if first["type"] == "union_tag_invalid":
            return None
        raise
