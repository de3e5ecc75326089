"""What a player has: reach (M6), means (M18) and worth (M21), and deeds changing hands."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis import events
from metropolis.model.board import SQUARES, mortgage_value, squares_in, whole_colours
from metropolis.model.draft import Draft, StateOrDraft
from metropolis.model.estate import Estate


class Worth(NamedTuple):
    """The count of M21, line by line."""

    cash: int
    deeds: int
    mortgaged: int
    buildings: int

    @property
    def total(self) -> int:
        return sum(self)


def mortgageable(state: StateOrDraft, seat: Seat) -> int:
    """The mask of the deeds that M16 lets a player mortgage."""
    estate = state.estate
    return estate.owned[seat] & ~(state.mortgaged | estate.built)


def reach(state: StateOrDraft, seat: Seat) -> int:
    return state.cash[seat] + mortgage_value(mortgageable(state, seat))


def building_cost(estate: Estate, seat: Seat) -> int:
    lots = squares_in(estate.owned[seat] & estate.built)
    return sum([estate.houses[lot] * SQUARES[lot].house_cost for lot in lots]) if lots else 0


def means(state: StateOrDraft, seat: Seat) -> int:
    unmortgaged = state.estate.owned[seat] & ~state.mortgaged
    return state.cash[seat] + building_cost(state.estate, seat) // 2 + mortgage_value(unmortgaged)


def worth(state: StateOrDraft, seat: Seat) -> Worth:
    deeds = state.estate.owned[seat]
    return Worth(
        state.cash[seat],
        sum([SQUARES[square].price for square in squares_in(deeds & ~state.mortgaged)]),
        mortgage_value(deeds & state.mortgaged),
        building_cost(state.estate, seat),
    )


def worths(state: StateOrDraft) -> tuple[int, ...]:
    return tuple(worth(state, seat).total for seat in range(len(state.cash)))


def colours_gained(before: Estate, after: Estate, seat: Seat) -> tuple[str, ...]:
    held = whole_colours(before.owned[seat])
    return tuple(colour for colour in whole_colours(after.owned[seat]) if colour not in held)


def tell_colours(draft: Draft, before: Estate, seats: Iterable[Seat]) -> None:
    """Announce the colours that some players have lost or completed since `before`."""
    for seat in seats:
        for colour in colours_gained(draft.estate, before, seat):
            draft.tell(events.ColourBroken(seat, colour))
        for colour in colours_gained(before, draft.estate, seat):
            draft.tell(events.ColourCompleted(seat, colour))
