"""`expert`: plays the large deals out before choosing."""

from collections.abc import Collection, Sequence
from random import Random
from statistics import fmean

from engine.core.chance import seeded_number
from engine.core.protocols import Seat
from metropolis.bots import dealing
from metropolis.bots.bargains import Swap, swap_of
from metropolis.bots.dealing import asking_price
from metropolis.bots.memory import Refusals
from metropolis.bots.player import Cpu
from metropolis.bots.playouts import ROLLS, Future, draw_track
from metropolis.bots.styles import Style
from metropolis.bots.valuation import Appraisal
from metropolis.chapters.trade import swapped
from metropolis.model.board import whole_colours
from metropolis.moves import Offer
from metropolis.state import State

DEALS_PLAYED_OUT = 5
DOUBT = 250
"""How far the valuation of a large deal may be wrong. Within this of zero, the playouts decide."""


def is_large(state: State, swap: Swap) -> bool:
    """Whether a deal changes who has a whole colour."""
    own, theirs = state.estate.owned[swap.seat], state.estate.owned[swap.partner]
    moved = swap.give | swap.get
    return any(whole_colours(deeds) != whole_colours(deeds ^ moved) for deeds in (own, theirs))


def _after(state: State, offer: Offer) -> State:
    cash, price = list(state.cash), offer.give.cash - offer.get.cash
    cash[offer.seat] -= price
    cash[offer.to] += price
    estate = swapped(state.estate, offer.seat, offer.to, offer.give, offer.get)
    return state._replace(cash=tuple(cash), estate=estate)


class Expert(Cpu):
    def gains(self, state: State, seat: Seat, offers: Sequence[Offer]) -> list[float]:
        """What each offer, once accepted, adds to a seat's chance of winning.

        The playouts are noisy and the valuation is rough. They err apart, so their mean beats either.
        """
        rng = Random(seeded_number(self.seed, state.round, state.cash, state.at))
        each = self.style.playouts // (DEALS_PLAYED_OUT + 1)
        tracks = [draw_track(state, rng, ROLLS) for _ in range(each)]
        now = Future(state, self.style).chance(seat, tracks)
        played = [Future(_after(state, offer), self.style).chance(seat, tracks) - now for offer in offers]
        # A gain in money is half the change in log odds, times the equity.
        slope = 2 * now * (1 - now) / Appraisal(state, self.style).equities[seat]
        valued = [slope * dealing.gain_from(state, seat, offer, self.style) for offer in offers]
        return [fmean(pair) for pair in zip(played, valued, strict=True)]

    def _sees_far(self, state: State) -> bool:
        """Playouts know nothing of the count that ends a timed game."""
        table = state.table
        return not table.time_called and (table.max_rounds is None or table.max_rounds - state.round > ROLLS)

    def asking_price(self, state: State, owner: Seat, buyer: Seat, square: int) -> int | None:
        """For a large sale it names a price that is beyond doubt, so that it can keep its word."""
        large = buyer in state.table.playing and is_large(state, Swap(owner, buyer, 1 << square, 0))
        return asking_price(state, owner, buyer, square, self._shifted(DOUBT) if large else self.style)

    def accepts(self, state: State, seat: Seat, offer: Offer) -> bool:
        if not (is_large(state, swap_of(offer, seat)[0]) and self._sees_far(state)):
            return super().accepts(state, seat, offer)
        if dealing.is_acceptable(state, seat, offer, self._shifted(DOUBT)):
            return True
        possible = dealing.is_acceptable(state, seat, offer, self._shifted(-DOUBT))
        return possible and self.gains(state, seat, [offer])[0] > 0

    def _shifted(self, amount: float) -> Style:
        return self.style._replace(margin=self.style.margin + amount)

    def pick_offer(self, state: State, swaps: Collection[Swap], refusals: Refusals) -> Offer | None:
        large = [swap for swap in swaps if is_large(state, swap)] if self._sees_far(state) else []
        deals = dealing.deals(state, large, self._shifted(-DOUBT), refusals)
        offers = [*filter(state.is_legal, (deal.swap.offer(deal.price) for deal in deals[:DEALS_PLAYED_OUT]))]
        if offers:
            gains = self.gains(state, offers[0].seat, offers)
            if max(gains) > 0:
                return offers[gains.index(max(gains))]
        return super().pick_offer(state, [swap for swap in swaps if swap not in large], refusals)
