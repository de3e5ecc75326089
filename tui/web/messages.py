"""What a page may send. Each message is a JSON list, its kind first."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

Word = Annotated[str, Field(max_length=200)]


class Hello(BaseModel):
    """The page's address, and what it was told to remember."""

    link: Annotated[str, Field(pattern=r"^https?://[!-~]{1,500}$")] | None = None
    table: str | None = None
    """The code in the address."""
    settings: dict[str, Any] = {}
    name: Word = ""
    character: Word = ""
    token: Word = ""
    tab: Word | None = None
    at: Word | None = None
    """The table that the tab was at. With `game` and `draft`, it leads back there after a restart."""
    game: Annotated[str, Field(max_length=64)] | None = None
    draft: str | None = None


Message = (
    tuple[Literal["choose"], Word, Word]
    | tuple[Literal["change"], Word, Word, str | int]
    | tuple[Literal["step"], Word, Word, Annotated[int, Field(ge=-1000, le=1000)]]
    | tuple[Literal["target"], Word]
    | tuple[Literal["go"], str | None]
    | tuple[Literal["back", "ping"]]
)
HELLO: TypeAdapter[tuple[Literal["hello"], Hello]] = TypeAdapter(tuple[Literal["hello"], Hello])
MESSAGE: TypeAdapter[Message] = TypeAdapter(Message)
