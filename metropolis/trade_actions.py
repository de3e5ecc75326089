"""The trades among a learner's actions, and which of them are legal. It needs the `learning` extra."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from engine.core.protocols import Seat
from engine.learning import Action
from metropolis.chapters.rescue import helpers, why_not_raise_money
from metropolis.model.board import DEEDS, squares_in
from metropolis.model.decks import DECK_NAMES
from metropolis.moves import Bundle, Move, Offer, Pledge
from metropolis.state import State

PRICE_FACTORS = (0.25, 0.75, 1, 1.5, 2, 3)
"""The cash in a trade for one deed, as a multiple of its printed price."""
PARDON_PRICE = 40


def _terms(action: Any) -> tuple[int, Bundle, Bundle] | None:
    """The partner's relative seat, or 0 for whoever holds what is asked; then what is given, and got."""
    match action:
        case "buy-deed", square, factor:
            return 0, Bundle(cash=int(DEEDS[square].price * factor)), Bundle([square])
        case "sell-deed", square, away, factor:
            return away, Bundle([square]), Bundle(cash=int(DEEDS[square].price * factor))
        case "swap-deeds", given, got:
            return 0, Bundle([given]), Bundle([got])
        case "buy-pardon", deck:
            return 0, Bundle(cash=PARDON_PRICE), Bundle(cards=[deck])
        case "sell-pardon", deck, away:
            return away, Bundle(cards=[deck]), Bundle(cash=PARDON_PRICE)
    return None


class TradeTable:
    """The tabled form of the checks on offers and pledges, to which a property test holds it.

    A set of actions is an integer with a bit for each. A trade is legal if both sides can hand theirs over.
    """

    def __init__(self, actions: Sequence[Action], players: int) -> None:
        self.size, self.players = len(actions), players
        self.terms = {number: terms for number, action in enumerate(actions) if (terms := _terms(action))}
        self._gives: dict[int | str, int] = defaultdict(int)
        """By square or deck, as is `_gets`."""
        self._gets: dict[int | str, int] = defaultdict(int)
        self._pays: list[dict[int, int]] = [defaultdict(int) for _ in range(players)]
        """By the payer's relative seat, and the amount."""
        self._cheap: dict[int, int] = defaultdict(int)
        """By square, the trades under its floor while it is not mortgaged."""
        for number, (away, give, get) in self.terms.items():
            for side, other, items, payer in ((give, get, self._gives, 0), (get, give, self._gets, away)):
                if side.cash:
                    self._pays[payer][side.cash] |= 1 << number
                for deck in side.cards:
                    items[deck] |= 1 << number
                for square in side.squares:
                    items[square] |= 1 << number
                    if 0 < other.cash <= DEEDS[square].mortgage_value:
                        self._cheap[square] |= 1 << number
        self._affordable = lru_cache(maxsize=4096)(self._within)

    def _within(self, payer: int, cash: int) -> int:
        return sum([actions for amount, actions in self._pays[payer].items() if amount <= cash])

    def legal(self, state: State, seat: Seat) -> int:
        """For the seat to act, in the phases `turn`, `debt` and `rescue`."""
        debtor = None if state.phase == "turn" else state.pending.debtor
        if debtor is None:
            partners = state.table.others[seat]
        elif debtor == seat:
            partners = () if why_not_raise_money(state) else helpers(state)
        else:
            partners = (debtor,)
        estate, sides, cheap = state.estate, [0, 0], 0
        for trader in (seat, *partners):
            items = self._gives if trader == seat else self._gets
            deeds, able = estate.owned[trader], 0
            if trader != debtor:
                deeds &= ~estate.built
                able = self._affordable((trader - seat) % self.players, state.cash[trader])
            for square in squares_in(deeds):
                able |= items[square]
                if not state.mortgaged >> square & 1:
                    cheap |= self._cheap[square]
            for deck in estate.cards(trader):
                able |= items[deck]
            sides[trader != seat] |= able
        legal = sides[0] & sides[1]
        return legal & ~cheap if state.table.rules.price_floors else legal

    def move(self, state: State, seat: Seat, number: int) -> Move:
        away, give, get = self.terms[number]
        if state.phase == "rescue":
            return Pledge(seat, give, get)
        if away:
            return Offer(seat, (seat + away) % self.players, give, get)
        if get.squares:
            return Offer(seat, state.estate.owners[get.squares[0]], give, get)  # type: ignore[arg-type]
        return Offer(seat, state.estate.pardons[DECK_NAMES.index(get.cards[0])], give, get)  # type: ignore[arg-type]


class TradeMenu(Mapping[int, Move]):
    """The listed moves and the legal trades, by action number. A trade is made only when it is looked up."""

    def __init__(self, listed: Mapping[int, Move], table: TradeTable, state: State, seat: Seat) -> None:
        self._listed, self._table, self._state, self._seat = listed, table, state, seat
        self._legal = table.legal(state, seat)
        for number in listed:
            self._legal |= 1 << number

    def __getitem__(self, number: int) -> Move:
        if number in self._listed:
            return self._listed[number]
        if number in self._table.terms and self._legal >> int(number) & 1:
            return self._table.move(self._state, self._seat, number)
        raise KeyError(number)

    def __iter__(self) -> Iterator[int]:
        numbers: list[int] = self.mask().nonzero()[0].tolist()
        return iter(numbers)

    def __len__(self) -> int:
        return self._legal.bit_count()

    def __repr__(self) -> str:
        return repr(dict(self))

    def mask(self) -> Any:
        size = self._table.size
        bits = np.frombuffer(self._legal.to_bytes(size // 8 + 1, "little"), np.uint8)
        return np.unpackbits(bits, count=size, bitorder="little").view(np.int8)
