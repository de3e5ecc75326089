"""Deals and debts with no screen."""

import pytest

from metropolis import Bundle, moves
from tests.tui.metropolis.positions import OFFER, PLEDGES, TO_HOTEL, deeds, midgame, ruinous, table
from tui.metropolis.play.deals import Outcome
from tui.metropolis.play.trades import BALANCE, TradeDraft

LEVELS = ["easy", "normal", "hard", "expert"]


def asker_at(*args, **keys):
    game = table(*args, **keys)
    game.decided = lambda: None
    game.session.catch_up()
    return game.session.asker


def last_move(asker):
    return str(asker.session.match.history[-1][1])


def enter(draft):
    question = draft.ask()
    assert question[question.obvious].why_not is None
    return question[question.obvious].run()


def listed(draft, id):
    return [option.value for option in draft.ask()[id].options]


def test_a_trade_lists_only_what_can_be_traded():
    trade = TradeDraft(asker_at(), 0)
    trade.ask()["partner"].change(2)
    assert sorted(listed(trade, "get")) == [12, 27] and "brown" in str(trade.ask()["get"].help)
    assert trade.toggle_deed(1) is None and trade.ask().obvious is None


def test_a_debtor_may_list_built_lots_but_no_cash():
    position = ruinous()
    position["deeds"] |= deeds(0, 11, 13, 14, houses=1)
    trade = TradeDraft(asker_at(position, *TO_HOTEL), 0)
    assert 11 in listed(trade, "give") and "pay" not in trade.ask() and "ask" in trade.ask()


def test_each_side_has_its_outcome_as_data():
    asker = asker_at(midgame(more=deeds(1, 19)))
    trade = TradeDraft(asker, 0)
    for id, value in (("give", [14, 25]), ("get", [19]), ("ask", 50), ("pay", 120)):
        trade.ask()[id].change(value)
    assert trade.outcome(0) == Outcome(0, 640, 520, ("orange",), ("pink",), 5, {})
    assert trade.outcome(1) == Outcome(1, 915, 1035, (), (), 0, {"pink": 1, "railroad": 3})
    enter(trade)
    assert last_move(asker) == "0 offer 1 give 14,25,cash:120 get 19"


def test_enter_neither_accepts_an_offer_nor_sends_it_back_unchanged():
    asker = asker_at(None, OFFER)
    offer = asker.ask(0)
    counter = offer.ask()["metropolis.counter"].run()
    assert "Change it first" in str(counter.ask()["send"].why_not)
    counter.ask()["ask"].change(300)
    assert counter.ask()["send"].why_not is None
    enter(offer)
    assert last_move(asker) == "0 decline"


def test_the_pledges_that_are_ticked_decide_the_rescue():
    asker = asker_at(ruinous(), *TO_HOTEL, *PLEDGES)
    debt = asker.ask(0)
    debt.ask()["pledges"].toggle(3)
    assert "short" in str(debt.ask()["rescue"].why_not)
    debt.ask()["pledges"].toggle(3)
    enter(debt)
    assert last_move(asker) == "0 rescue 2,3"


def test_enter_never_goes_bankrupt():
    asker = asker_at(ruinous(), *TO_HOTEL, "0 appeal", "2 pass", "3 pass")
    last_step = enter(asker.ask(0))
    enter(last_step)
    assert last_move(asker) == "3 pass"
    last_step.ask()["yes"].run()
    assert last_move(asker) == "0 bankrupt"


@pytest.mark.parametrize("level", LEVELS)
def test_a_debtor_learns_the_most_that_a_cpu_would_pledge(level):
    position = ruinous(500)
    position["players"][2]["cash"] = 2000
    asker = asker_at(position, *TO_HOTEL, seats=["human", *[f"cpu:{level}"] * 3])
    trade, state = TradeDraft(asker, 0), asker.state
    trade.ask()["give"].change([11, 13, 14])
    trade.ask()[BALANCE.id].run()

    def answer(cash):
        offer = moves.Offer(0, 2, trade.bundles[0], Bundle(cash=cash))
        return asker.session.match.bot(2).choose(state.apply(offer), 2, ()).verb

    price = trade.ask()["ask"].value
    assert (answer(price), answer(price + 10)) == ("accept", "decline")
    assert "I would pay" in str(trade.verdict()[0])


@pytest.mark.parametrize("debtor", ["human", *(f"cpu:{level}" for level in LEVELS)])
def test_a_helper_learns_the_least_that_saves_the_debtor(debtor):
    asker = asker_at(ruinous(505), *TO_HOTEL, "0 appeal", seats=[debtor, "human", "human", "human"])
    trade = TradeDraft(asker, 2)
    trade.ask()["get"].change([25])
    trade.ask()[BALANCE.id].run()
    enter(trade)
    assert last_move(asker) == "2 pledge give cash:195 get 25"


@pytest.mark.parametrize(
    ("seat", "partner", "side", "words"),
    [
        (0, "cpu:hard", "give", "would not pay enough"),
        (0, "human", "give", "No price"),
        (2, "cpu:hard", "get", "$140 more than you have"),
    ],
)
def test_a_rescue_that_no_cash_balances_says_why(seat, partner, side, words):
    seats = ["human" if each == seat else partner for each in range(4)]
    trade = TradeDraft(asker_at(ruinous(), *TO_HOTEL, *["0 appeal"] * bool(seat), seats=seats), seat)
    trade.ask()[side].change([25])
    trade.ask()[BALANCE.id].run()
    assert words in str(trade.ask().lines[-1]) and not any(bundle.cash for bundle in trade.bundles)
