"""Holds the quick forms of the rules to the plain ones, over seeded random games."""

from collections import Counter
from itertools import product

import pytest

from tests.zooloretto import invariants
from tests.zooloretto.positions import rich_random_game
from zooloretto import GAME, KIND, View, moves
from zooloretto.chapters.placing import why_not_put
from zooloretto.model.zoo import PLACES


@pytest.fixture(scope="module", params=[(2, True), (2, False), (3, True), (5, False)], ids=str)
def game(request):
    return list(rich_random_game(*request.param, seed=1))


def conceivable_moves(state):
    """Every move with a tile that is in a barn, a hand or on a stall space, and with some that are not."""
    seat, view = state.turn, View(state)
    tiles = {"coin", "panda", "camel:m", "kiosk", *view.hand}
    for zoo in view.zoos:
        tiles.update(zoo.barn, map(KIND.get, zoo.barn))
    stalls = {"kiosk", "panda"}.union(*[home.stalls for home in view.zoo(seat).enclosures])
    yield from (moves.draw(seat), moves.expand(seat))
    yield from (make(seat, truck) for make in (moves.load, moves.take) for truck in range(-1, 6))
    yield from (moves.discard(seat, tile) for tile in tiles)
    yield from (moves.shift(seat, *rest) for rest in product(stalls, PLACES, PLACES))
    yield from (moves.swap(seat, *pair) for pair in product(PLACES, PLACES))
    for tile, place in product(tiles, PLACES):
        yield from (moves.place(seat, tile, place), moves.move(seat, tile, place))
        yield moves.swap(seat, place, "barn", tile)
        yield from (moves.buy(seat, seller, tile, place) for seller in range(-1, view.players + 1))


def test_the_listed_moves_are_exactly_those_that_the_checks_allow(game):
    for state, _ in game[::3]:
        listed = state.legal_moves()
        assert Counter(listed) == Counter(set(filter(state.is_legal, conceivable_moves(state))))


def test_an_enclosure_accepts_what_z7_allows(game):
    for zoo in {zoo for state, _ in game for zoo in state.zoos}:
        for home in zoo.enclosures:
            fitting = {tile for tile in KIND.keys() - {"coin"} if not why_not_put(zoo, tile, home.place)}
            assert home.accepts == fitting


def test_the_score_is_the_sum_of_its_lines(game):
    for view in (View(state) for state, _ in game):
        assert view.scores[view.turn] == sum(line.points for line in view.score_lines(view.turn))


def test_a_verb_is_refused_as_a_whole_only_when_none_of_its_moves_is_legal(game):
    for view in (View(state) for state, _ in game[::2]):
        for verb in ("draw", "take", "load", "place", "move", "shift", "swap", "buy", "discard", "expand"):
            reason = view.why_none(verb)
            assert (reason is None) == bool(view.moves(verb))
            assert reason is None or str(reason)


def test_step_and_apply_agree_and_the_events_tell_all(game):
    assert {move.verb for _, move in game} >= {"move", "swap", "buy", "discard", "expand"}
    for state, move in game:
        after, events = state.step(move)
        assert after == state.apply(move)
        invariants.check(state, move, after, events)


def test_a_position_reads_back_as_the_same_state(game):
    for state, _ in game:
        if state.phase == "turn":
            options = {"boxed": View(state).boxed}
            assert GAME.from_position(state.position(), View(state).players, options) == state


def test_fallback_moves_end_any_game_without_spending(game):
    state = game[len(game) // 2][0]
    while state.to_act is not None:
        move = state.chances()[0][0] if state.chances() else GAME.fallback(state)
        assert move.verb in ("draw", "tile", "load", "take", "place")
        state = state.apply(move)
