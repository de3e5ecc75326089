"""The bots' judgement, for tables and reviews."""

from math import ceil, exp, inf, log

from engine.core.protocols import Seat
from metropolis.bots.bargains import Bargain, Swap, list_price
from metropolis.bots.raising import cash_short, least_harmful_step
from metropolis.bots.styles import HARD, Style
from metropolis.bots.valuation import Appraisal, break_even
from metropolis.chapters.rescue import shortfall
from metropolis.chapters.trade import why_not_give
from metropolis.model.assets import means, worth
from metropolis.model.pending import Debt, Purchase
from metropolis.moves import PAY, Bundle, Move
from metropolis.state import State

HIGHEST_PRICE = 5000

WIN_WEIGHTS = (2.431, -0.829, 0.63, 0.943, 17.284)
"""For the features of `standing`. `benchmarks/metropolis_win_chances.py` fits them."""


def least_harmful_payment(state: State) -> tuple[Move, ...]:
    """The sales and mortgages that cover a debt or a purchase, ending with `pay`.

    It is empty if nothing is owed, or if the debtor's own means fall short.
    """
    seat = state.to_act
    if state.phase not in ("debt", "settle") or not isinstance(seat, int):
        return ()
    if state.phase == "debt" and shortfall(state) > 0:
        return ()
    steps = []
    while cash_short(state) > 0 and (step := least_harmful_step(state, seat)):
        steps.append(step)
        state = state.apply(step)
    return (*steps, PAY[seat])


def asking_price(state: State, owner: Seat, buyer: Seat, square: int, style: Style = HARD) -> int | None:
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


def _settled(state: State) -> State:
    """A state with what is owed counted as paid, so that luck shows in the roll that brought it."""
    owed, cash, estate = state.pending, list(state.cash), state.estate
    if isinstance(owed, Debt):
        cash[owed.debtor] -= owed.amount
        if owed.creditor is not None:
            cash[owed.creditor] += owed.amount - max(0, shortfall(state))
    elif isinstance(owed, Purchase):
        cash[owed.buyer] -= owed.price
        estate = estate.with_owner([owed.square], owed.buyer)
    return state._replace(cash=tuple(cash), estate=estate)


def standing(state: State) -> dict[Seat, tuple[float, ...]]:
    """The features from which each player's chance of winning is estimated."""
    state = _settled(state)
    appraisal = Appraisal(state, HARD)
    danger = min(1, sum(appraisal.incomes) / 150)
    table = state.table
    rounds_left = (
        0 if table.time_called else inf if table.max_rounds is None else table.max_rounds - state.round
    )
    closing = 1 / (1 + rounds_left) ** 0.5
    return {
        seat: (
            log(equity) * (1 - closing),
            log(equity) * (1 - closing) * danger,
            log(max(means(state, seat), 0) + 100) * danger,
            log(appraisal.incomes[seat] + 10) * (1 - closing),
            log(max(worth(state, seat).total, 0) + 100) * closing**2,
        )
        for seat, equity in appraisal.equities.items()
    }


def win_chances(state: State) -> tuple[float, ...]:
    """Each seat's chance of winning, between good players."""
    seats = range(len(state.cash))
    if winners := state.winners:
        return tuple((seat in winners) / len(winners) for seat in seats)
    scores = {
        seat: sum(weight * feature for weight, feature in zip(WIN_WEIGHTS, features, strict=True))
        for seat, features in standing(state).items()
    }
    best = max(scores.values())
    odds = [exp(scores[seat] - best) if seat in scores else 0.0 for seat in seats]
    return tuple(share / sum(odds) for share in odds)
