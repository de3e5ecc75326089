"""The bots' judgement, for tables and reviews. Whatever needs the network loads it on first use."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from metropolis.bots.player import HIGHEST_PRICE, Cpu, with_clock
from metropolis.bots.raising import least_harmful_steps
from metropolis.bots.styles import HARD
from metropolis.bots.swaps import ROUND_PRICE, Swap, swap_of
from metropolis.chapters.rescue import shortfall
from metropolis.chapters.terms import Terms, weigh_terms
from metropolis.chapters.trade import why_not_give
from metropolis.formats.vocabulary import VOCABULARY
from metropolis.moves import PASS, PAY, Bundle, Move, Offer, Rescue
from metropolis.refusals import DebtorGivesNoCash, NeedsPartner, NoGifts, Reason
from metropolis.state import State

if TYPE_CHECKING:
    from metropolis.bots.learned.player import LearnedCpu


def _hard() -> "LearnedCpu":
    from metropolis.bots.learned.player import LearnedCpu

    return LearnedCpu(HARD)


def win_chances(state: State, rounds_left: float | None = None) -> tuple[float, ...]:
    """Each seat's chance of winning, between good players."""
    return tuple(_hard().judge.chances([with_clock(state, rounds_left)])[0].tolist())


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
    return _hard().asking_price(state, owner, buyer, square)


class Quote(Remark):
    """What a CPU says when it is asked to balance a deal."""

    vocabulary = VOCABULARY


class NoPrice(Quote):
    """Why no cash will do."""


class NotAtAnyPrice(NoPrice):
    template = N_("No amount of cash would make me agree to that.")


class NotWorthTheLeast(NoPrice):
    template = N_("I would not pay {least:money} for that, and the rules allow no less.")
    least: int


class CannotPayTheLeast(NoPrice):
    template = N_("I have too little cash to pay a legal price for that.")


class NotWorthARescue(NoPrice):
    template = N_("I would not pay enough for that to save you. Offer me more.")


class BeyondYourCash(NoPrice):
    template = N_("I would want {price:money}, which is {short:money} more than you have.")
    price: int
    short: int


class IfYouPay(Quote):
    template = N_("I agree if you pay {price:money}.")
    price: int


class IWouldPay(Quote):
    template = N_("I would pay {price:money} for that.")
    price: int


class EvenSwap(Quote):
    template = N_("I agree to that with no cash.")


def price_named(cash: int) -> Quote:
    """What `balancing_cash` found, as the CPU says it."""
    return IfYouPay(cash) if cash > 0 else IWouldPay(-cash) if cash else EvenSwap()


def balancing_cash(
    state: State, seat: Seat, partner: Seat, give: Bundle, get: Bundle, bot: Cpu[Any] | None = None
) -> int | NoPrice | Reason:
    """The least that `seat` must add to some goods for a CPU to agree. Below zero, the CPU pays.

    Any cash in the bundles is ignored. The CPU plays `partner`, and is `hard` unless it is given.
    In a debt, the two are the debtor and a helper.
    """
    give, get = give.with_cash(0), get.with_cash(0)
    if seat not in state.table.playing or partner not in state.table.others[seat]:
        return NeedsPartner()
    if not (give or get):
        return NoGifts()
    debtor = state.pending.debtor if state.phase in ("debt", "rescue") else None
    for giver, goods in ((seat, give), (partner, get)):
        if refusal := why_not_give(state, giver, goods, built_too=giver == debtor):
            return refusal
    if debtor is not None and not (give if seat == debtor else get):
        return DebtorGivesNoCash()
    # Prices that the seat cannot pay are tried too, so as to say how much it lacks.
    cash = [min(held, HIGHEST_PRICE) for held in state.cash]
    cash[seat] = HIGHEST_PRICE
    terms, bot = weigh_terms(state._replace(cash=tuple(cash)), seat, partner, give, get), bot or _hard()
    swap, _ = swap_of(Offer(seat, partner, give, get), partner)
    if debtor is None:
        prices = [*_round_prices(terms.ask), *(-price for price in _round_prices(terms.pay))]
        paid = bot.most_paid(state, swap, prices)
    else:
        paid = _paid_in_a_debt(with_clock(state, bot.rounds_left), swap, terms, bot)
    if paid is None and seat == debtor and terms.ask:
        return NotWorthARescue()
    if paid is None and get:
        return NotAtAnyPrice()
    if paid is None:
        return NotWorthTheLeast(terms.ask[0]) if terms.ask else CannotPayTheLeast()
    short = -paid - state.cash[seat]
    return BeyondYourCash(-paid, short) if short > 0 else -paid


def _paid_in_a_debt(state: State, swap: Swap, terms: Terms, bot: Cpu[Any]) -> int | None:
    """The most that a CPU would pledge, or as the debtor, minus the least for which it takes a pledge."""
    person, legal = swap.partner, terms.ask if state.phase == "debt" else terms.pay
    just_enough = shortfall(state) - terms.relief
    prices = sorted({*_round_prices(legal), *[just_enough] * (just_enough in legal)})

    def helps(price: int) -> bool:
        offer = swap.turned().offer(-price)
        return state.is_legal(offer) and bot.helps(state.apply(offer), swap.seat)

    def takes(price: int) -> bool:
        cash = [max(held, price) if seat == person else held for seat, held in enumerate(state.cash)]
        after = state._replace(cash=tuple(cash)).apply(swap.turned().pledge(price))
        while after.phase == "rescue":
            after = after.apply(PASS[cast(Seat, after.to_act)])
        rescue = bot.best_rescue(after, swap.seat)
        return isinstance(rescue, Rescue) and person in rescue.helpers

    if state.phase == "debt":
        return next(filter(helps, reversed(prices)), None)
    return next((-price for price in prices if takes(price)), None)


def _round_prices(legal: range) -> list[int]:
    return [*legal[:1], *legal[-legal.start % ROUND_PRICE :: ROUND_PRICE], *legal[-1:]]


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
    state, bot = with_clock(state, rounds_left), _hard()
    bot.haggles = False
    own = bot.choose(state, seat, ()) if state.to_act is not None else None
    listed = islice(state.legal_moves(seat), 2 if state.phase == "auction" else None)
    moves = [*filter(state.is_legal, dict.fromkeys([*([own] if own else []), *listed, *also]))]
    if not moves:
        return []
    ends = [line_after(state, move, seat)[1] for move in moves]
    ranked = map(RankedMove, moves, bot.judge.chances(ends)[:, seat].tolist(), ends)
    return sorted(ranked, key=lambda entry: -entry.chance)


@lru_cache(maxsize=64)
def built_out(state: State, seat: Seat) -> State:
    """After all the building, selling and mortgaging that `hard` would do now."""
    bot, history = _hard(), list[tuple[State, Move]]()
    while move := bot.develop(state, seat, history[-1:]):
        history.append((state, move))
        state = state.apply(move)
    return state


def line_after(state: State, first: Move, seat: Seat) -> tuple[list[tuple[State, Move]], State]:
    """What follows a move until the dice next speak, if all go on as `hard` would, and where it ends."""
    state, bot = state.apply(first), _hard()
    bot.haggles, bot.silenced = False, frozenset(state.table.playing)
    history: list[tuple[State, Move]] = []
    while isinstance(state.to_act, int) and (state.phase != "turn" or state.turn == seat):
        move = bot.choose(state, state.to_act, history[-1:] if state.phase == "turn" else ())
        assert move is not None
        history.append((state, move))
        state = state.apply(move)
    return history, state
