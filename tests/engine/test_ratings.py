import pytest
from openskill.models import PlackettLuce

from engine.record import Handover
from engine.stats.ratings import Rating, marks, rate, rated_places, stood_in
from tests.engine.games import played


def test_a_game_moves_ratings_as_openskill_does():
    model = PlackettLuce()
    expected = model.rate([[model.rating(30, 4)], [model.rating()], [model.rating()]], ranks=[3, 1, 1])
    new = rate({"a": Rating(30, 4)}, [("a", 3), ("b", 1), ("c", 1)])
    assert [*new.values()] == [pytest.approx((team[0].mu, team[0].sigma)) for team in expected]
    assert new["b"].points > Rating().points == 1000


def test_a_level_in_two_seats_gets_the_mean_of_their_updates():
    apart = rate({}, [("x", 1), ("me", 2), ("y", 3)])
    together = rate({}, [("cpu", 1), ("me", 2), ("cpu", 3)])
    assert together["cpu"].mu == pytest.approx((apart["x"].mu + apart["y"].mu) / 2)
    assert together["me"] == apart["me"]


@pytest.mark.parametrize("places", [[], [("a", 1)], [("cpu", 1), ("cpu", 2)]])
def test_nobody_is_rated_without_a_rival(places):
    assert rate({}, places) == {}


@pytest.mark.parametrize(
    ("keys", "mark"),
    [
        ({"undos": 1}, "undo"),
        ({"hints": 2}, "hints"),
        ({"position": {}}, "position"),
        ({"branched_from": ""}, "branch"),
        ({"salvaged_from": "abc"}, "salvaged"),
    ],
)
def test_a_marked_game_is_not_rated(keys, mark):
    match = played()
    assert rated_places(match) == dict(enumerate(match.result.places))
    match.amend(**keys)
    assert marks(match.header) == [mark]
    assert rated_places(match) == {}


def test_an_unfinished_game_is_not_rated():
    assert rated_places(played(stop=30)) == {}


def away(*spans):
    return [Handover(move=move, seat=1, why=why) for move, why in spans]


@pytest.mark.parametrize(
    ("handovers", "expected"),
    [
        (away((10, "rest")), [1]),
        (away((10, "rest"), (40, "back")), []),
        (away((0, "dropped"), (100, "back"), (110, "slow"), (120, "rest"), (250, "back")), [1]),
        (away((10, "rest"), (10**6, "back")), [1]),
        (away((10, "resign")), []),
    ],
)
def test_only_a_seat_mostly_played_by_a_stand_in_is_left_out(handovers, expected):
    match = played(names=("Ada", "Ben", "Cleo"), handovers=handovers)
    assert stood_in(match) == expected
    assert [*rated_places(match)] == [seat for seat in range(3) if seat not in expected]


def test_resigning_is_no_way_round_a_loss():
    assert rated_places(played(names=("Ada", "Ben", "Cleo"), handovers=away((5, "resign"))))[1] == 3
