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


class YourCash(AboutMoney):
    template = N_("You would have {amount:money} in hand.")


class AboveList(AboutMoney):
    template = N_("You gain {amount:money} at list prices.")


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
        parts = [next(_objections(adviser, state, deal)), *_what_would_do(state.apply(move), deal, cpu)]
    else:
        parts = [next(_for_you(adviser, state, move, deal)), next(_for_me(adviser, state, move, deal))]
    return reduce(Both, parts)


def _groups(adviser: Adviser, state: State, seat: Seat, move: Move, other: Move | None) -> Iterator[str]:
    """The groups of deeds that speak for a move, and "" for the cash. The weightiest is first."""
    for cause in adviser.causes(state, seat, move, other):
        match cause.thing:
            case ("deeds" | "houses", str(group)) if cause.effect > 0:
                yield group
            case ("cash",) if cause.effect > 0:
                yield ""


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
    seat, after = deal.seat, deal.done(state)
    if (short := _left_short(state, deal)) and not state.pending.pledges:
        yield StillShort(short)
    for group in _groups(adviser, state, seat, Decline(seat), Accept(seat)):
        yield from _gain(state, deal.turned(), group, HandsYou, YouGather)
        if group in colours_gained(after.estate, state.estate, seat):
            yield BreaksMine(group)
        if kept := mask_of(deal.give.squares) & GROUP_MASKS.get(group, 0):
            yield RatherKeep(Bundle(squares_in(kept)))
        if not group and 2 * after.cash[seat] < state.cash[seat]:
            yield LeavesMe(after.cash[seat])
        if not group and after.cash[seat] < state.cash[seat]:
            yield RatherKeep(Bundle(cash=deal.give.cash))
    yield RatherKeep(deal.give)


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
    you, asked = deal.partner, state.apply(move)
    if _left_short(state, deal) == 0:
        yield SavesYou()
    gained = deal.give.cash - deal.get.cash
    given, got = (list_price(state, mask_of(side.squares)) for side in (deal.give, deal.get))
    for group in _groups(adviser, asked, you, Accept(you), Decline(you)) if isinstance(move, Offer) else ():
        yield from _gain(state, deal.turned(), group, YouComplete, YouGather)
        if not group and gained > 0 and gained + given <= got:
            yield YourCash(state.cash[you] + gained)
        if not group:
            break
    if gained + given > got and not deal.get.cards:
        yield AboveList(gained + given - got)
    yield YouGet(deal.give)


def _for_me(adviser: Adviser, state: State, move: Move, deal: Deal) -> Iterator[Said]:
    if state.phase == "debt" and shortfall(state) > 0:
        yield IAmShort(shortfall(state))
    for group in _groups(adviser, state, deal.seat, move, None):
        yield from _gain(state, deal, group, IComplete, IGather)
    yield IWant(deal.get)
