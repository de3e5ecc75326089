"""Small games with known outcomes, model-written from the rules."""

import json
from pathlib import Path

import pytest

from engine import BadNotation, BadPosition, IllegalMove
from metropolis import GAME
from tests.metropolis.invariants import check
from tests.metropolis.positions import listed

FILES = [Path(__file__).with_name(name) for name in ("scenarios.json", "house_rule_scenarios.json")]
CASES = [case for file in FILES for case in json.loads(file.read_text(encoding="utf-8"))]


def begin(case):
    if "position" in case:
        return GAME.from_position(case["position"], case["players"], case.get("options"))
    return GAME.start(case["players"], case.get("options"))


def look_up(data, path):
    for key in path.split("."):
        data = data[int(key)] if isinstance(data, list) else (data or {}).get(key)
    return data


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']} {case['name']}")
def test_scenario(case):
    if case.get("bad_position"):
        with pytest.raises(BadPosition):
            begin(case)
        return
    state = begin(case)
    for move in map(GAME.parse, case.get("moves", [])):
        after, events = state.step(move)
        check(state, move, after, events)
        state = after
    expected = case.get("expect", {})
    assert {path: look_up(state.position(), path) for path in expected} == expected
    if "legal" in case:
        assert listed(state) == set(case["legal"])
    for text in case.get("allowed", []):
        assert state.why_not(GAME.parse(text)) is None
    for text in case.get("refused", []):
        with pytest.raises((IllegalMove, BadNotation)):
            state.apply(GAME.parse(text))
