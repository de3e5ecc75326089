"""Turns, purchases, bids and plans as questions, with no screen."""

import pytest

from tests.tui.metropolis.positions import TO_ORANGE, deeds, midgame, table
from tui.metropolis.play.planning import MORTGAGED


class Silent:
    """A front that shows nothing, and keeps what is opened."""

    halted = False

    def __init__(self, position=None, *moves):
        self.session, self.before, self.opened = table(position, *moves).session, len(moves), []
        self.session.display = self
        self.session.catch_up()

    def ask(self, seat=None):
        self.open(self.session.asker.ask(self.session.acting() if seat is None else seat))
        return self.opened[-1]

    def take(self, id):
        self.opened[-1].ask()[id].take(self)
        return self.opened[-1]

    def open(self, draft, instead_of=None):
        self.opened.append(draft)
        draft.front = self
        draft.opened()

    def dismiss(self, draft):
        self.opened.remove(draft)
        draft.closed()

    def notice(self, words, colour):
        self.noticed = str(words)

    def wake(self):
        self.session.shown = self.session.length

    decided = wake

    @property
    def played(self):
        return [str(move) for _state, move in self.session.match.history][self.before :]


def auction(*bids, **position):
    return Silent(midgame(**position), *TO_ORANGE, "0 auction", *bids)


@pytest.mark.parametrize(
    ("high_bid", "cash", "move"),
    [(190, 915, "1 bid 200"), (200, 915, "1 pass"), (100, 110, "1 bid 110"), (100, 109, "1 pass")],
)
def test_enter_never_bids_above_the_list_price_or_the_cash_in_hand(high_bid, cash, move):
    front = auction(f"0 bid {high_bid}", cash=(640, cash, 180, 305))
    front.take(front.ask().ask().obvious)
    assert front.played == [move]


def test_a_sum_that_the_player_has_set_is_the_obvious_bid():
    front = auction("0 bid 500")
    bid = front.ask()
    assert bid.ask()["bid"].why_not is None and bid.ask().obvious != "bid"
    bid.ask()["amount"].change(600)
    front.take(bid.ask().obvious)
    assert front.played == ["1 bid 600"]


def test_a_limit_bids_the_least_and_is_remembered():
    front = auction("0 bid 100")
    front.ask()
    front.take("limit").ask()["text"].change("$250")
    front.take("ok")
    assert front.played == ["1 bid 110"] and front.session.highest_bids == {1: 250}


def test_a_plan_is_drawn_up_by_its_inputs_and_played_at_once():
    front = Silent()
    front.ask()
    plan = front.take("metropolis.assets")
    assert {target for it in plan.ask()["deed-13"].options for target in it.targets} == {13}
    plan.ask()["deed-13"].change(2)
    plan.ask()["deed-25"].change(MORTGAGED)
    assert [plan.ask()[f"deed-{lot}"].value for lot in (11, 13, 14)] == [1, 2, 1]
    assert "$640 → $340" in str(plan.ask().lines[0]) and front.played == []
    front.take("confirm")
    assert front.session.match.state.cash[0] == 340


def test_a_change_beyond_the_cash_is_refused_whole():
    front = Silent()
    front.ask()
    plan = front.take("metropolis.assets")
    plan.ask()["deed-13"].change(5)
    assert plan.ask()["deed-13"].value == 0 and "$100 in cash" in str(plan.ask().lines[-1])


def test_a_colour_is_razed_by_one_choice():
    front = Silent(midgame(more=deeds(0, 11, 13, 14, houses=2)))
    front.ask()
    front.take("metropolis.assets")
    front.take("raze-pink")
    front.take("confirm")
    assert front.played == ["0 raze pink"]


def test_a_short_buyer_is_offered_mortgages_that_cover_the_price():
    front = Silent(midgame(cash=(50, 915, 180, 305)), *TO_ORANGE, "0 buy")
    front.take(front.ask().ask().obvious)
    assert [move.split()[1] for move in front.played] == ["mortgage", "mortgage", "pay"]


@pytest.mark.parametrize("business", ["metropolis.assets", "metropolis.trade"])
@pytest.mark.parametrize("left", [False, True])
def test_business_comes_back_after_anothers_move_unless_it_was_left(business, left):
    front = Silent()
    front.ask()
    draft = front.take(business)
    if left:
        front.dismiss(draft)
    front.session.match.play(front.session.match.game.parse("3 build 6"))
    front.wake()
    assert (front.ask() is draft) != left


async def test_one_who_asks_for_the_floor_before_rolling_gets_it_before_the_next_player():
    front = Silent()
    front.session.asker.choices()[0].take(front)
    front.opened[-1].ask().choices[0].take(front)
    assert "will stop for" in front.noticed
    for move in (*TO_ORANGE, "0 buy"):
        front.session.match.play(front.session.match.game.parse(move))
        await front.session.move_told(front.session.begin_telling())
    assert front.ask().ask().id == "floor" and front.opened[-1].seat == 0
