"""The Chance and Community Chest cards."""

from typing import NamedTuple

from engine.core.data import figures

DECK_NAMES = ("chance", "chest")
DECK_INDEX = {deck: index for index, deck in enumerate(DECK_NAMES)}
PARDON = "pardon"


class Card(NamedTuple):
    """`text` is a template that the card's own fields fill: `card._asdict()`."""

    id: str
    effect: str
    text: str
    square: int = 0
    amount: int = 0
    house: int = 0
    hotel: int = 0


with figures("metropolis", "decks.json") as _cards:
    DECKS = {deck: {entry["id"]: Card(**entry) for entry in _cards[deck]} for deck in DECK_NAMES}
    """Cards by deck, then by id."""
