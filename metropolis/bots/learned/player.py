"""The CPU that asks the value network."""

from collections.abc import Iterable, Sequence

from engine.core.protocols import History, Seat
from metropolis.bots.learned import buying, dealing, debts, developing, haggling
from metropolis.bots.learned.judge import Judge, shipped_judge
from metropolis.bots.memory import Refusals, has_gained
from metropolis.bots.player import Cpu
from metropolis.bots.styles import LearnedStyle
from metropolis.bots.swaps import Swap, best_legal_offer
from metropolis.moves import Mortgage, Move, Offer
from metropolis.state import State

COUNTER_SHARE = 0.55
"""A counter-offer is meant to close the deal, so the partner gains this share of what the bot does.

A style with envy leaves only the share that it would want itself.
"""


class LearnedCpu(Cpu[LearnedStyle]):
    haggles = True
    """If not, it makes only offers that the network calls good for both sides."""

    def __init__(self, style: LearnedStyle, seed: int = 0, judge: Judge | None = None) -> None:
        super().__init__(style, seed)
        self._judge = judge
        if judge is None:
            shipped_judge()  # So that missing weights are reported before the game, and not as a bot's fault.

    @property
    def judge(self) -> Judge:
        return self._judge or shipped_judge()

    def out_of_turn(self, state: State, seat: Seat, history: History) -> Move | None:
        offer = self.propose(state, seat, history) if self.style.alert else None
        return offer or (self.develop(state, seat, history) if has_gained(state, seat, history) else None)

    def buy_or_refuse(self, state: State, seat: Seat) -> Move:
        return buying.buy_or_refuse(self.judge, state, seat, self.style)

    def bid_or_pass(self, state: State, seat: Seat) -> Move:
        return buying.bid_or_pass(self.judge, state, seat, self.style)

    def develop(self, state: State, seat: Seat, history: History) -> Move | None:
        # A mortgage that it has just taken is for building, and is not to be lifted again.
        may_lift = not (history and history[-1][0].phase == "turn" and type(history[-1][1]) is Mortgage)
        return developing.develop(self.judge, state, seat, self.style, may_lift)

    def leave_jail(self, state: State, seat: Seat) -> Move | None:
        return developing.way_out(self.judge, state, seat)

    def best_offer(
        self, state: State, seat: Seat, partners: Sequence[Seat], refusals: Refusals
    ) -> Offer | None:
        """List prices come first with a partner who has taken a deal by them, and last after one refusal."""
        answers = {other: haggling.answers_by_list_price(refusals, other) for other in partners}
        likely = [other for other in partners if self.style.thorough and answers[other]]
        plain = [
            other for other in partners if any(answers[other]) or (other in likely and answers[other][1:])
        ]
        swaps = dealing.group_swaps(state, seat, partners, early=self.style.alert)
        return (
            self._list_price_offer(state, seat, plain, refusals)
            or self._offer(state, [*swaps], refusals, 1 - self.style.greed)
            or self._list_price_offer(
                state, seat, [other for other in likely if other not in plain], refusals
            )
        )

    def _list_price_offer(
        self, state: State, seat: Seat, partners: Sequence[Seat], refusals: Refusals
    ) -> Offer | None:
        if not (partners and self.haggles):
            return None
        haggle = haggling.ListPriceHaggle(self.judge, state, self.style, refusals)
        return best_legal_offer(state, haggle.best(dealing.group_swaps(state, seat, partners, early=True)))

    def counter_offer(self, state: State, asked: Swap, refusals: Refusals) -> Offer | None:
        others = dealing.group_swaps(state, asked.seat, [asked.partner], early=True)
        swaps = [swap for swap in others if swap.give & asked.give]
        if not (asked.give_cards or asked.get_cards):
            swaps.append(asked)
        offer = self._offer(state, swaps, refusals, self.style.envy or COUNTER_SHARE)
        return offer or (
            self._even_offer(state, [asked], refusals) if len(state.table.playing) == 2 else None
        )

    def _offer(self, state: State, swaps: Sequence[Swap], refusals: Refusals, share: float) -> Offer | None:
        """Each partner is offered what looks good by the measure that it has been seen to go by."""
        if not swaps:
            return None
        insights = {
            partner: haggling.insight(self.judge, refusals, partner) if self.haggles else 1
            for partner in {swap.partner for swap in swaps}
        }
        trusting = [swap for swap in swaps if insights[swap.partner] <= 0]
        haggled = haggling.Haggle(self.judge, state, self.style, refusals).best(trusting) if trusting else []
        if len(state.table.playing) == 2:
            mutual = (swap for swap in swaps if dealing.completes_both(state, swap))
            return best_legal_offer(state, haggled) or self._even_offer(state, mutual, refusals)
        floors = {deal.swap: deal.price for deal in haggled if insights[deal.swap.partner] == 0}
        shared = [
            swap
            for swap in swaps
            if insights[swap.partner] > 0 or (not haggled and dealing.completes(state, swap))
        ]
        if share < self.style.envy and haggling.rivals_want_a_share(self.judge, refusals):
            share = self.style.envy
        search = dealing.DealSearch(self.judge, state, self.style, refusals, share, floors)
        # An unknown partner is offered what is good by both measures, if anything is.
        likely = [deal for deal in haggled if deal.swap not in floors] + search.best([*floors, *shared])
        return best_legal_offer(state, likely) or best_legal_offer(state, haggled)

    def _even_offer(self, state: State, swaps: Iterable[Swap], refusals: Refusals) -> Offer | None:
        return best_legal_offer(state, dealing.even_deals(self.judge, state, swaps, self.style, refusals))

    def accepts(self, state: State, swap: Swap, prices: Sequence[int]) -> Sequence[bool]:
        return [*map(bool, dealing.accepts(self.judge, state, swap, prices, self.style))]

    def raising_step(self, state: State, seat: Seat) -> Move | None:
        return debts.raising_step(self.judge, state, seat)

    def best_rescue(self, state: State, seat: Seat) -> Move | None:
        return debts.best_rescue(self.judge, state, seat)

    def pledge_or_pass(self, state: State, seat: Seat) -> Move:
        return debts.helpers_move(self.judge, state, seat, self.style)

    def helps(self, state: State, seat: Seat) -> bool:
        return debts.helps(self.judge, state, seat, self.style)
