"""The moves, one class to a verb. `str(move)` is the notation."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from engine.core.facts import Fact
from engine.core.protocols import CHANCE, Actor, Seat
from metropolis.model.board import MOST_PLAYERS

SEATS = range(MOST_PLAYERS)


class Bundle(Fact):
    """One side of a trade: deeds, pardon cards (named by their decks) and cash."""

    squares: tuple[int, ...]
    cards: tuple[str, ...]
    cash: int

    def __init__(self, squares: Iterable[int] = (), cards: Iterable[str] = (), cash: int = 0) -> None:
        vars(self).update(squares=tuple(sorted(set(squares))), cards=tuple(sorted(set(cards))), cash=cash)

    def __bool__(self) -> bool:
        return bool(self.squares or self.cards or self.cash)

    def __str__(self) -> str:
        items = [*map(str, self.squares), *(f"card:{deck}" for deck in self.cards)]
        return ",".join([*items, f"cash:{self.cash}"] if self.cash else items)

    def with_cash(self, cash: int) -> "Bundle":
        return Bundle(self.squares, self.cards, cash)


class Move(Fact):
    verb: ClassVar[str]

    if TYPE_CHECKING:

        @property
        def seat(self) -> Actor: ...

    def __str__(self) -> str:
        arguments = (value for name, value in vars(self).items() if name != "seat")
        return " ".join(map(str, (self.seat, self.verb, *arguments)))


class ChanceMove(Move):
    seat: ClassVar[Actor] = CHANCE


class PlayerMove(Move):
    seat: Seat


class Dice(ChanceMove):
    verb = "dice"
    first: int
    second: int


class Draw(ChanceMove):
    verb = "card"
    card: str


class Deal(ChanceMove):
    verb = "deed"
    square: int


class Time(ChanceMove):
    verb = "time"


class Roll(PlayerMove):
    verb = "roll"


class Bail(PlayerMove):
    verb = "bail"


class Pardon(PlayerMove):
    verb = "pardon"
    deck: str


class Buy(PlayerMove):
    verb = "buy"


class Auction(PlayerMove):
    verb = "auction"


class Bid(PlayerMove):
    verb = "bid"
    amount: int


class Pass(PlayerMove):
    verb = "pass"


class Pay(PlayerMove):
    verb = "pay"


class Build(PlayerMove):
    verb = "build"
    square: int


class Sell(PlayerMove):
    verb = "sell"
    square: int


class Raze(PlayerMove):
    verb = "raze"
    colour: str


class Mortgage(PlayerMove):
    verb = "mortgage"
    square: int


class Unmortgage(PlayerMove):
    verb = "unmortgage"
    square: int


class Offer(PlayerMove):
    verb = "offer"
    to: Seat
    give: Bundle
    get: Bundle

    def __str__(self) -> str:
        return f"{self.seat} offer {self.to} give {self.give} get {self.get}"


class Accept(PlayerMove):
    verb = "accept"


class Decline(PlayerMove):
    verb = "decline"


class Appeal(PlayerMove):
    verb = "appeal"


class Pledge(PlayerMove):
    """A helper's terms: `give` goes to the debtor, and `get` comes from the debtor."""

    verb = "pledge"
    give: Bundle
    get: Bundle

    def __str__(self) -> str:
        return f"{self.seat} pledge give {self.give} get {self.get}"


class Rescue(PlayerMove):
    verb = "rescue"
    helpers: tuple[Seat, ...]

    def __init__(self, seat: Seat, helpers: Iterable[Seat]) -> None:
        vars(self).update(seat=seat, helpers=tuple(sorted(set(helpers))))

    def __str__(self) -> str:
        return f"{self.seat} rescue {','.join(map(str, self.helpers))}"


class Bankrupt(PlayerMove):
    verb = "bankrupt"


# Making a move costs as much as playing one, so the common ones are made once, by seat.
ROLL = tuple(map(Roll, SEATS))
BUY = tuple(map(Buy, SEATS))
AUCTION = tuple(map(Auction, SEATS))
PASS = tuple(map(Pass, SEATS))
PAY = tuple(map(Pay, SEATS))
ACCEPT = tuple(map(Accept, SEATS))
DECLINE = tuple(map(Decline, SEATS))
