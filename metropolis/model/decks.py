"""The Chance and Community Chest cards."""

from typing import Any, NamedTuple

from metropolis.model.data import FOLDER, load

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


def read_decks(data: Any) -> dict[str, dict[str, Card]]:
    return {deck: {entry["id"]: Card(**entry) for entry in data[deck]} for deck in DECK_NAMES}


DECKS = load(FOLDER / "decks.json", read_decks)
"""Cards by deck, then by id."""
