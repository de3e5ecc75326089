"""Nothing that a CPU says about a deal is false."""

from pathlib import Path

import pytest

from engine import load_bot
from engine.core.adviser import Both
from engine.match import Match
from engine.record import Record
from metropolis import GAME, SQUARES, Bundle, View, moves
from metropolis.bots import advice
from metropolis.coach import talk
from metropolis.model.board import GROUPS
from tests.claims import decisions
from tests.metropolis.positions import colour, in_debt, owned, play, position

LEVELS = ["easy", "normal", "hard", "expert", "rung5"]
REFUSED_RESCUE = Path(__file__).parent / "cases/refused-rescue.json"


def sentences(remark):
    return [*sentences(remark.first), remark.second] if isinstance(remark, Both) else [remark]


def accepted(state, bot, offer, cash):
    """Whether the CPU agrees to these goods, if the proposer pays so much. Below zero, the CPU pays."""
    give, get = offer.give.with_cash(max(cash, 0)), offer.get.with_cash(max(-cash, 0))
    again = moves.Offer(offer.seat, offer.to, give, get)
    return state.is_legal(again) and bot.choose(state.apply(again), offer.to, ()).verb == "accept"


def check(state, move, bot):
    """Holds each sentence against what the rules make of the deal, and returns their kinds."""
    me, you, game = move.seat, GAME.spoken_to(state, move), View(state)
    refuses = move.verb == "decline"
    offer = game.offer if refuses else move
    mine, yours = (offer.get, offer.give) if refuses else (offer.give, offer.get)
    owners = {**dict(enumerate(state.estate.owners)), **dict.fromkeys(mine.squares, you)}
    owners |= dict.fromkeys(yours.squares, me)
    paid, later = yours.cash - mine.cash, state.apply(move)

    def held(seat, group, owners=owners):
        return sum(owners[square] == seat for square in GROUPS[group])

    def whole(seat, group):
        return [held(seat, group, it) == len(GROUPS[group]) for it in (state.estate.owners, owners)]

    def listed(side):
        return sum(SQUARES[it].price >> (state.mortgaged >> it & 1) for it in side.squares)

    def short():
        raised = [
            sum(SQUARES[it].price // 2 for it in side.squares if not state.mortgaged >> it & 1)
            for side in (mine, yours)
        ]
        return game.shortfall + paid - raised[0] + raised[1]

    def within(goods, side):
        return (
            goods
            and {*goods.squares, *goods.cards} <= {*side.squares, *side.cards}
            and goods.cash in (0, side.cash)
        )

    said = sentences(GAME.talk(state, move, bot))
    for it in said:
        match it:
            case talk.YouComplete() | talk.HandsYou():
                true = whole(you, it.colour) == [False, True]
            case talk.IComplete():
                true = whole(me, it.colour) == [False, True]
            case talk.BreaksMine():
                true = whole(me, it.colour) == [True, False]
            case talk.YouGather():
                seat = me if isinstance(it, talk.IGather) else you
                true = (it.count, it.total) == (held(seat, it.group), len(GROUPS[it.group]))
            case talk.PutIn():
                offer = moves.Offer(you, me, Bundle([*yours.squares, *it.goods.squares], yours.cards), mine)
                true = isinstance(said[-1], advice.IfYouPay | advice.IWouldPay | advice.EvenSwap)
            case talk.YouGet():
                true = within(it.goods, yours if isinstance(it, talk.IWant) else mine)
            case talk.BelowList():
                true = it.amount == listed(mine) - listed(yours) - paid > 0
            case talk.LeavesMe():
                true = it.amount == state.cash[me] + paid
            case talk.AboveList():
                true = it.amount == listed(mine) - listed(yours) - paid
            case talk.StillShort():
                true = it.amount == short() > 0
            case talk.SavesYou():
                true = game.shortfall > 0 >= short()
            case talk.IAmShort():
                true = it.amount == game.shortfall and game.debt.debtor == me
            case talk.ForMore():
                true = it.amount > 0 and accepted(later, bot, offer, paid + it.amount)
            case advice.IfYouPay():
                true = accepted(later, bot, offer, it.price)
            case advice.IWouldPay():
                true = accepted(later, bot, offer, -it.price)
            case advice.EvenSwap():
                true = accepted(later, bot, offer, 0)
            case talk.BeyondYou() | advice.NoPrice():
                prices = [*range(-state.cash[me], state.cash[you], 97), state.cash[you]]
                true = not any(accepted(later, bot, offer, price) for price in prices)
            case _:
                true = False
        assert true, (str(offer), str(it))
    return {type(it) for it in said}


@pytest.mark.parametrize("level", LEVELS)
def test_all_that_is_said_in_a_game_is_true_and_a_named_price_is_accepted(level):
    bot, kinds = load_bot(GAME, level, 3, "stubborn" if level == "hard" else None), set()
    for state, move, rng in decisions(GAME, 4, LEVELS.index(level), most=700):
        if move.verb in ("offer", "pledge"):
            kinds |= check(state, move, bot)
        offer = GAME.unlisted_move(state, rng) if state.phase == "debt" or rng.random() < 0.25 else None
        if isinstance(offer, moves.Offer) and state.is_legal(offer):
            answer = bot.choose(asked := state.apply(offer), offer.to, ())
            kinds |= check(asked, answer, bot) if answer.verb == "decline" else set()
    assert talk.ForMore in kinds and len(kinds) > 6


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("asked", [200, 450, 900])
def test_all_that_is_said_of_a_rescue_is_true(level, asked):
    deeds = {16: owned(0), 21: owned(0), 5: owned(0), 18: owned(2), 19: owned(2)}
    state, bot = in_debt(deeds, [60, 500, 1000], houses=2), load_bot(GAME, level)
    for square in (16, 21):
        offered = play(state, f"0 offer 2 give {square} get cash:{asked}")
        if (answer := bot.choose(offered, 2, ())).verb == "decline":
            assert len(check(offered, answer, bot)) > 1
    pledge = GAME.parse(f"2 pledge give cash:{asked} get 16")
    assert (talk.SavesYou in check(play(state, "0 appeal"), pledge, bot)) == (asked > 200)


def test_a_refusal_says_what_is_wrong_and_what_would_do():
    state = position({16: owned(0), 18: owned(0), 19: owned(1)}, cash=[2500, 1500, 1500, 1500])
    asked, bot = play(state, "0 offer 1 give cash:210 get 19"), load_bot(GAME, "hard")
    assert check(asked, moves.Decline(1), bot) == {talk.HandsYou, talk.ForMore}


def test_an_offer_says_what_each_side_gains():
    state = position(colour("orange", 0) | colour("red", 1) | {19: owned(1), 24: owned(0)}, players=4)
    said = GAME.talk(state, GAME.parse("0 offer 1 give 24 get 19"), load_bot(GAME, "hard"))
    assert sentences(said) == [talk.YouComplete("red"), talk.IComplete("orange")]


def refused_rescue(asked):
    """All of red is offered to Sage, by a debtor who is 171 short."""
    record = Record.model_validate_json(REFUSED_RESCUE.read_bytes())
    ending = [f"0 offer 2 give 21,23,24 get cash:{asked}", "2 decline"]
    return Match(record.model_copy(update={"moves": [*record.moves[:-2], *ending]}))


def test_a_refused_rescue_names_a_price_that_would_do():
    match = refused_rescue(278)
    assert advice.IWouldPay in check(*match.history[-1], match.bot(2))


def test_it_makes_up_no_reason_for_a_refusal_that_is_not_its_own():
    match = refused_rescue(171)
    state, refusal = match.history[-1]
    assert match.bot(2).choose(state, 2, ()).verb == "accept"
    assert GAME.talk(state, refusal, match.bot(2)) is None
