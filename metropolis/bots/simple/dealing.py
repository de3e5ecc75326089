"""Finding deals that both sides gain from, and answering offers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.core.protocols import Seat
from metropolis.bots.memory import Refusals
from metropolis.bots.reserve import reserve
from metropolis.bots.simple.bargains import Bargain, price_within
from metropolis.bots.simple.valuation import Appraisal
from metropolis.bots.styles import SimpleStyle
from metropolis.bots.swaps import Deal, Swap, affordable, best_legal_offer, most_payable, whole_groups
from metropolis.model.board import COLOURS, GROUP_MASKS, whole_colours
from metropolis.moves import Offer
from metropolis.state import State

PARTNERS_MARGIN = 35
"""The gain that an offer leaves the other side, at least."""


@lru_cache(maxsize=1024)
def _wants(deeds: int, others: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Of another player's deeds: those that would complete a colour, and those that would add to a group."""
    completing, adding = [], []
    shared = whole_groups(deeds) & others
    for group, mask in GROUP_MASKS.items() if shared else ():
        if shared & mask and group != "utility":
            if group in COLOURS and (deeds | others) & mask == mask:
                completing.append(others & mask)
            elif (deeds & mask).bit_count() >= (others & mask).bit_count():
                adding.append(others & mask)
    return tuple(completing), tuple(adding)


@lru_cache(maxsize=1024)
def _exchanges(mine: int, theirs: int, wide: bool) -> tuple[tuple[int, int], ...]:
    """The (give, get) pairs worth weighing between two holdings."""
    completing, adding = _wants(mine, theirs)
    their_completing, their_adding = _wants(theirs, mine)
    pairs = [(give, get) for get in completing for give in (0, *their_completing)]
    if wide:
        if completing:
            spare = mine & ~sum([GROUP_MASKS[colour] for colour in whole_colours(mine | theirs)])
            sweeteners = dict.fromkeys([*their_adding, sum(their_adding), spare])
            pairs += [(give, get) for get in completing for give in sweeteners if give]
        pairs += [(give, get) for get in adding for give in (0, *their_adding)]
    return tuple(pair for pair in pairs if not whole_groups(pair[0]) & pair[1])


def candidate_swaps(state: State, seat: Seat, partners: Iterable[Seat], style: SimpleStyle) -> list[Swap]:
    owned, built = state.estate.owned, state.estate.built
    return [
        Swap(seat, partner, give, get)
        for partner in partners
        for give, get in _exchanges(owned[seat] & ~built, owned[partner] & ~built, style.reads_the_board)
    ]


def best_offer(state: State, swaps: Sequence[Swap], style: SimpleStyle, refusals: Refusals) -> Offer | None:
    """The best of one seat's swaps that has a price good for both sides and not yet refused."""
    if not swaps:
        return None
    appraisal, deals = None, []
    kept = reserve(state, swaps[0].seat, style)
    for swap in swaps:
        low, high = affordable(state, swap, kept, style.cushion)
        if high < low or high < (fresh := refusals.least_fresh_price(state, swap)):
            continue
        bargain = Bargain(appraisal := appraisal or Appraisal(state, style), swap)
        room = bargain.room(low, high, style.margin, PARTNERS_MARGIN)
        if room is not None and fresh <= room[1]:
            price = price_within((int(max(room[0], fresh)), room[1]), style.greed)
            deals.append(Deal(bargain.gain(price), swap, price))
    return best_legal_offer(state, deals)


def accepts(state: State, swap: Swap, prices: Sequence[int], style: SimpleStyle) -> list[bool]:
    bargain, margin = Bargain(Appraisal(state, style), swap), style.margin if swap.give | swap.get else 0
    most = most_payable(state, swap, reserve(state, swap.seat, style) / 2)
    return [price <= most and bargain.gain(price) >= margin for price in prices]
