"""Nothing goes through the bids one by one, however much the players have."""

import pytest

from engine import load_bot
from engine.coach.review import review
from engine.match import Match
from engine.record import Player
from metropolis import GAME, moves
from metropolis.chapters.auction import _ManyBids
from tests.tui.plain.listener import heard
from tui.play.local import LocalSession
from tui.table.page import Table

CASH = 10**9
TO_AUCTION = ("0 roll", "* dice 1 2", "0 auction")


@pytest.fixture(autouse=True)
def no_walk_through_the_bids(monkeypatch):
    real, made = _ManyBids.__getitem__, iter(range(20_000))

    def counted(bids, index):
        assert next(made, None) is not None, "the bids are being listed"
        return real(bids, index)

    monkeypatch.setattr(_ManyBids, "__getitem__", counted)


def rich(*texts, kind="human"):
    players = [Player(name=name, kind=kind) for name in "AB"]
    match = Match.new(GAME, players, seed=1, position={"players": [{"cash": CASH}] * 2})
    for text in texts:
        match.play(GAME.parse(text))
    return match


def test_the_review_judges_the_bids():
    made = review(rich(*TO_AUCTION, "0 bid 10", "1 bid 500000000", "0 pass"))
    assert {3, 4, 5} <= {judged.at for judged in made.judgements}


async def test_a_mistyped_line_is_answered():
    table = Table(LocalSession.begin(rich(*TO_AUCTION)))
    assert "is no command and no move" in await heard(table, "bdi 10")


def test_a_move_is_looked_up_among_the_bids():
    listed = rich(*TO_AUCTION).state.legal_moves()
    assert moves.Bid(0, CASH) in listed and moves.Pass(0) in listed
    assert not any(move in listed for move in (moves.Bid(0, CASH + 10), moves.Bid(0, 15), moves.Bid(1, 10)))


def test_the_adviser_rates_and_explains_a_bid():
    state, bid = rich(*TO_AUCTION).state, moves.Bid(0, CASH)
    assert bid in [rated.move for rated in GAME.adviser().rate(state, 0, [bid])]
    assert GAME.adviser().explain(state, bid)


@pytest.mark.parametrize("level", GAME.levels)
def test_cpus_bring_the_auction_to_an_end(level):
    state, bot = rich(*TO_AUCTION).state, load_bot(GAME, level, 1)
    for _ in range(200):
        if state.phase == "auction":
            state = state.apply(bot.choose(state, state.to_act, ()))
    assert state.phase != "auction"
