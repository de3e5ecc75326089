"""The CPU player: which part of its thinking answers in each phase."""

from collections.abc import Collection

from engine.core.phrases import Remark
from engine.core.protocols import History, Seat
from metropolis.bots import dealing
from metropolis.bots.bargains import Swap
from metropolis.bots.buying import bid_or_pass, buy_or_auction
from metropolis.bots.dealing import asking_price
from metropolis.bots.developing import build_out_of_turn, develop
from metropolis.bots.memory import (
    Refusals,
    deeds_just_moved,
    has_asked,
    is_settling_in,
    just_declined,
    offers_in_gap,
)
from metropolis.bots.raising import least_harmful_step
from metropolis.bots.rescuing import debtors_move, helpers_move, helps
from metropolis.bots.reserve import way_out
from metropolis.bots.styles import Style
from metropolis.game import GAME
from metropolis.model.board import whole_colours
from metropolis.model.pending import Debt
from metropolis.moves import ACCEPT, DECLINE, PAY, ROLL, Move, Offer
from metropolis.state import State

OFFERS_PER_TURN = 2
MOVES_PER_TURN = 5
"""A little above the average, so that looking this far back for each player covers a round."""


class Cpu:
    silenced: frozenset[Seat] = frozenset()
    """The seats that want no unasked offers."""

    def __init__(self, style: Style, seed: int = 0) -> None:
        self.style, self.seed = style, seed
        self._refusals = Refusals()

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        phase, style = state.phase, self.style
        if phase == "turn":
            if counter := self._counter(state, seat, history):
                return counter
            if seat == state.turn:
                return self._before_rolling(state, seat, history)
            if style.alert and (offer := self._propose(state, seat, history)):
                return offer
            if style.club_player and whole_colours(state.estate.owned[seat]):
                return build_out_of_turn(state, seat, style)
            return None
        if seat != state.to_act:
            return None
        match phase:
            case "again":
                return ROLL[seat]
            case "buy":
                return buy_or_auction(state, seat, style)
            case "auction":
                return bid_or_pass(state, seat, style)
            case "offer":
                return ACCEPT[seat] if self._agrees(state, seat) else DECLINE[seat]
            case "settle":
                return least_harmful_step(state, seat) or PAY[seat]
            case "rescue":
                return helpers_move(state, seat, style)
        # One offer is all that a debtor makes, and with no history there is no knowing of an earlier one.
        may_offer = history and not offers_in_gap(history, seat)
        return debtors_move(state, seat, style, self._listeners(state, seat) if may_offer else ())

    def explain(self, state: State, move: Move, history: History = ()) -> Remark | None:
        return GAME.adviser().explain(state, move)

    def asking_price(self, state: State, owner: Seat, buyer: Seat, square: int) -> int | None:
        """The cash for which this bot, playing `owner`, sells a deed; None if it is not for sale."""
        return asking_price(state, owner, buyer, square, self.style)

    def accepts(self, state: State, seat: Seat, offer: Offer) -> bool:
        return dealing.is_acceptable(state, seat, offer, self.style)

    def pick_offer(self, state: State, swaps: Collection[Swap], refusals: Refusals) -> Offer | None:
        deals = dealing.deals(state, swaps, self.style, refusals)
        return next(filter(state.is_legal, (deal.swap.offer(deal.price) for deal in deals)), None)

    def _agrees(self, state: State, seat: Seat) -> bool:
        if isinstance(state.pending, Debt):
            return helps(state, seat, self.style)
        return self.accepts(state, seat, state.pending)

    def _before_rolling(self, state: State, seat: Seat, history: History) -> Move:
        move: Move | None = self._propose(state, seat, history) or develop(state, seat, self.style)
        if move is None and state.jail[seat] is not None:
            move = way_out(state, seat, self.style)
        return move or ROLL[seat]

    def _propose(self, state: State, seat: Seat, history: History) -> Offer | None:
        if not self._time_to_deal(state, seat, history):
            return None
        asked = [offer.to for offer in offers_in_gap(history, seat)]
        if len(asked) >= OFFERS_PER_TURN:
            return None
        refusals = self._recall(history, seat)
        partners = [
            other
            for other in self._listeners(state, seat)
            if other not in asked and not refusals.would_pester(state, other)
        ]
        return self.pick_offer(state, [*dealing.candidate_swaps(state, seat, partners, self.style)], refusals)

    def _time_to_deal(self, state: State, seat: Seat, history: History) -> bool:
        """Deals are looked for when deeds have changed hands, and otherwise every few rounds."""
        if is_settling_in(history, seat):
            return False
        if seat != state.turn:
            return deeds_just_moved(state, history)
        a_round = MOVES_PER_TURN * len(state.table.playing)
        if len(history) < a_round or (state.round + seat) % self.style.patience == 0:
            return True
        return bool(history[-a_round][0].estate.owned != state.estate.owned)

    def _listeners(self, state: State, seat: Seat) -> list[Seat]:
        return [other for other in state.table.others[seat] if other not in self.silenced]

    def _counter(self, state: State, seat: Seat, history: History) -> Offer | None:
        declined = just_declined(history, seat)
        if declined is None or has_asked(history, seat, declined.seat):
            return None
        swaps = dealing.counter_swaps(state, seat, declined, self.style)
        return self.pick_offer(state, swaps, self._recall(history, seat))

    def _recall(self, history: History, seat: Seat) -> Refusals:
        self._refusals = refusals = self._refusals.brought_up_to(history, seat)
        return refusals
