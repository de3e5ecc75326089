"""Who owns what, and what is built on it. It seldom changes, so most states share one."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.model.board import GROUP_OF, HOTEL, HOTEL_STOCK, HOUSE_STOCK, SIZE
from metropolis.model.decks import DECK_INDEX, DECK_NAMES
from metropolis.options import Rules

ENDLESS_STOCK = (120, 30)
"""More houses and hotels than the board can hold (H10)."""


class Estate(NamedTuple):
    owners: tuple[Seat | None, ...]
    """By square."""
    owned: tuple[int, ...]
    """By seat, as masks."""
    pardons: tuple[Seat | None, ...]
    """Who holds each deck's pardon card."""
    houses: bytes
    """By square; 5 is a hotel."""
    built: int
    """The mask of all lots whose colour has a building."""
    bank_houses: int
    bank_hotels: int

    def cards(self, seat: Seat) -> tuple[str, ...]:
        if seat not in self.pardons:
            return ()
        return tuple(deck for deck, holder in zip(DECK_NAMES, self.pardons, strict=True) if holder == seat)

    def buildings(self, squares: Iterable[int]) -> tuple[int, int]:
        """The houses and the hotels on some squares."""
        levels = [self.houses[square] for square in squares]
        hotels = levels.count(HOTEL)
        return sum(levels) - HOTEL * hotels, hotels

    def with_owner(self, squares: Iterable[int], seat: Seat | None) -> "Estate":
        owners, owned = list(self.owners), list(self.owned)
        for square in squares:
            if (former := owners[square]) is not None:
                owned[former] ^= 1 << square
            if seat is not None:
                owned[seat] |= 1 << square
            owners[square] = seat
        return Estate(tuple(owners), tuple(owned), *self[2:])

    def with_pardons(self, decks: Iterable[str], seat: Seat | None) -> "Estate":
        pardons = list(self.pardons)
        for deck in decks:
            pardons[DECK_INDEX[deck]] = seat
        return self._replace(pardons=tuple(pardons))

    def with_houses(self, lot: int, level: int) -> "Estate":
        owners, owned, pardons, houses, built, bank_houses, bank_hotels = self
        former = houses[lot]
        houses = b"%b%c%b" % (houses[:lot], level, houses[lot + 1 :])
        colour = GROUP_OF[lot]
        first = (colour & -colour).bit_length() - 1
        built = built | colour if any(houses[first : colour.bit_length()]) else built & ~colour
        bank_houses += former % HOTEL - level % HOTEL
        bank_hotels += former // HOTEL - level // HOTEL
        return Estate(owners, owned, pardons, houses, built, bank_houses, bank_hotels)


def empty_estate(players: int, rules: Rules) -> Estate:
    stock = (HOUSE_STOCK, HOTEL_STOCK) if rules.building_stock else ENDLESS_STOCK
    return Estate((None,) * SIZE, (0,) * players, (None, None), bytes(SIZE), 0, *stock)
