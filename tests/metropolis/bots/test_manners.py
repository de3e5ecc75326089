"""CPUs do not trade with each other until every person has had a turn."""

from pathlib import Path

import pytest

from engine import load_bot
from engine.match import Match
from engine.online.wire import requests
from engine.record import Player, Record
from metropolis import GAME
from tests.engine.online.conftest import rig  # noqa: F401
from tests.engine.online.rig import until

CASE = Record.model_validate_json((Path(__file__).parent / "cases/hotels-before-my-roll.json").read_bytes())
DEALT = CASE.model_copy(update={"moves": CASE.moves[:12]})
CROSSED = {
    "turn": 1,
    "deeds": {str(lot): {"owner": 1 + (lot in (19, 21, 23))} for lot in (16, 18, 19, 21, 23, 24)},
}


def play_until(match, done):
    """The people play as `easy` does."""
    person = load_bot(GAME, "easy")
    while not (match.over or done()):
        match.play(match.next_move() or person.choose(match.state, match.person_to_act, match.history))


def cpu_offers(match, people):
    return [move for _, move in match.history if move.verb == "offer" and not {move.seat, move.to} & people]


def rolled(match):
    return {move.seat for _, move in match.history if move.verb == "roll"}


def test_no_hotels_stand_before_the_first_roll_of_the_person():
    match = Match(DEALT)
    play_until(match, lambda: 0 in rolled(match))
    assert not cpu_offers(match, {0}) and not match.state.estate.built
    play_until(match, lambda: cpu_offers(match, {0}))
    assert cpu_offers(match, {0})


def test_once_no_person_is_left_to_wait_for_they_trade():
    match = Match(DEALT)
    assert str(match.next_move()) != CASE.moves[12]
    match.hand_over(0, "rest")
    assert str(match.next_move()) == CASE.moves[12]


@pytest.mark.parametrize("level", ["normal", "rung7", "expert"])
def test_they_wait_for_every_person(level):
    players = [Player(name=str(seat), kind=f"cpu:{level}" if seat % 2 else "human") for seat in range(4)]
    for seed in range(12):
        match = Match.new(GAME, players, {"rules": "quick"}, seed=seed)
        play_until(match, lambda match=match: {0, 2} <= rolled(match))
        assert not cpu_offers(match, {0, 2})


async def test_they_wait_online_too(rig):  # noqa: F811
    players = [Player(name=str(seat), kind="cpu:normal") for seat in range(3)]
    assert str(Match.new(GAME, players, position=CROSSED).next_move()).startswith("1 offer 2")
    rig.stage(CROSSED, ["4 6"])
    (ada,) = await rig.gather(people=1, cpus=["normal", "rung6"])
    await ada.ask(requests.Start())
    await until(lambda: ada.moves)
    assert ada.moves[0] == "1 roll"
