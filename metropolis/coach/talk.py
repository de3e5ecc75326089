"""What a CPU says to the other side of a deal: the coach's reason in the first person, and its price."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from engine.core.adviser import Adviser, Both
from engine.core.dial import LapsingBot
from engine.core.phrases import N_, Remark
from engine.core.protocols import Bot, Seat
from metropolis.bots import advice
from metropolis.bots.player import Cpu, with_clock
from metropolis.bots.swaps import list_price
from metropolis.chapters.rescue import relief, shortfall
from metropolis.coach.claims import Deal, deal_of
from metropolis.formats.vocabulary import VOCABULARY
from metropolis.model.assets import colours_gained
from metropolis.model.board import GROUP_MASKS, mask_of, squares_in
from metropolis.model.pending import Debt
from metropolis.moves import Accept, Bundle, Decline, Move, Offer, Pledge
from metropolis.state import State


class Said(Remark):
    vocabulary = {**VOCABULARY, "bundle": str}  # noqa: RUF012


class AboutColour(Said):
    colour: str


class YouComplete(AboutColour):
    template = N_("You would have all of {colour:colour}.")


class IComplete(AboutColour):
    template = N_("I would have all of {colour:colour}.")


class HandsYou(AboutColour):
    template = N_("That hands you {colour:colour}.")


class BreaksMine(AboutColour):
    template = N_("That breaks up my {colour:colour}.")


class YouGather(Said):
    template = N_("You would have {count} of the {total} {group:colour} deeds.")
    count: int
    total: int
    group: str


class IGather(YouGather):
    template = N_("I would have {count} of the {total} {group:colour} deeds.")


class YouGet(Said):
    template = N_("You get {goods:bundle}.")
    goods: Bundle


class IWant(YouGet):
    template = N_("I want {goods:bundle}.")


class RatherKeep(YouGet):
    template = N_("I would rather keep {goods:bundle}.")


class PutIn(YouGet):
    template = N_("Put in {goods:bundle} too.")


class AboutMoney(Said):
    amount: int


class AboveList(AboutMoney):
    template = N_("You gain {amount:money} at list prices.")


class BelowList(AboutMoney):
    template = N_("I lose {amount:money} at list prices.")


class LeavesMe(AboutMoney):
    template = N_("That leaves me just {amount:money}.")


class StillShort(AboutMoney):
    template = N_("You would still be {amount:money} short.")


class IAmShort(AboutMoney):
    template = N_("I am {amount:money} short.")


class ForMore(AboutMoney):
    template = N_("For {amount:money} more, yes.")


class SavesYou(Said):
    template = N_("This keeps you in the game.")


class BeyondYou(Said):
    template = N_("All your cash would not be enough.")


def talk(adviser: Adviser, state: State, move: Move, bot: Bot) -> Remark | None:
    """For an offer, a pledge or a refusal. Only the game's own CPUs have reasons and prices to give."""
    cpu = bot.playing(state) if isinstance(bot, LapsingBot) else bot
    deal = deal_of(state, Accept(move.seat) if isinstance(move, Decline) else move)
    if not (deal and isinstance(cpu, Cpu)):
        return None
    state = with_clock(state, cpu.rounds_left)
    parts: list[Remark]
    if isinstance(move, Decline):
        if cpu.choose(state, move.seat) != move:  # Another version refused, whose price it cannot know.
            return None
        parts = [next(_objections(adviser, state, deal)), *_what_would_do(state.apply(move), deal, cpu)]
    else:
        parts = [next(_for_you(adviser, state, move, deal)), next(_for_me(adviser, state, move, deal))]
    return reduce(Both, parts)


def _things(adviser: Adviser, state: State, seat: Seat, move: Move, other: Move | None) -> list[str]:
    """What the coach finds to speak for a move, weightiest first: a group, "price" or "bankruptcy"."""
    return [str(cause.thing) for cause in adviser.causes(state, seat, move, other) if cause.effect > 0]


def _list_gain(state: State, deal: Deal) -> int:
    """What the deal's seat gains at list prices. A card has none, so then there is no saying."""
    given, got = (list_price(state, mask_of(side.squares)) + side.cash for side in (deal.give, deal.get))
    return 0 if deal.give.cards or deal.get.cards else got - given


