from pathlib import Path
from random import Random

import pytest

from engine import load_game
from engine.coach import review as module
from engine.coach.review import Review, review, turn_starts
from engine.core.game import Game
from engine.match import Match
from engine.record import Handover, Record
from engine.record_file import open_match
from tests.engine.games import played, player

GAMES = ["metropolis", "zooloretto"]


def scripted(position, *moves, game="metropolis", names=("Ada", "Ben"), **keys):
    players = [*map(player, names)]
    return Match(Record(game=game, players=players, position=position, moves=[*moves], **keys))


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
    match = played(game, ("Ada", "cpu:easy"))
    made = Review(match)
    shares = [*made.work()]
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] < 1 and made.done
    assert len(made.chances) == len(match.history) + 1
    assert all(sum(chances) == pytest.approx(1) for chances in made.chances)
    for seat in range(2):
        won = (seat in match.result.winners) / len(match.result.winners)
        assert made.chances[0][seat] + made.luck[seat] + made.choice[seat] == pytest.approx(won)
    assert made.turning_points == sorted(made.turning_points) != []
    for point in made.turning_points:
        assert point.start in turn_starts(match)
        assert point.after == pytest.approx(made.chances[point.end][point.seat])
    assert {decision.seat for decision in made.decisions} == {0}
    for decision in made.decisions:
        state, move = match.history[decision.at]
        assert decision.played == move != decision.advised and state.is_legal(decision.advised)
    costs = [decision.cost for decision in made.decisions]
    assert costs == sorted(costs, reverse=True) and costs[-1] > 0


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
    assert last.start <= last_draw < last.end and last.choice == pytest.approx(0)


def test_a_bad_trade_is_choice_and_the_cpu_would_have_declined():
    made = review(scripted(TWO_ORANGES, "1 offer 0 give cash:200 get 16,18", "0 accept"))
    (point,) = made.turning_points
    assert point.luck == 0 and point.choice * (1 if point.seat == 1 else -1) > 0.05
    (decision,) = (decision for decision in made.decisions if decision.seat == 0)
    assert (decision.at, str(decision.advised)) == (1, "0 decline")


def test_a_stand_ins_moves_are_not_held_against_the_person():
    resting = [Handover(move=0, seat=0, why="rest")]
    made = review(scripted(TWO_ORANGES, "1 offer 0 give cash:200 get 16,18", "0 accept", handovers=resting))
    assert [decision for decision in made.decisions if decision.seat == 0] == []


def test_in_a_game_of_cpus_every_seat_is_judged():
    assert Review(played(names=("cpu:easy", "cpu:hard"), stop=0)).seats == [0, 1]


def test_the_advisers_own_game_has_no_costly_decision(monkeypatch):
    monkeypatch.setattr(module, "ADVISER", "normal")
    game = load_game("zooloretto")
    bots = dict.fromkeys(range(2), module.load_bot(game, "normal"))
    match = Match.new(game, [player("cpu:normal")] * 2, seed=3, bots=bots)
    match.run()
    assert review(match).decisions == []


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_no_moves_has_an_empty_review(game):
    made = review(played(game, stop=0))
    assert (len(made.chances), made.turning_points, made.decisions, made.done) == (1, [], [], True)


def test_trades_pledges_and_moves_out_of_turn_can_all_be_reviewed():
    game, rng = load_game("metropolis"), Random(5)
    position = {**HOTELS, "players": [{"cash": 300, "at": 29}, {}, {"cash": 900}]}
    match = Match.new(game, [*map(player, "ABC")], seed=5, position=position)
    while not match.over and len(match.history) < 150:
        state = match.state
        moves = [
            game.unlisted_move(state, rng),
            *state.legal_moves(rng.randrange(3))[:1],
            *state.legal_moves(),
        ]
        match.play(match.next_move() or rng.choice([move for move in moves if move and state.is_legal(move)]))
    assert any(move.seat not in (state.to_act, "*") for state, move in match.history)
    assert review(match).done
