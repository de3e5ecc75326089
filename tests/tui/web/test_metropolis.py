"""Metropolis in a browser. Ben has the page, and Ada a bare client."""

import re

import pytest
from playwright.async_api import expect

from metropolis import events
from tests.tui.metropolis.positions import (
    OFFER,
    PLEDGES,
    TO_HOTEL,
    TO_ORANGE,
    crowded,
    deeds,
    midgame,
    ruinous,
    table,
)
from tests.tui.web.browser import DESKTOP, PHONE, choice, obvious, press, settled
from tests.tui.web.test_tab import seated
from tests.tui.web.wire import tab, web
from tui.metropolis.play.buying import RAISES
from tui.metropolis.web.board import MetropolisBoard
from tui.metropolis.web.motion import Motion
from tui.play.keys import BACK
from tui.web.shown import show

__all__ = ["tab", "web"]

POSITION = {
    "round": 12,
    "turn": 1,
    "players": [{"cash": 900, "at": 0}, {"cash": 400, "at": 12}],
    "deeds": {**deeds(0, 21, 23, 24, houses=5), **deeds(0, 14), **deeds(1, 11, 13, 25)},
}


async def ada_plays(ada, *moves):
    for move in moves:
        await ada.play_when_asked(f"0 {move}")


async def test_what_comes_of_a_roll_waits_for_the_pawn_and_the_squares_are_not_sent_again(site, tab):
    site.rig.stage({**POSITION, "players": [{"cash": 900, "at": 0}, {"cash": 400, "at": 3}]}, ["3 4"])
    _ada, page = await seated(site, tab, "metropolis", settings={"player_speed": "slow"})
    await page.choose("roll")
    squares = page.html("squares")
    await page.until(lambda: "walking" in page.html("board"))
    assert "Ben's turn" in page.text("ask")
    assert "rolled" not in page.text("log")
    await page.sees("rolled", "log")
    await page.sees("Ada's turn", "ask")
    assert page.html("squares") is squares and "square-10" in squares
    assert "square-10" not in page.html("board")


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
async def test_a_game_to_its_result(visitors, size):
    ada, page = await visitors.play("metropolis", size, position=POSITION, dice=["3 4", "4 6", "2 3"])
    ask = page.locator("#ask")

    await press(page.locator("#square-24"))
    await expect(page.locator(".looked .current")).to_have_text("$1,100")
    await press(page.locator(".looked"))
    await expect(page.locator(".looked")).to_have_count(0)

    await press(choice(page, "roll"))
    await expect(ask).to_contain_text("buy Clock Square?")
    await press(page.locator("#square-19"))  # A tap on the board never spends.
    await press(choice(page, "metropolis.auction"))
    await press(ask.locator('[data-step="1"]'))
    await press(choice(page, "bid"))
    await ada_plays(ada, "pass", "roll")
    await expect(page.locator("#square-19.owned")).to_be_visible()

    await press(choice(page, "metropolis.trade"))
    await press(page.locator("#square-14"))
    await press(ask.get_by_role("button", name="North Line"))
    await page.reload()
    await settled(page)
    await expect(ask.locator("[aria-pressed=true]")).to_contain_text(["North Line", "Opera Place"])
    await expect(page.locator(".plot.lit")).to_have_count(2)
    await expect(ask).to_contain_text("completes pink")
    await press(choice(page, "send"))
    await ada_plays(ada, "accept")

    await press(choice(page, "metropolis.assets"))
    await press(page.locator("#square-11"))
    await press(ask.get_by_role("button", name="Poets Way: with 1 house"))
    await press(choice(page, "confirm"))
    await expect(page.locator(".plot.owned.west .built i")).to_have_count(2)

    await press(choice(page, "roll"))
    await expect(ask).to_contain_text("$1,100 for Grand Avenue")
    await press(obvious(page))
    await press(ask.get_by_role("button", name="Go bankrupt", exact=True))
    await expect(ask.locator(".places .won")).to_contain_text("Ada")
    await ada.sync()
    own = [move for move in ada.moves if move.startswith("1 ")]
    assert own == [
        *("1 roll", "1 auction", "1 bid 20", "1 offer 0 give 25 get 14"),
        *("1 build 11", "1 build 13", "1 roll", "1 bankrupt"),
    ]


def test_rent_is_paid_once_the_pawn_has_walked_past_go():
    told = [
        events.DiceRolled(seat=0, first=1, second=3, purpose="move"),
        events.Moved(seat=0, start=37, end=1, how="dice"),
        events.RentPaid(seat=0, owner=1, square=1, amount=4),
    ]
    motion = Motion(told)
    steps, begins, ends = motion.walks[0]
    assert steps == 4 and 0 < begins < ends
    assert motion.payments == [(0, 1, 4, ends)]


@pytest.mark.parametrize(
    "position, moves, opens, kind",
    [
        (midgame(), (), None, "turn"),
        (midgame(), ("0 roll", "* dice 2 2"), None, "again"),
        (midgame(at=(10, 10, 7, 35), jail=1, cards=["chest"]), (), None, "jail"),
        (midgame(cash=(50, 915, 180, 305)), (*TO_ORANGE, "0 buy"), None, "plan"),
        (midgame(), (*TO_ORANGE, "0 auction", "0 bid 100"), None, "auction"),
        (midgame(), (OFFER,), None, "offer"),
        (midgame(), (OFFER,), "metropolis.counter", "trade"),
        (crowded(), (), "metropolis.trade", "trade"),
        (crowded(), (), "metropolis.assets", "plan"),
        (ruinous(), (*TO_HOTEL, *PLEDGES[:2]), None, "help"),
        (ruinous(), (*TO_HOTEL, *PLEDGES[:2]), "metropolis.trade", "trade"),
        (ruinous(), (*TO_HOTEL, *PLEDGES), None, "debt"),
    ],
)
def test_a_layout_leaves_out_nothing_that_can_be_done(position, moves, opens, kind):
    session = table(position, *moves).session
    session.catch_up()
    draft = session.asker.ask(session.match.state.to_act)
    draft = draft.ask()[opens].run() if opens else draft
    board = MetropolisBoard(session)
    question = show(draft)
    html, waiting = board.ask(draft, question), board.waiting()
    offered = set(re.findall(r'data-(?:choice|input)="(.+?)"', html))
    # The cross closes a trade, and the amount's own step is the smallest raise.
    wanted = {it.id for it in question.entries} - {BACK.id, RAISES[10].id}
    assert (question.id, offered) == (kind, wanted)
    assert ("Provisional bankruptcy" in waiting) == bool(session.asker.game.debt)
    assert board.board(question).count('class="pawn') == len(position["players"])
