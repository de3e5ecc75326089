"""The CPU that goes by rules of thumb."""

from collections.abc import Sequence

from engine.core.protocols import History, Seat
from metropolis.bots.memory import Refusals
from metropolis.bots.player import Cpu
from metropolis.bots.raising import least_harmful_step
from metropolis.bots.simple import buying, dealing, developing, rescuing
from metropolis.bots.styles import SimpleStyle
from metropolis.bots.swaps import Swap
from metropolis.moves import Move, Offer
from metropolis.state import State


class SimpleCpu(Cpu[SimpleStyle]):
    def buy_or_refuse(self, state: State, seat: Seat) -> Move:
        return buying.buy_or_refuse(state, seat, self.style)

    def bid_or_pass(self, state: State, seat: Seat) -> Move:
        return buying.bid_or_pass(state, seat, self.style)

    def develop(self, state: State, seat: Seat, history: History) -> Move | None:
        return developing.develop(state, seat, self.style)

    def leave_jail(self, state: State, seat: Seat) -> Move | None:
        return developing.way_out(state, seat, self.style)

    def best_offer(
        self, state: State, seat: Seat, partners: Sequence[Seat], refusals: Refusals
    ) -> Offer | None:
        swaps = dealing.candidate_swaps(state, seat, partners, self.style)
        return dealing.best_offer(state, swaps, self.style, refusals)

    def counter_offer(self, state: State, asked: Swap, refusals: Refusals) -> Offer | None:
        others = dealing.candidate_swaps(state, asked.seat, [asked.partner], self.style)
        swaps = [asked, *(swap for swap in others if swap != asked and swap.give & asked.give)]
        return dealing.best_offer(state, swaps, self.style, refusals)

    def accepts(self, state: State, swap: Swap, prices: Sequence[int]) -> Sequence[bool]:
        return dealing.accepts(state, swap, prices, self.style)

    def raising_step(self, state: State, seat: Seat) -> Move | None:
        return least_harmful_step(state, seat)

    def best_rescue(self, state: State, seat: Seat) -> Move | None:
        return rescuing.best_rescue(state, seat, self.style)

    def pledge_or_pass(self, state: State, seat: Seat) -> Move:
        return rescuing.helpers_move(state, seat, self.style)

    def helps(self, state: State, seat: Seat) -> bool:
        return rescuing.helps(state, seat, self.style)
