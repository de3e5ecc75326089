from random import Random
from statistics import fmean

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from engine import load_bot, load_game
from engine.match import Match
from engine.online.server.ranking import Outcome, Rankings
from engine.record import Clock, Handover
from engine.stats.ratings import Rating, first_rating, marks, rate, rated_places, stood_in
from tests.engine.games import played, player, won_by


def test_a_game_moves_ratings_as_openskill_does():
    model = PlackettLuce(gamma=lambda *_: 1)
    expected = model.rate([[model.rating(30, 4)], [model.rating()], [model.rating()]], ranks=[3, 1, 2])
    new = rate({"a": Rating(30, 4)}, [("a", 3), ("b", 1), ("c", 2)])
    assert [*new.values()] == [pytest.approx((team[0].mu, team[0].sigma)) for team in expected]
    assert new["b"].points > Rating().points == 1000


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.integers(0, 5), min_size=2, max_size=6), st.floats(-10, 60), st.floats(0.5, 25 / 3))
@example([2, 2, 1, 0], 25, 25 / 3)
def test_from_an_equal_start_a_better_place_gains_more_and_equals_gain_alike(scores, mu, sigma):
    places = {str(seat): 1 + sum(other > score for other in scores) for seat, score in enumerate(scores)}
    new = rate(dict.fromkeys(places, Rating(mu, sigma)), [*places.items()])
    for one in places:
        for other in places:
            if places[one] < places[other]:
                assert new[one].mu > new[other].mu and new[one].points >= new[other].points
            elif places[one] == places[other]:
                assert new[one] == pytest.approx(new[other])


def test_a_shared_win_is_worth_the_mean_of_its_places():
    shared = rate({}, [*zip("abcd", (1, 1, 3, 4), strict=True)])
    apart = rate({}, [*zip("abcd", (1, 2, 3, 4), strict=True)])
    assert shared["a"].mu == pytest.approx((apart["a"].mu + apart["b"].mu) / 2)
    assert shared["c"] == pytest.approx(apart["c"])


def test_a_level_in_two_seats_gets_the_mean_of_their_updates():
    apart = rate({}, [("x", 1), ("me", 2), ("y", 3)])
    together = rate({}, [("cpu", 1), ("me", 2), ("cpu", 3)])
    assert together["cpu"].mu == pytest.approx((apart["x"].mu + apart["y"].mu) / 2)
    assert together["me"] == apart["me"]


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_a_person_who_wins_half_against_a_level_gets_its_rating(level):
    fixed, rng, ends = first_rating("zooloretto", f"cpu:{level}"), Random(1), []
    for _person in range(20):
        ratings = {"cpu": fixed}
        for _game in range(60):
            ratings = rate(ratings, [*zip(("me", "cpu"), rng.sample((1, 2), 2), strict=True)])
        assert ratings["cpu"] == fixed and not ratings["me"].provisional
        ends.append(ratings["me"].points)
    assert fmean(ends) == pytest.approx(fixed.points, abs=50)


@pytest.mark.parametrize(("rival", "sure_after"), [(25, 12), (60, None)])
def test_close_games_make_a_rating_sure_and_hopeless_ones_do_not(rival, sure_after):
    ratings, sure = {"cpu": Rating(rival, 0)}, []
    for game in range(1, 21):
        won = rival == 25 and game % 2
        ratings = rate(ratings, [("me", 2 - won), ("cpu", 1 + won)])
        sure += [] if ratings["me"].provisional else [game]
    assert min(sure, default=None) == sure_after


@pytest.mark.parametrize(("game", "fixed"), [("zooloretto", True), ("a-plug-in", False)])
def test_a_server_fixes_the_measured_levels_and_rates_the_others(game, fixed):
    rankings = Rankings()
    outcome = Outcome.of(won_by(0, ("Ada", "cpu:hard")), ["ada", None])
    rankings.count(outcome.model_copy(update={"game": game}))
    cpu, ada = sorted(rankings.shown_to("ada", game).standings, key=lambda row: row.you)
    assert ada.provisional and ada.rating > 1000 and cpu.provisional != fixed
    assert cpu.rating == first_rating(game, "cpu:hard").points if fixed else cpu.rating < 1000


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
    assert marks(match) == [mark]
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


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
def test_a_resignation_that_ends_the_game_is_a_rated_loss(game):
    match = played(game, stop=40)
    match.hand_over(0, "resign")
    assert rated_places(Match(match.record())) == {0: 2, 1: 1}


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
@pytest.mark.parametrize("moves", [0, 1])
def test_a_game_that_ends_before_each_person_has_had_a_turn_is_not_rated(game, moves):
    match = played(game, stop=moves)
    assert marks(match) == []
    match.hand_over(1, "resign")
    assert marks(match) == ["unplayed"]


def test_a_server_does_not_rate_a_game_whose_time_ran_out_before_anyone_moved():
    match = Match.new(load_game("metropolis"), [player("Ada"), player("cpu:easy")], minutes=0.0001)
    match.spend(1)
    match.run()
    assert match.over and Outcome.of(match, ["ada", None]).places == []


