"""Finding deals that both sides gain from, answering offers, and countering them."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from math import ceil
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.bots.bargains import Bargain, Swap, affordable, list_price, price_within, swap_of
from metropolis.bots.memory import Refusals
from metropolis.bots.reserve import reserve
from metropolis.bots.styles import Style
from metropolis.bots.valuation import Appraisal, break_even
from metropolis.chapters.trade import why_not_give
from metropolis.model.board import COLOURS, GROUP_MASKS, squares_in, whole_colours
from metropolis.moves import Bundle, Offer
from metropolis.state import State

HIGHEST_PRICE = 5000
PARTNERS_MARGIN = 35
"""The gain that an offer leaves the other side, at least."""


class Deal(NamedTuple):
    gain: float
    swap: Swap
    price: int
    room: tuple[int, int]
    """The prices at which both sides gain."""


@lru_cache(maxsize=1024)
def _wants(deeds: int, others: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Of another player's deeds: those that would complete a colour, and those that would add to a group."""
    completing, adding = [], []
    for group, mask in GROUP_MASKS.items():
        if deeds & mask and others & mask and group != "utility":
            if group in COLOURS and (deeds | others) & mask == mask:
                completing.append(others & mask)
            elif (deeds & mask).bit_count() >= (others & mask).bit_count():
                adding.append(others & mask)
    return tuple(completing), tuple(adding)


def _same_group(one: int, other: int) -> bool:
    return any(one & mask and other & mask for mask in GROUP_MASKS.values())


@lru_cache(maxsize=1024)
def _exchanges(mine: int, theirs: int, wide: bool) -> tuple[tuple[int, int], ...]:
    """The (give, get) pairs worth weighing between two holdings."""
    completing, adding = _wants(mine, theirs)
    their_completing, their_adding = _wants(theirs, mine)
    pairs = [(give, get) for get in completing for give in (0, *their_completing)]
    if wide:
        spare = mine
        for colour in whole_colours(mine | theirs):
            spare &= ~GROUP_MASKS[colour]
        lone = [1 << square for square in squares_in(spare)]
        sweeteners = dict.fromkeys([*their_adding, sum(their_adding), sum(lone)])
        pairs += [(give, get) for get in completing for give in sweeteners if give]
        pairs += [(give, get) for get in adding for give in (0, *their_adding)]
    return tuple(pair for pair in pairs if not _same_group(*pair))


@lru_cache(maxsize=1024)
def _further_exchanges(mine: int, theirs: int) -> tuple[tuple[int, int], ...]:
    """The rest of a colour, for the deeds held in any one or two other groups."""
    loose = [mine & mask for mask in GROUP_MASKS.values() if mine & mask and not whole_colours(mine & mask)]
    payments = [*loose, *map(sum, combinations(loose, 2))]
    pairs = [(give, get) for get in _wants(mine, theirs)[0] for give in payments]
    usual = _exchanges(mine, theirs, True)
    return tuple(pair for pair in pairs if pair not in usual and not _same_group(*pair))


def candidate_swaps(state: State, seat: Seat, partners: Iterable[Seat], style: Style) -> Iterator[Swap]:
    owned = state.estate.owned
    for partner in partners:
        pairs = _exchanges(owned[seat], owned[partner], style.reads_the_board)
        if style.shrewd:
            pairs += _further_exchanges(owned[seat], owned[partner])
        for give, get in pairs:
            yield Swap(seat, partner, give, get)


def deals(state: State, swaps: Collection[Swap], style: Style, refusals: Refusals) -> list[Deal]:
    """Those of one seat's swaps that have a price good for both sides and not yet refused, best first."""
    if not swaps:
        return []
    appraisal, found = Appraisal(state, style), []
    kept = reserve(state, next(iter(swaps)).seat, style)
    for swap in swaps:
        fresh = refusals.least_fresh_price(state, swap)
        low, high = affordable(state, swap, kept, style.cushion)
        if high < low or high < fresh:
            continue
        bargain = Bargain(appraisal, swap)
        room = bargain.room(low, high, style.margin, PARTNERS_MARGIN)
        if room is not None and fresh <= room[1]:
            room = (int(max(room[0], fresh)), room[1])
            price = price_within(room, style.greed)
            found.append(Deal(bargain.gain(price), swap, price, room))
    return sorted(found, reverse=True)


def counter_swaps(state: State, seat: Seat, offer: Offer, style: Style) -> list[Swap]:
    """The same items at another price, or what the proposer asked for against something else."""
    asked, _ = swap_of(offer, seat)
    others = candidate_swaps(state, seat, [offer.seat], style)
    return [asked, *(swap for swap in others if swap != asked and swap.give & asked.give)]


def gain_from(state: State, seat: Seat, offer: Offer, style: Style) -> float:
    swap, price = swap_of(offer, seat)
    return Bargain(Appraisal(state, style), swap).gain(price)


def leaves_too_little(state: State, seat: Seat, offer: Offer, style: Style) -> bool:
    """Whether the price would eat the cash that a seat needs for the rents ahead."""
    price = swap_of(offer, seat)[1]
    return price > 0 and state.cash[seat] - price < reserve(state, seat, style) / 2


def is_acceptable(state: State, seat: Seat, offer: Offer, style: Style) -> bool:
    swap, price = swap_of(offer, seat)
    if not swap.get and -price < list_price(state, swap.give):
        return False
    margin = style.margin if swap.give | swap.get else 0
    return gain_from(state, seat, offer, style) >= margin and not leaves_too_little(state, seat, offer, style)


def asking_price(state: State, owner: Seat, buyer: Seat, square: int, style: Style) -> int | None:
    """The cash for which a CPU would sell a deed to a buyer, who may not have that much.

    None if the deed cannot be traded or is not for sale at any sane price. Give a bot's `style`, or call
    its own `asking_price`, for the price that this very bot will accept.
    """
    if owner not in state.table.playing or buyer not in state.table.others[owner]:
        return None
    if why_not_give(state, owner, Bundle([square])):
        return None
    bargain = Bargain(Appraisal(state, style), Swap(owner, buyer, 1 << square, 0))
    price = break_even(bargain.gain, -HIGHEST_PRICE, -list_price(state, 1 << square), style.margin)
    return None if price is None else ceil(-price / 10) * 10