def _gain(
    state: State, deal: Deal, group: str, completes: type[AboutColour], gathers: type[YouGather]
) -> Iterator[Said]:
    """What the deal's seat would have of a group, if the deal brings it more than a lone deed."""
    after, mask = deal.done(state).estate, GROUP_MASKS.get(group, 0)
    had, has = ((estate.owned[deal.seat] & mask).bit_count() for estate in (state.estate, after))
    if group in colours_gained(state.estate, after, deal.seat):
        yield completes(group)
    elif has > max(had, 1):
        yield gathers(has, mask.bit_count(), group)


def _left_short(state: State, deal: Deal) -> int | None:
    """What the partner would still lack, if they cannot pay a debt without help."""
    if not isinstance(state.pending, Debt) or state.pending.debtor != deal.partner or shortfall(state) <= 0:
        return None
    return max(shortfall(state) - relief(state, Pledge(deal.seat, deal.give, deal.get)), 0)


def _objections(adviser: Adviser, state: State, deal: Deal) -> Iterator[Said]:
    seat, after, short = deal.seat, deal.done(state), _left_short(state, deal)
    if short and not state.pending.pledges:
        yield StillShort(short)
    for thing in _things(adviser, state, seat, Decline(seat), Accept(seat)):
        yield from _gain(state, deal.turned(), thing, HandsYou, YouGather)
        if thing in colours_gained(after.estate, state.estate, seat):
            yield BreaksMine(thing)
        if kept := mask_of(deal.give.squares) & GROUP_MASKS.get(thing, 0):
            yield RatherKeep(Bundle(squares_in(kept)))
        if thing == "price" and _list_gain(state, deal) < 0:
            yield BelowList(-_list_gain(state, deal))
        if 2 * after.cash[seat] < state.cash[seat]:
            yield LeavesMe(after.cash[seat])
    yield RatherKeep(deal.give.with_cash(0) or deal.give)


def _what_would_do(state: State, deal: Deal, cpu: Cpu[Any]) -> list[Remark]:
    """Its price for the same goods, or else for those and the cheapest group that it would take as well."""
    seat, partner, asked, offered = deal
    price, paid = advice.balancing_cash(state, partner, seat, offered, asked, cpu), offered.cash - asked.cash
    if isinstance(price, int):
        return [ForMore(price - paid) if price > paid >= 0 else advice.price_named(price)]
    spare = state.estate.owned[partner] & ~mask_of(offered.squares)
    groups = [spare & mask for mask in GROUP_MASKS.values() if spare & mask]
    for deeds in sorted(groups, key=lambda deeds: list_price(state, deeds)):
        wider = Bundle([*offered.squares, *squares_in(deeds)], offered.cards)
        if isinstance(cash := advice.balancing_cash(state, partner, seat, wider, asked, cpu), int):
            return [PutIn(Bundle(squares_in(deeds))), advice.price_named(cash)]
    if isinstance(price, advice.BeyondYourCash | advice.NotAtAnyPrice) and state.phase != "debt":
        return [BeyondYou()]
    return [price] if isinstance(price, advice.NoPrice) else []


def _for_you(adviser: Adviser, state: State, move: Move, deal: Deal) -> Iterator[Said]:
    you, gain = deal.partner, -_list_gain(state, deal)
    if _left_short(state, deal) == 0:
        yield SavesYou()
    asked = isinstance(move, Offer)
    for thing in _things(adviser, state.apply(move), you, Accept(you), Decline(you)) if asked else ():
        if thing == "price" and gain > 0:
            break
        yield from _gain(state, deal.turned(), thing, YouComplete, YouGather)
    yield AboveList(gain) if gain > 0 else YouGet(deal.give)


def _for_me(adviser: Adviser, state: State, move: Move, deal: Deal) -> Iterator[Said]:
    if state.phase == "debt" and shortfall(state) > 0:
        yield IAmShort(shortfall(state))
    for thing in _things(adviser, state, deal.seat, move, None):
        yield from _gain(state, deal, thing, IComplete, IGather)
    yield IWant(deal.get)
