"""The options of a game. Importing this loads pydantic."""

from typing import Annotated

from pydantic import Field

from engine.validation import Strict


class Options(Strict):
    max_rounds: Annotated[int, Field(ge=1, le=1_000_000_000)] | None = None
    """End the game with a count of worth after this many rounds (M21)."""
