import pytest

from engine import load_bot
from tests.zooloretto.positions import LAST_ROUND, play, played_out, position, rich_random_game, zoo
from zooloretto import GAME, View
from zooloretto.bots.advice import Worth, best_placement, truck_worth, win_chances
from zooloretto.bots.learned.search import look_ahead
from zooloretto.chapters.rounds import is_last_round


def every_end(state):
    if state.phase != "place":
        return [state]
    return [end for move in state.legal_moves() for end in every_end(state.apply(move))]


def test_the_best_placement_minds_the_order():
    state = position(zoo("panda panda panda:m"), trucks=["", "panda panda:f", ""], bag=LAST_ROUND)
    assert truck_worth(state, 0, ["panda:f", "panda"]) == Worth(points=8, coins=0)
    assert best_placement(state) == []
    placed = play(state, "0 take 1", *map(str, best_placement(play(state, "0 take 1"))))
    assert View(placed).scores[0] == 8


def test_a_truck_is_worth_different_things_to_different_zoos():
    state = position(zoo("panda " * 4), zoo("camel", "leopard", "elephant"))
    assert [truck_worth(state, seat, ("coin", "panda")) for seat in (0, 1)] == [(3, 3), (-2, 1)]
    assert truck_worth(state, 0, ()) == (0, 0)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_truck_brings_what_it_was_said_to_be_worth(players):
    for state, move in rich_random_game(players, players == 2, seed=3):
        if move.verb == "take":
            after = state.apply(move)
            for step in best_placement(after):
                after = after.apply(step)
            was, now = View(state).zoo(move.seat), View(after).zoo(move.seat)
            said = truck_worth(state, move.seat, View(state).trucks[move.truck].tiles)
            assert after.phase != "place" and said == (now.score - was.score, now.coins - was.coins)


def test_in_the_last_round_no_placement_scores_more():
    for seed in range(4):
        for state, _ in rich_random_game(4, False, seed):
            if state.phase == "place" and View(state).last_round:
                best = max(View(end).scores[state.turn] for end in every_end(state))
                assert View(play(state, *map(str, best_placement(state)))).scores[state.turn] == best


def test_win_chances_add_up_in_every_phase():
    for state, _ in rich_random_game(3, False, seed=1):
        chances = win_chances(state)
        assert sum(chances) == pytest.approx(1) and min(chances) >= 0


def test_a_lead_counts_for_more_near_the_end():
    assert win_chances(GAME.start(4)) == pytest.approx([0.25] * 4, abs=0.06)
    leader = zoo("panda " * 4)
    assert 0.5 < win_chances(position(leader))[0] < win_chances(position(leader, bag=LAST_ROUND))[0]


def test_a_shared_win_is_split():
    state = position(zoo(coins=1), zoo(done=True), trucks=["coin", "", None], bag=LAST_ROUND)
    assert win_chances(play(state, "0 take 0")) == [0.5, 0.5]


def wins_by_force(state, seat, moves=6):
    """With no draw, once every rival is out of the last round."""
    if state.to_act is None or state.phase == "tile" or not moves:
        return state.winners == (seat,)
    return any(wins_by_force(state.apply(move), seat, moves - 1) for move in state.legal_moves())


def last_rounds(seeds):
    for seed in seeds:
        history, _ = played_out([load_bot(GAME, "normal")] * 2, seed)
        yield from (state for state, _ in history if is_last_round(state) and state.phase != "tile")


def test_the_bar_and_the_hint_see_a_forced_win():
    alone = [
        it
        for it in last_rounds(range(30))
        if it.took.count(None) == 1 and it.took[it.turn] is None and it.coins[it.turn] < 4
    ]
    won = [state for state in alone if wins_by_force(state, state.turn)]
    assert min(look_ahead([state])[0].chance(state.turn) for state in won) < 0.5, "the network misses some"
    for state in won:
        assert win_chances(state)[state.turn] == pytest.approx(1)
        hint = load_bot(GAME, "hard").choose(state, state.turn, ())
        assert win_chances(state.apply(hint))[state.turn] > 0.95


def test_in_the_last_round_the_bar_shows_the_chance_of_the_reviews_best_move():
    for state in last_rounds(range(2)):
        best = GAME.adviser().rate(state, state.turn)[0]
        assert win_chances(state)[state.turn] == pytest.approx(best.chance)
