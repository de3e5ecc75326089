"""The bots' judgement, for tables and reviews."""

from collections.abc import Iterable
from itertools import islice
from math import exp, inf, log
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis.bots.player import Cpu
from metropolis.bots.raising import least_harmful_steps
from metropolis.bots.styles import HARD
from metropolis.bots.valuation import Appraisal
from metropolis.chapters.rescue import shortfall
from metropolis.model.assets import means, worth
from metropolis.model.pending import Debt, Purchase
from metropolis.moves import PAY, Move
from metropolis.state import State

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
    return (*least_harmful_steps(state, seat), PAY[seat])


def asking_price(state: State, owner: Seat, buyer: Seat, square: int) -> int | None:
    """The cash for which `hard` would sell a deed to a buyer, who may not have that much."""
    return Cpu(HARD).asking_price(state, owner, buyer, square)


class RankedMove(NamedTuple):
    move: Move
    chance: float
    """The mover's chance of winning."""
    after: State
    """Where the move leads, once any auction, debt or offer has been played out."""


def ranked_moves(
    state: State, seat: Seat, also: Iterable[Move] = (), rounds_left: float | None = None
) -> list[RankedMove]:
    """A seat's candidate moves, best first: the listed ones, the best trade or pledge, and those of `also`.

    Of the bids, only the least and the one that `hard` would make are candidates.
    """
    bot = Cpu(HARD)
    listed = state.legal_moves(seat)
    own = bot.choose(state, seat, ())
    moves = [*([own] if own else []), *islice(listed, 2 if state.phase == "auction" else None), *also]
    bot.silenced = frozenset(state.table.playing)
    ranked = []
    for move in filter(state.is_legal, dict.fromkeys(moves)):
        after = _played_out(state.apply(move), seat, bot)
        ranked.append(RankedMove(move, win_chances(after)[seat], after))
    return sorted(ranked, key=lambda entry: -entry.chance)


def _played_out(state: State, seat: Seat, bot: Cpu) -> State:
    """The state in which the dice are next to speak, if everyone goes on as the bot would."""
    while isinstance(state.to_act, int) and (state.phase != "turn" or state.turn == seat):
        move = bot.choose(state, state.to_act, ())
        assert move is not None
        state = state.apply(move)
    return state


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