def ended(names, **keys):
    match = played("metropolis", names, stop=60, **keys)
    match.run()
    assert match.over and len(match.result.winners) == 1
    return match


@pytest.mark.parametrize(
    ("keys", "chosen_while_playing"),
    [
        ({"last_round": 0}, True),
        ({"last_round": 1}, True),
        ({"last_round": 0, "clock": Clock(limit=600, used=60)}, True),
        ({"clock": Clock(limit=60, used=60, from_round=2)}, True),
        ({"clock": Clock(limit=60, used=60, extended=True)}, True),
        ({"clock": Clock(limit=60, used=60)}, False),
        ({"last_round": 1, "clock": Clock(limit=60, used=60, finish_round=True)}, False),
    ],
)
def test_stopping_early_against_cpus_earns_no_win_and_hides_no_loss(keys, chosen_while_playing):
    between_people = ended(("Ada", "Ben"), **keys)
    assert marks(between_people) == []
    for seat, place in enumerate(between_people.result.places):
        alone = ended(["Ada" if other == seat else "cpu:easy" for other in range(2)], **keys)
        assert alone.result.places[seat] == place
        assert marks(alone) == (["stopped"] if chosen_while_playing and place == 1 else [])


def play_out(match, handovers):
    """Random moves take the people's places, and the record says what `handovers` does."""
    match.bots = {seat: load_bot(match.game, "random", seat) for seat in range(len(match.players))}
    match.people = frozenset()
    match.run()
    match.amend(handovers=handovers)
    return Match(match.record())


def after_a_last_round(names, *whys, seat=0):
    """The first seat wins."""
    for seed in range(1, 100):
        match = played("metropolis", names, seed, stop=60)
        match.last_round()
        match = play_out(match, [Handover(move=60, seat=seat, why=why) for why in whys])
        if match.result.winners == [0]:
            return match
    raise AssertionError(names)


@pytest.mark.parametrize("whys", [(), ("rest",), ("dropped",), ("slow",), ("rest", "dropped")])
def test_going_away_after_calling_a_last_round_earns_no_win(whys):
    assert marks(after_a_last_round(("Ada", "cpu:easy"), *whys)) == ["stopped"]


@pytest.mark.parametrize("why", ["rest", "dropped", "slow"])
def test_going_away_after_agreeing_to_a_last_round_hides_no_loss(why):
    assert rated_places(after_a_last_round(("Ada", "Ben"), why, seat=1)) == {0: 1, 1: 2}


def test_removing_a_rival_and_stopping_earns_no_win():
    assert marks(after_a_last_round(("Ada", "Ben"), "stand-in", seat=1)) == ["stopped"]


def test_adding_time_once_it_is_called_earns_no_win():
    match = after_a_last_round(("Ada", "cpu:easy"))
    match.add_time(60)
    assert marks(match) == ["stopped"]


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
@pytest.mark.parametrize("winner", [0, 1])
@pytest.mark.parametrize("whys", [("dropped",), ("slow",), ("rest", "dropped"), ("dropped", "stand-in")])
def test_leaving_for_good_is_a_rated_loss_whatever_the_stand_in_does(game, winner, whys):
    match = won_by(winner, game=game, handovers=away(*((30, why) for why in whys)))
    places = Outcome.of(match, ["ada", "ben"]).places
    assert [(place.who, place.place, place.won) for place in places] == [("ada", 1, 1), ("ben", 2, 0)]


def test_the_others_are_rated_as_they_finished_and_the_first_to_quit_is_lowest():
    names = ("Ada", "Ben", "Cleo", "cpu:easy", "Dan")
    quits = [(40, 1, "dropped"), (50, 4, "resign"), (60, 0, "slow")]
    match = won_by(1, names, handovers=[Handover(move=at, seat=seat, why=why) for at, seat, why in quits])
    cleo, cpu = match.result.places[2:4]
    assert rated_places(match) == {1: 5, 4: 4, 0: 3, 2: 1 + (cpu < cleo), 3: 1 + (cleo < cpu)}


def test_a_connection_lost_at_the_end_or_for_a_while_costs_no_place():
    moves = len(won_by(1).history)
    for handovers in (away((moves - 5, "dropped")), away((10, "dropped"), (90, "back"))):
        assert rated_places(won_by(1, handovers=handovers)) == {0: 2, 1: 1}


def test_resting_through_a_game_for_two_earns_no_win_and_hides_no_loss():
    resting = away((10, "rest"))
    assert rated_places(won_by(0, handovers=resting)) == {0: 1, 1: 2}
    assert 1 not in rated_places(won_by(1, handovers=resting))


@pytest.mark.parametrize("winner", [0, 1])
def test_removing_a_rival_does_not_rate_them_last(winner):
    assert 1 not in rated_places(won_by(winner, handovers=away((10, "stand-in"))))
