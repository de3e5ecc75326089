"""The round as the bots picture it, and the two ways of searching it."""

import pytest

from engine.search import Search
from tests.zooloretto.positions import position, rich_random_game
from zooloretto import View
from zooloretto.bots import duel
from zooloretto.bots.appraisal import valuation_for
from zooloretto.bots.draws import likely_draws, rough_draws
from zooloretto.bots.lookahead import RoundModel, Stakes, seats_in, trucks_of
from zooloretto.bots.outlook import outlook_of
from zooloretto.bots.weights import CLOSE_FEATURES, RULES_OF_THUMB, tuned


def pictured(state, rivalry=1.0):
    seats = seats_in(state)
    draws = likely_draws(state, seats)
    stakes = Stakes(valuation_for(outlook_of(state), tuned(2, close=True)), state, seats, draws)
    root = stakes, tuple(sorted(trucks_of(state).values())), seats, "".join(state.hand)
    return RoundModel(2, rivalry, draws), root


def test_a_duel_finds_what_the_general_search_does():
    kinds_of_root = set()
    for state, _ in rich_random_game(2, False, seed=5):
        if state.phase in ("turn", "load") and sum(room for room, _ in trucks_of(state).values()) <= 2:
            model, root = pictured(state)
            branches, search = model.branches(root), Search(model)
            slowly = [search.branch_value(branch, 9)[state.turn] for branch in branches]
            assert duel.leads(model, root, branches, steps=10_000) == pytest.approx(slowly)
            kinds_of_root.add((state.phase, len(root[2])))
    assert kinds_of_root == {("turn", 1), ("turn", 2), ("load", 1), ("load", 2)}


def test_the_draws_add_up_to_the_whole_bag():
    for state, _ in rich_random_game(4, False, seed=1):
        if state.phase == "turn" and any(state.bag):
            assert sum(chance for _, chance in likely_draws(state, seats_in(state))) == pytest.approx(1)


def test_like_tiles_are_merged_into_the_likelier_one():
    effects = {"panda": [3.0], "coin": [1.0], "kiosk": [1.1], "camel": [-2.0]}
    draws = [("panda", 0.125), ("coin", 0.25), ("kiosk", 0.5), ("camel", 0.125)]
    assert rough_draws(draws, effects.get, 4) == draws
    assert rough_draws(draws, effects.get, 3) == [("panda", 0.125), ("kiosk", 0.75), ("camel", 0.125)]


@pytest.mark.parametrize(("players", "close"), [(2, False), (2, True), (4, False)])
def test_with_no_round_to_come_a_zoo_is_worth_its_score(players, close):
    weights = tuned(players, close)
    assert set(weights.table) == {*RULES_OF_THUMB.table, *(CLOSE_FEATURES if close else ())}
    for state, _ in list(rich_random_game(players, False, seed=1))[::10]:
        valuation = valuation_for(outlook_of(state)._replace(rounds=0), weights)
        assert [valuation.value(zoo, 0) for zoo in state.zoos] == pytest.approx(View(state).scores)


def test_a_duel_merges_tiles_to_fit_its_budget_and_declines_what_cannot_fit():
    state = position(trucks=["coin", "panda", "camel"])
    model, root = pictured(state)
    branches = model.branches(root)
    finely, roughly = (duel.leads(model, root, branches, steps) for steps in (10_000, 200))
    assert roughly != finely and roughly == pytest.approx(finely, abs=0.5)
    assert duel.leads(model, root, branches, steps=100) is None
