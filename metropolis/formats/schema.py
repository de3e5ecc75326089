"""What the options and the data files must hold. Importing this loads pydantic."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import Field, create_model, model_validator

from engine.core.errors import BadSetup
from engine.core.phrases import N_
from engine.validation import Strict
from metropolis.options import LIMITS, SETS, STANDARD

Amount = Annotated[int, Field(gt=0)]
Place = Annotated[int, Field(ge=0, le=39)]
Text = Annotated[str, Field(min_length=1)]

SQUARE_KEYS = {
    "lot": {"colour", "price", "rent"},
    "railroad": {"price"},
    "utility": {"price"},
    "tax": {"amount"},
}
CARD_KEYS = {
    "advance": {"square"},
    "collect": {"amount"},
    "pay": {"amount"},
    "pay-each": {"amount"},
    "collect-each": {"amount"},
    "repairs": {"house", "hotel"},
}


def _option(name: str, default: int | None) -> Any:
    if name not in LIMITS:
        return bool, default
    least, most = LIMITS[name]
    return int | None if default is None else int, Field(default, ge=least, le=most)


Options: type[Strict] = create_model(
    "Options",
    __base__=Strict,
    rules=(Literal[*SETS], "standard"),  # type: ignore[arg-type]
    **{name: _option(name, default) for name, default in STANDARD._asdict().items()},
)


def _needs_keys(entry: Strict, keys: set[str]) -> None:
    if entry.model_fields_set != keys:
        raise BadSetup(N_("This entry must have exactly the keys {keys:list}."), keys=sorted(keys))


class SquareEntry(Strict):
    square: Place
    name: Text
    kind: Literal[
        "go", "lot", "railroad", "utility", "tax", "chance", "chest", "jail", "parking", "go-to-jail"
    ]
    colour: str = ""
    price: Amount = 0
    rent: Annotated[list[Amount], Field(min_length=6, max_length=6)] = Field(default=[])
    amount: Amount = 0

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        _needs_keys(self, {"square", "name", "kind", *SQUARE_KEYS.get(self.kind, ())})
        return self


class BoardFile(Strict):
    version: Literal[1]
    name: Text
    house_cost: dict[str, Amount]
    squares: Annotated[list[SquareEntry], Field(min_length=40, max_length=40)]

    @model_validator(mode="after")
    def _is_one_ring(self) -> Self:
        for place, entry in enumerate(self.squares):
            if entry.square != place:
                raise BadSetup(N_("Square {square} is out of order."), square=entry.square)
            if entry.colour and entry.colour not in self.house_cost:
                raise BadSetup(N_("The colour {colour:quoted} has no house cost."), colour=entry.colour)
        return self


class CardEntry(Strict):
    id: Annotated[str, Field(pattern=r"^[a-z0-9-]+$")]
    effect: Literal[
        "advance", "railroad", "utility", "back", "jail", "pardon",
        "collect", "pay", "repairs", "pay-each", "collect-each",
    ]  # fmt: skip
    text: Text
    square: Place = 0
    amount: Amount = 0
    house: Amount = 0
    hotel: Amount = 0

    @model_validator(mode="after")
    def _fits_its_effect(self) -> Self:
        _needs_keys(self, {"id", "effect", "text", *CARD_KEYS.get(self.effect, ())})
        return self


class DecksFile(Strict):
    version: Literal[1]
    chance: list[CardEntry]
    chest: list[CardEntry]

    @model_validator(mode="after")
    def _cards_are_distinct(self) -> Self:
        for deck in (self.chance, self.chest):
            if [card.id for card in deck if card.effect == "pardon"] != ["pardon"]:
                raise BadSetup(N_('Each deck needs one pardon card, with the id "pardon".'))
            card, copies = Counter(card.id for card in deck).most_common(1)[0]
            if copies > 1:
                raise BadSetup(N_("The card {card:quoted} is in two places."), card=card)
        return self


DATA_FILES: dict[str, type[Strict]] = {"board.json": BoardFile, "decks.json": DecksFile}
