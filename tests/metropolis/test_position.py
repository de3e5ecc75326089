import subprocess
import sys

import pytest

from engine import BadPosition, BadSetup
from metropolis import GAME


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ([], "must be an object"),
        ({"cassh": 1}, "cassh is not a known key"),
        ({"players": [{}, {}]}, "lists 2 players, and the game has 3"),
        ({"players": [{"cash": "9"}, {}, {}]}, "players.0.cash must be a whole number, not the text"),
        ({"players": [{"cash": True}, {}, {}]}, "players.0.cash must be a whole number"),
        ({"players": [{"at": 40}, {}, {}]}, "players.0.at must be at most 39"),
        ({"players": [{"jail": 0}, {}, {}]}, "must be on square 10"),
        ({"players": [{"cards": ["chest"]}, {"cards": ["chest"]}, {}]}, "in two places"),
        ({"order": [0, 1, 1]}, "each of the 3 seats once"),
        ({"out": [0]}, "has the turn"),
        ({"out": [1, 2]}, "At least two players"),
        ({"out": [3]}, "seats of this game"),
        ({"out": [1], "players": [{}, {"cash": 5}, {}]}, "is bankrupt"),
        ({"round": 11}, "past the last round"),
        ({"deeds": {"2": {"owner": 0}}}, "not the square of a deed"),
        ({"deeds": {"1": {}}}, "deeds.1.owner is missing"),
        ({"deeds": {"5": {"owner": 0, "houses": 1}}}, "no lot"),
        ({"seen": {"chest": ["back"]}}, "has no card"),
        ({"seen": {"chest": ["fee", "fee"]}}, "in two places"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(position, cause):
    with pytest.raises(BadPosition, match=cause):
        GAME.from_position(position, 3, {"max_rounds": 10})


def test_the_keys_that_are_only_written_out_are_ignored():
    written = {
        "phase": "debt",
        "to_act": "*",
        "bank": 3,
        "worth": [],
        "debt": {},
        "auction": 1,
        "winners": [1],
    }
    assert GAME.from_position(written, 2) == GAME.from_position({}, 2)


def test_a_bankrupt_seat_has_no_cash_unless_told():
    assert GAME.from_position({"out": [1]}, 3).cash == (1500, 0, 1500)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 5}, "options are: rules, start_cash"),
        ({"max_rounds": 0}, "at least 1"),
        ({"max_rounds": "5"}, "whole"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    with pytest.raises(BadSetup, match=cause):
        GAME.start(2, options)


def test_a_plain_start_loads_neither_pydantic_nor_the_bots():
    code = "import engine, sys; engine.load_game('metropolis').start(4); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"metropolis.state", "pydantic", "metropolis.bots"} & set(loaded.split()) == {"metropolis.state"}
