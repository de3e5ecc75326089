"""Moves are judged as they were meant, and a review says why the game went as it did."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine import load_game
from engine.coach.analysis import analyse
from engine.coach.lesson import Habit
from engine.coach.review import Judgement, Review, review
from engine.coach.turn_adviser import adviser_for
from engine.core.adviser import Rated
from engine.match import Match
from engine.record_file import open_match
from tests.engine.blunders import THE_REST, deeds, scripted
from training.playouts import cpus
from tui.play.archive.accuracy import CATCH_UP_GAMES, catch_up
from tui.play.replay import review_words
from tui.play.replay.keys import LEARN
from tui.play.replay.session import ReplaySession
from tui.players import progress

CASES = Path(__file__).with_name("cases")
ORANGE = {"round": 12, "deeds": THE_REST | deeds(0, 16, 18, 19)}
A_GIFT = {"deeds": deeds(0, 16, 18) | deeds(1, 19), "turn": 1}
GREEDY = ["1 offer 0 give 19 get cash:120", "0 decline", "0 offer 1 give cash:110 get 19"]


@cache
def case(name):
    return review(open_match(CASES / f"{name}.json"))


def narrator(match):
    return ReplaySession(match).narrator


def test_a_counter_offer_that_gets_the_same_deal_is_no_slip():
    made = case("cheap-auctions")
    assert not {99, 100} & {slip.at for slip in made.slips}
    assert "Passing up good trades" not in [habit.name for habit in made.habits(0)]
    accepting, countering = analyse(made.match, 99).moves
    assert accepting.chance == pytest.approx(countering.chance)


def test_a_counter_offer_that_loses_a_good_deal_is_one_slip_and_is_shown_as_such():
    match = scripted(A_GIFT, *GREEDY, "1 decline")
    made = review(match)
    (slip,) = (slip for slip in made.slips if slip.seat == 0)
    assert (slip.at, str(slip.better), slip.habit) == (1, "0 accept", "Haggling a good deal away")
    assert "Counter: Offer ▲ Ben $110" in str(review_words.comparison(made, narrator(match), slip)[0])


def test_haggling_that_ends_in_a_deal_refuses_nothing():
    made = review(scripted(A_GIFT, *GREEDY, "1 decline", "1 offer 0 give 19 get cash:115", "0 accept"))
    assert not {1, 3} & {judged.at for judged in made.judgements}


def test_a_buyer_who_overpays_is_not_selling_too_cheaply():
    made = case("hot-seat")
    assert {slip.habit for slip in made.slips if slip.at in (14, 17)} == {"Paying too much in trades"}


def test_nobody_is_told_to_mortgage_for_nothing():
    match = case("hot-seat").match
    ranking = adviser_for(match.game).rate(match.state_at(29), 1)
    chances = {rated.move.verb: rated.chance for rated in ranking}
    assert "mortgage" not in chances and not case("hot-seat").adviser.is_clear(
        ranking[0].chance, chances["roll"]
    )


def test_a_plan_is_shown_whole():
    position = {**ORANGE, "deeds": ORANGE["deeds"] | deeds(0, 5, 15), "players": [{"cash": 250}, {}, {}]}
    match = scripted(position, names="ABC")
    words = str(narrator(match).plan(match.state, match.game.parse("0 mortgage 5")))
    assert words.startswith("Mortgage ") and " and build " in words and words.endswith("houses on orange")


def test_razing_and_building_again_is_not_like_building():
    built = {
        **ORANGE,
        "deeds": THE_REST | deeds(0, 16, 18, 19, houses=1),
        "players": [{"cash": 9000}, {}, {}],
    }
    match = scripted(built, names="ABC")
    build, other, raze = map(match.game.parse, ("0 build 16", "0 build 18", "0 raze orange"))
    adviser = adviser_for(match.game)
    assert adviser.alike(match.state, build, other) and not adviser.alike(match.state, build, raze)


def test_the_lesson_names_the_throws_and_the_cheap_auctions():
    made = case("cheap-auctions")
    ann, bolt, _sage = review_words.review_data(made, narrator(made.match))["players"]
    assert "Luck was against ■ Ann, above all ● Bolt's roll of 6 and 1" in ann["lesson"]
    assert "Bolt won 7 auctions at about 50% of the list price while ■ Ann was short of cash" in ann["lesson"]
    assert bolt["lesson"] is None and ann["accuracy"] < 0.85


def test_small_losses_add_up_to_a_lesson_though_none_is_a_slip():
    made = Review(case("cheap-auctions").match)
    made.take_steps(case("cheap-auctions").steps)
    passes = {state.round: at for at, (state, move) in enumerate(made.match.history) if str(move) == "0 pass"}
    for at in passes.values():
        made.take_judgement(Judgement(at, 0.5, Rated(made.match.game.parse("0 bid 10"), 0.515), 0.5))
    made.finish()
    assert not made.slips
    assert Habit("Letting good deeds go", len(passes), pytest.approx(0.015 * len(passes))) in made.lessons[0]


def test_a_turning_point_says_what_the_luck_was():
    made = case("hot-seat")
    point = min(made.turning_points, key=lambda it: it.luck)
    first, *rest = map(str, review_words.story(made, narrator(made.match), point))
    assert first == "The luck was ■ Ann's roll of 2 and 2 to Cedar Hill." and "rolled" not in "".join(rest)


def test_learning_from_my_mistakes_opens_my_own():
    made = case("hot-seat")
    reviewing = ReplaySession(made.match, readers=[0]).reviewing
    reviewing.review.take_findings(made.findings())
    assert made.slips[0].seat == 1
    (learn,) = (choice for choice in reviewing.choices_at(made.slips[0]) if choice.id == LEARN.id)
    assert learn.run().puzzle.seat == 0


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
def test_accuracy_tells_random_play_from_good_play(game):
    options = {"max_rounds": 15} if game == "metropolis" else None
    match = Match.new(load_game(game), cpus(["random", "hard"]), options, seed=1)
    match.run()
    made = review(match)
    assert made.accuracy(0) < 0.4 and made.accuracy(1) > 0.75


def test_an_accuracy_on_the_old_scale_is_worked_out_again(tmp_path):
    match = scripted(A_GIFT, *GREEDY[:2], id="old")
    match.hand_over(0, "resign")
    (path := tmp_path / "old.json").write_text(match.record().model_dump_json(exclude_none=True))
    seats = [SimpleNamespace(game_id="old", path=path), *[SimpleNamespace(game_id=None)] * CATCH_UP_GAMES]
    career = SimpleNamespace(who=SimpleNamespace(is_cpu=False), played=seats)
    with progress.editing() as stored:
        stored.accuracy["old"] = [0.97, 0.97]
    assert max(catch_up(career, stored)) == 1
    stored = progress.load()[0]
    assert stored.accuracy["old"][0] < 0.4 and [*catch_up(career, stored)] == [0]
