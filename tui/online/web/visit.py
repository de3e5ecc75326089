"""What a page and its copy of the app say to each other. Each message is a JSON list, its kind first."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from engine.online.wire.requests import Word
from engine.record import Player

LARGEST_WINDOW = (300, 100)
"""Drawing costs the host time."""
MOST_PLAYERS = 24
"""Of one browser."""

Columns = Annotated[int, AfterValidator(lambda cells: min(max(cells, 1), LARGEST_WINDOW[0]))]
Rows = Annotated[int, AfterValidator(lambda cells: min(max(cells, 1), LARGEST_WINDOW[1]))]
Input = (
    tuple[Literal["key"], Word, Annotated[str, Field(min_length=1, max_length=1)] | None]
    | tuple[Literal["paste"], str]
    | tuple[Literal["click", "scroll-up", "scroll-down"], int, int]
    | tuple[Literal["size"], Columns, Rows]
)
INPUT: TypeAdapter[Input] = TypeAdapter(Input)


class Tab(BaseModel):
    """What the page keeps for the app, so that a reload loses nothing."""

    settings: dict[str, Any] = {}
    name: str = ""
    character: str = ""
    token: str = ""
    player: Annotated[int, Field(ge=1, le=MOST_PLAYERS)] | None = None
    """Which of this browser's players the tab is, once it has reached the lobby."""
    table: str | None = None
    game: Word | None = None
    """The id of the game on the screen."""
    draft: str | None = None
    """What is being written in the chat, while that is open."""


class Start(BaseModel):
    """A page's first message."""

    size: tuple[Columns, Rows] = (80, 24)
    tab: Tab = Tab()
    invited_to: str | None = None
    """The code in the link."""
    link: Annotated[str, Field(pattern=r"^https?://[!-~]{1,500}$")] | None = None


class Visit(BaseModel):
    """The first line that the app reads."""

    start: Start = Start()
    port: int
    secret: str
    player: int = 1
    address: str
    language: str
    home: str = ""
    """The folder to delete at the end."""
    has_password: bool
    seated_as: Player | None = None
    other_tabs: dict[int, str] = {}
    """The names of this browser's seated players that are open elsewhere."""
