from contextlib import closing
from pathlib import Path

import pytest

from engine import GameError, load_game
from engine.arena import simulate
from engine.bot_process import BotProcess
from engine.match import Match
from engine.record import Player
from engine.user_bots import find_user_bot

WATCHFUL = """
def choose(state, seat, history):
    assert not history or history[-1][0].apply(history[-1][1]) == state
    moves = state.legal_moves(seat)
    return moves[len(history) % len(moves)] if seat == state.to_act else None
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def process_of(text, seconds=60):
    Path("bot.py").write_text(text)
    return closing(BotProcess(find_user_bot("bot.py"), seconds))


def match_against(process):
    game = load_game("zooloretto")
    players = [Player(name="Bot", kind="cpu:bot.py"), Player(name="Ada")]
    return Match.new(game, players, seed=1, bots={0: process.make(game, 0)})


@pytest.mark.parametrize(
    ("body", "seconds", "said"),
    [
        ("time.sleep(600)", 0.1, "took more than 0.1 s"),
        ("sum(itertools.repeat(0))", 0.1, "took more than 0.1 s"),
        ("os._exit(3)", 60, "ended its own process"),
        ("input()", 60, "raised EOFError"),
    ],
)
def test_a_bot_that_never_answers_forfeits(body, seconds, said, monkeypatch):
    monkeypatch.setattr("engine.bot_process.LEAST_LOADING_SECONDS", 120)
    text = f"import itertools, os, time\ndef choose(state, seat, history): {body}"
    with process_of(text, seconds) as process:
        match = match_against(process)
        match.run()
    assert match.result.forfeited == 0 and said in match.result.fault


def test_a_bot_that_never_loads_is_refused(monkeypatch):
    monkeypatch.setattr("engine.bot_process.LEAST_LOADING_SECONDS", 0.2)
    with process_of("while True: pass", 0.1) as process, pytest.raises(GameError, match=r"more than 0\.2 s"):
        match_against(process)


def test_a_bot_plays_the_same_games_in_its_own_process():
    Path("bot.py").write_text(WATCHFUL)
    here, there = (
        simulate("metropolis", ["bot.py", "bot.py", "easy"], 2, jobs=1, move_cap=200, move_seconds=seconds)
        for seconds in (0, 60)
    )
    assert here == there and here.endings == {"move-cap": 2}


def test_a_bot_follows_an_undo():
    with process_of(WATCHFUL) as process:
        match = match_against(process)
        match.run()
        first = match.record().moves
        match.undo(0)
        match.run()
    assert match.record().moves == first != []
