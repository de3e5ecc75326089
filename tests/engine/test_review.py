import re
from pathlib import Path
from random import Random

import pytest

from engine import load_game
from engine.coach.analysis import analyse, mover
from engine.coach.review import Judgement, Review, review
from engine.coach.review_cache import cached_work
from engine.coach.swings import change, turn_starts
from engine.core.adviser import Rated
from engine.core.game import Game
from engine.match import Match
from engine.record import Clock, Handover
from engine.record_file import open_match
from tests.claims import parts
from tests.engine.blunders import BLUNDERS, scripted
from tests.engine.games import played, player
from tests.metropolis.bots.test_reasons import holds as holds_in_metropolis
from tests.zooloretto.bots.test_reasons import holds as holds_in_zooloretto

GAMES = ["metropolis", "zooloretto"]


HOTELS = {
    "players": [{"cash": 300, "at": 33}, {}],
    "deeds": {"37": {"owner": 1, "houses": 5}, "39": {"owner": 1, "houses": 5}},
}
TWO_ORANGES = {
    "deeds": {"16": {"owner": 0}, "18": {"owner": 0}, "19": {"owner": 1}},
    "turn": 1,
}


@pytest.mark.parametrize("game", GAMES)
def test_turns_begin_where_the_events_say(game):
    match = played(game, ("Ada", "Ben", "Cleo"))
    began = [
        index + 1
        for index in range(len(match.history))
        if any(type(event).__name__ == "TurnBegan" for event in match.events_at(index))
    ]
    assert turn_starts(match) == [0, *began]


@pytest.mark.parametrize("game", GAMES)
def test_luck_and_choice_account_for_every_change(game):
    match = played(game, ("Ada", "cpu:easy"), stop=90)
    made = Review(match)
    shares = [*made.work()]
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] < 1 and made.done
    assert len(made.chances) == len(match.history) + 1
    assert all(sum(chances) == pytest.approx(1) for chances in made.chances)
    assert [total.after for total in made.totals] == pytest.approx(made.chances[-1])
    assert made.turning_points == sorted(made.turning_points) != []
    for point in made.turning_points:
        assert point.start in turn_starts(match)
        assert point.after == pytest.approx(made.chances[point.end][point.seat])
    assert {slip.seat for slip in made.slips} == {0} and made.accuracy(1) is None
    for slip in made.slips:
        state, move = match.history[slip.at]
        assert slip.played == move != slip.better and state.is_legal(slip.better)
        assert slip.cost >= made.adviser.noise / 2
    assert 0 < made.accuracy(0) < 1 and made.habits(0)


@pytest.mark.parametrize("blunder", BLUNDERS, ids=lambda blunder: blunder.name)
def test_a_planted_blunder_is_found_with_the_better_move_and_a_true_reason(blunder):
    match = blunder.match()
    at, (state, played_move) = len(match.history) - 1, match.history[-1]
    (slip,) = (slip for slip in review(match).slips if slip.at == at)
    assert re.fullmatch(blunder.better, str(slip.better)) and slip.grade != "minor"
    assert slip.habit == blunder.habit
    for claim in parts(slip.reason):
        if match.game.name == "metropolis":
            assert holds_in_metropolis(claim, state, slip.seat, slip.better, played_move)
        else:
            assert holds_in_zooloretto(claim, state, slip.better, played_move)
    moves = analyse(match, at, seat=mover(match, at)).moves
    assert [each.move for each in moves if each.played] == [played_move]
    assert (moves[0].move, moves[0].reason) == (slip.better, slip.reason)
    assert moves == sorted(moves, key=lambda each: -each.chance)


def test_the_analysis_shows_the_trade_that_was_there_to_be_made():
    owners = {16: 0, 18: 0, 19: 1, 21: 1, 23: 1, 24: 0}
    position = {"deeds": {str(square): {"owner": seat} for square, seat in owners.items()}}
    match = scripted(position, "0 roll", names="ABC")
    analysis = analyse(match, 0)
    assert 19 in analysis.trade.get.squares and analysis.trade in [each.move for each in analysis.moves]
    assert analyse(scripted({}, "0 roll", names="ABC"), 0).trade is None


