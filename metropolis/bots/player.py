"""What every level shares: which decision is due, and when an offer is good manners."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import compress
from typing import Generic

from engine.core.adviser import Adviser
from engine.core.phrases import Remark
from engine.core.protocols import History, Seat
from metropolis.bots.memory import (
    Refusals,
    deeds_just_moved,
    has_asked,
    is_settling_in,
    just_declined,
    offers_in_gap,
    touches_groups,
)
from metropolis.bots.raising import cash_short, last_offer
from metropolis.bots.styles import AnyStyle
from metropolis.bots.swaps import ROUND_PRICE, Swap, swap_of
from metropolis.chapters.rescue import helpers, shortfall
from metropolis.chapters.trade import why_not_give
from metropolis.model.pending import Debt
from metropolis.moves import ACCEPT, DECLINE, PAY, ROLL, Appeal, Bankrupt, Bundle, Move, Offer
from metropolis.state import State

HIGHEST_PRICE = 10_000
"""No CPU names a higher price."""
OFFERS_PER_TURN = 2
MOVES_PER_TURN = 5
"""A little above the average, so that looking this far back for each player covers a round."""


def with_clock(state: State, rounds_left: float | None) -> State:
    """The state with the clock put as a limit on rounds, which every level knows how to play for."""
    table = state.table
    if rounds_left is None:
        return state
    last = state.round + int(rounds_left)
    if table.max_rounds is not None and table.max_rounds <= last:
        return state
    return state._replace(table=table._replace(rules=table.rules._replace(max_rounds=last)))


class Cpu(ABC, Generic[AnyStyle]):
    silenced: frozenset[Seat] = frozenset()
    """The seats that want no unasked offers."""
    rounds_left: float | None = None
    """How many rounds of a timed game probably remain."""

    adviser: Callable[[], Adviser] | None = None
    """Gives the reasons for its moves."""

    def __init__(self, style: AnyStyle, seed: int = 0) -> None:
        self.style, self.seed = style, seed
        self._refusals = Refusals()

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        phase = state.phase
        if self.rounds_left is not None:
            state = with_clock(state, self.rounds_left)
        if phase == "turn":
            return self._between_turns(state, seat, history)
        if seat != state.to_act:
            return None
        match phase:
            case "again":
                return ROLL[seat]
            case "buy":
                return self.buy_or_refuse(state, seat)
            case "auction":
                return self.bid_or_pass(state, seat)
            case "offer":
                return ACCEPT[seat] if self._agrees(state, seat) else DECLINE[seat]
            case "rescue":
                return self.pledge_or_pass(state, seat)
        return PAY[seat] if cash_short(state) <= 0 else self._raise_cash(state, seat, history)

    def explain(self, state: State, move: Move, history: History = ()) -> Remark | None:
        return self.adviser and self.adviser().explain(with_clock(state, self.rounds_left), move)

    def most_paid(self, state: State, swap: Swap, prices: Sequence[int]) -> int | None:
        """The highest of some prices that it would pay for a swap."""
        agreed = self.accepts(with_clock(state, self.rounds_left), swap, prices) if prices else ()
        return max(compress(prices, agreed), default=None)

    def asking_price(self, state: State, owner: Seat, buyer: Seat, square: int) -> int | None:
        """The cash for which this bot, playing `owner`, sells a deed; None if it is not for sale."""
        if owner not in state.table.playing or buyer not in state.table.others[owner]:
            return None
        if why_not_give(state, owner, Bundle([square])):
            return None
        paid = self.most_paid(
            state, Swap(owner, buyer, 1 << square, 0), range(-HIGHEST_PRICE, 0, ROUND_PRICE)
        )
        return None if paid is None else -paid

    def out_of_turn(self, state: State, seat: Seat, history: History) -> Move | None:
        """What it does before another player rolls, apart from a counter-offer."""
        return None

    @abstractmethod
    def buy_or_refuse(self, state: State, seat: Seat) -> Move: ...

    @abstractmethod
    def bid_or_pass(self, state: State, seat: Seat) -> Move: ...

    @abstractmethod
    def develop(self, state: State, seat: Seat, history: History) -> Move | None:
        """The next building, mortgage or lifting, if any is worth making now."""

    @abstractmethod
    def leave_jail(self, state: State, seat: Seat) -> Move | None: ...

    @abstractmethod
    def best_offer(
        self, state: State, seat: Seat, partners: Sequence[Seat], refusals: Refusals
    ) -> Offer | None: ...

    @abstractmethod
    def counter_offer(self, state: State, asked: Swap, refusals: Refusals) -> Offer | None:
        """The same items at another price, or what the partner asked for against something else."""

    @abstractmethod
    def accepts(self, state: State, swap: Swap, prices: Sequence[int]) -> Sequence[bool]:
        """Whether it agrees to a swap, as the swap's seat, at each of some prices."""

    @abstractmethod
    def raising_step(self, state: State, seat: Seat) -> Move | None: ...

    @abstractmethod
    def best_rescue(self, state: State, seat: Seat) -> Move | None: ...

    @abstractmethod
    def pledge_or_pass(self, state: State, seat: Seat) -> Move: ...

    @abstractmethod
    def helps(self, state: State, seat: Seat) -> bool:
        """Whether it accepts the debtor's offer."""

    def _agrees(self, state: State, seat: Seat) -> bool:
        if isinstance(state.pending, Debt):
            return self.helps(state, seat)
        swap, price = swap_of(state.pending, seat)
        return self.accepts(state, swap, [price])[0]

    def _raise_cash(self, state: State, seat: Seat, history: History) -> Move:
        in_debt = state.phase == "debt"
        if in_debt and state.pending.pledges and (rescue := self.best_rescue(state, seat)):
            return rescue
        if not in_debt or shortfall(state) <= 0:
            step = self.raising_step(state, seat)
            assert step is not None, "the means cover the sum"
            return step
        if not state.pending.appealed and helpers(state):
            return Appeal(seat)
        # One offer is all that a debtor makes, and with no history there is no knowing of an earlier one.
        may_offer = history and not offers_in_gap(history, seat)
        partners = [helper for helper in helpers(state) if may_offer and helper not in self.silenced]
        return last_offer(state, seat, partners) or Bankrupt(seat)

    def _between_turns(self, state: State, seat: Seat, history: History) -> Move | None:
        declined = just_declined(history, seat)
        if declined and not has_asked(history, seat, declined.seat):
            counter = self.counter_offer(state, swap_of(declined, seat)[0], self._recall(history, seat))
            if counter:
                return counter
        if seat != state.turn:
            return self.out_of_turn(state, seat, history)
        if move := self.propose(state, seat, history) or self.develop(state, seat, history):
            return move
        return (state.jail[seat] is not None and self.leave_jail(state, seat)) or ROLL[seat]

    def propose(self, state: State, seat: Seat, history: History) -> Offer | None:
        if seat not in state.table.playing or not self._time_to_deal(state, seat, history):
            return None
        asked = [offer.to for offer in offers_in_gap(history, seat)]
        if len(asked) >= OFFERS_PER_TURN:
            return None
        refusals = self._recall(history, seat)
        partners = [
            other
            for other in state.table.others[seat]
            if other not in self.silenced and other not in asked and not refusals.would_pester(state, other)
        ]
        return self.best_offer(state, seat, partners, refusals) if partners else None

    def _time_to_deal(self, state: State, seat: Seat, history: History) -> bool:
        """It looks for deals when a deed of its groups has changed hands, or else every few rounds."""
        if is_settling_in(history, seat):
            return False
        if seat != state.turn:
            return deeds_just_moved(state, seat, history)
        a_round = MOVES_PER_TURN * len(state.table.playing)
        if len(history) < a_round or (state.round + seat) % self.style.patience == 0:
            return True
        return touches_groups(history[-a_round][0], state, seat)

    def _recall(self, history: History, seat: Seat) -> Refusals:
        self._refusals = refusals = self._refusals.brought_up_to(history, seat)
        return refusals
