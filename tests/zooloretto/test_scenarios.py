"""Small games with known outcomes, model-written from the rules. Each names the rule that it shows."""

import json
from pathlib import Path

import pytest

from engine import BadPosition
from tests.zooloretto import invariants
from zooloretto import GAME

CASES = json.loads(Path(__file__).with_name("scenarios.json").read_text(encoding="utf-8"))


def at(data, path):
    for key in path.split("."):
        data = dict(enumerate(data)).get(int(key)) if isinstance(data, list) else data.get(key)
    return data


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']} {case['name']}")
def test_scenario(case):
    table = case["players"], case.get("options", {})
    if case.get("bad_position"):
        with pytest.raises(BadPosition):
            GAME.from_position(case["position"], *table)
        return
    state = GAME.from_position(case["position"], *table) if "position" in case else GAME.start(*table)
    for move in map(GAME.parse, case["moves"]):
        before, (state, events) = state, state.step(move)
        invariants.check(before, move, state, events)

    expected = case.get("expect", {})
    assert {path: at(state.position(), path) for path in expected} == expected
    if "legal" in case:
        assert sorted(map(str, state.legal_moves())) == sorted(case["legal"])
    assert [text for text in case.get("allowed", []) if not state.is_legal(GAME.parse(text))] == []
    assert [text for text in case.get("refused", []) if state.is_legal(GAME.parse(text))] == []