def test_the_clock_is_neither_luck_nor_the_fault_of_the_last_rolls():
    position = {"round": 20, "players": [{"cash": 1700}, {"cash": 1500}, {"cash": 1400}]}
    turns = [move for seat in range(3) for move in (f"{seat} roll", "* dice 4 6")]
    match = scripted(position, *turns, "* time", names="ABC", clock=Clock(limit=60, used=60))
    while not match.over:
        match.play(
            match.game.parse("* dice 4 6") if match.state.to_act == "*" else match.game.fallback(match.state)
        )
    made = review(match)
    assert match.result.winners == [0] and made.chances[0][0] > 0.6
    assert made.totals[0].luck < 0.35 and made.steps[7].luck is None
    assert made.slips == []


def test_a_review_is_read_back_from_the_cache_and_a_damaged_one_is_made_again(tmp_path, monkeypatch):
    def through_cache():
        made = Review(BLUNDERS[0].match())
        assert [*cached_work(made, tmp_path)] and made.done
        return made.slips, made.turning_points, made.accuracy(0)

    first = through_cache()
    (file,) = tmp_path.glob("*.json")
    file.write_text(file.read_text().replace("decline", "roll"))
    assert through_cache() == first and first[0]
    monkeypatch.setattr(Review, "work", None)
    assert through_cache() == first


def test_a_ruinous_roll_is_luck_and_not_the_bankruptcy_that_it_forces(monkeypatch):
    monkeypatch.setattr(type(load_game("metropolis")), "win_chances", Game.win_chances)
    position = {**HOTELS, "players": [{"cash": 1400, "at": 33}, {"cash": 0}]}
    match = scripted(position, "0 roll", "* dice 2 4")
    while not match.over:
        match.play(match.game.fallback(match.state))
    (point,) = review(match).turning_points
    assert (point.seat, point.after) == (0, pytest.approx(0))
    assert (point.before, point.luck, point.choice) == (0.5, -0.5, 0)


def test_the_last_draw_is_luck_and_not_the_placing_that_follows_it():
    match = open_match(Path(__file__).parents[2] / "examples/zooloretto.json")
    last_draw = max(at for at, (_state, move) in enumerate(match.history) if move.seat == "*")
    made = Review(match)
    next(share for share in made.work() if made.chances)
    assert {tuple(chances) for chances in made.chances[last_draw + 1 :]} == {(0, 0, 1)}
    last = made.turning_points[-1]
    assert last.start <= last_draw < last.end and last.luck < -0.5
    assert change(made.steps, last.seat, last_draw, len(match.history)).choice == pytest.approx(0)


def test_a_difference_within_the_noise_is_no_slip_and_costs_less_accuracy_than_one():
    made = Review(BLUNDERS[0].match())
    better = made.match.game.parse("0 decline")
    made.take_judgement(Judgement(1, 0.5, Rated(better, 0.515), 0.3))
    assert made.slips == [] and 0.5 < (before := made.accuracy(0)) < 1
    made.take_judgement(Judgement(1, 0.03, Rated(better, 0.045), 0.03))
    assert [slip.grade for slip in made.slips] == ["minor"] and made.accuracy(0) < before


def test_a_bad_trade_is_choice():
    made = review(scripted(TWO_ORANGES, "1 offer 0 give cash:200 get 16,18", "0 accept"))
    (point,) = made.turning_points
    assert point.luck == 0 and point.choice * (1 if point.seat == 1 else -1) > 0.05


def test_a_stand_ins_moves_are_not_held_against_the_person():
    resting = [Handover(move=0, seat=0, why="rest")]
    made = review(scripted(TWO_ORANGES, "1 offer 0 give cash:200 get 16,18", "0 accept", handovers=resting))
    assert [slip for slip in made.slips if slip.seat == 0] == []


def test_in_a_game_of_cpus_every_seat_is_judged():
    assert Review(played(names=("cpu:easy", "cpu:hard"), stop=0)).seats == [0, 1]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_no_moves_has_an_empty_review(game):
    made = review(played(game, stop=0))
    assert (len(made.chances), made.turning_points, made.slips, made.done) == (1, [], [], True)


def test_trades_pledges_and_moves_out_of_turn_can_all_be_reviewed():
    game, rng = load_game("metropolis"), Random(5)
    position = {**HOTELS, "players": [{"cash": 300, "at": 29}, {}, {"cash": 900}]}
    match = Match.new(game, [*map(player, "ABC")], seed=5, position=position)
    while not match.over and len(match.history) < 80:
        state = match.state
        moves = [
            game.unlisted_move(state, rng),
            *state.legal_moves(rng.randrange(3))[:1],
            *state.legal_moves(),
        ]
        match.play(match.next_move() or rng.choice([move for move in moves if move and state.is_legal(move)]))
    assert any(move.seat not in (state.to_act, "*") for state, move in match.history)
    assert review(match).done
