import pytest

from engine.record import Handover
from engine.stats.careers import HeadToHead, leagues, rating_changes
from engine.stats.ratings import first_rating, rate
from engine.storage.game_index import GameIndex, counted
from engine.storage.games_folder import GamesFolder
from tests.engine.games import played, saved, won_by


@pytest.fixture
def leagues_of(tmp_path):
    def make(*matches):
        for number, match in enumerate(matches):
            saved(tmp_path / f"{number}.json", match)
        game_index = GameIndex(GamesFolder(tmp_path), tmp_path / "index")
        for _ in game_index.refresh():
            pass
        return leagues(counted(game_index.entries))

    return make


def test_a_career_follows_the_games_in_the_order_of_their_dates(leagues_of):
    winners = [0, 0, 0, 1, 0]
    games = [won_by(seat, day=day) for day, seat in enumerate(winners, 1)]
    league = leagues_of(*reversed(games), played(stop=20, day=9))["zooloretto"]
    ada, ben = league.ranking
    assert (ada.who.name, ada.games, ada.wins, ada.streak, ada.best_streak) == ("Ada", 5, 4, 1, 3)
    assert (ben.wins, ben.streak, ben.best_streak) == (1, 0, 1)
    assert ada.average_place == 6 / 5
    assert ada.average_score == sum(game.result.scores[0] for game in games) / 5
    assert (ada.rivals, ben.rivals) == ({"name:ben": HeadToHead(4, 0, 1)}, {"name:ada": HeadToHead(1, 0, 4)})
    ratings, history = {}, []
    for game in games:
        ratings |= rate(ratings, [*zip("ab", game.result.places, strict=True)])
        history.append((game.header.updated, ratings["a"].points))
    assert ada.points == history


def test_each_game_has_a_league_of_its_own(leagues_of):
    found = leagues_of(played(), played("metropolis"), played("metropolis", day=2))
    assert {game: league.games for game, league in found.items()} == {"zooloretto": 1, "metropolis": 2}


def test_a_level_in_several_seats_plays_one_game(leagues_of):
    match = won_by(2, ("Ada", "cpu:easy", "cpu:easy", "cpu:hard"))
    careers = leagues_of(match)["zooloretto"].careers
    easy = careers["cpu:easy"]
    assert sorted(careers) == ["cpu:easy", "cpu:hard", "name:ada"]
    assert (easy.games, easy.wins, easy.rated, easy.who.is_cpu) == (1, 1, 1, True)
    assert easy.average_place == (1 + match.result.places[1]) / 2
    assert easy.rivals["name:ada"] == HeadToHead(ahead=1)


def test_a_marked_game_counts_but_sets_no_rating_and_no_record(leagues_of):
    league = leagues_of(won_by(0, hints=1))["zooloretto"]
    ada = league.careers["name:ada"]
    assert (ada.games, ada.wins, ada.rated, league.records) == (1, 1, 0, {})
    assert ada.tally


def test_a_stand_in_seat_is_not_rated_and_the_others_are(leagues_of):
    match = won_by(1, ("Ada", "Ben", "Cleo"), handovers=[Handover(move=3, seat=1, why="rest")])
    league = leagues_of(match)["zooloretto"]
    assert [(career.who.name, career.games, career.rated) for career in league.ranking][-1] == ("Ben", 1, 0)
    assert [career.rated for career in league.ranking[:2]] == [1, 1]
    assert "fastest_win" not in league.records


def test_records_go_to_the_best_and_stay_with_the_first(leagues_of):
    games = [played(seed=seed, day=seed) for seed in range(1, 7)]
    again = [played(names=("Eve", "Fay"), seed=seed, day=10 + seed) for seed in range(1, 7)]
    records = leagues_of(*games, *again)["zooloretto"].records
    assert records["score"].value == max(max(game.result.scores) for game in games)
    assert records["fastest_win"].value == min(game.state.round for game in games)
    assert {best.holder for best in records.values()} <= {"name:ada", "name:ben"}


def test_a_win_by_resignation_is_not_a_fastest_win(leagues_of):
    match = played(handovers=[Handover(move=3, seat=1, why="resign")])
    assert "fastest_win" not in leagues_of(match)["zooloretto"].records


@pytest.mark.parametrize("saved_games", [2, 3, 4])
def test_one_games_changes_are_the_steps_of_the_ranking(leagues_of, tmp_path, saved_games):
    names = ("Ada", "cpu:easy", "cpu:easy")
    games = [won_by(day % 2, names, day=day) for day in range(1, 5)]
    careers = leagues_of(*games)["zooloretto"].careers
    game_index = GameIndex(GamesFolder(tmp_path), tmp_path / "index")
    list(game_index.refresh())
    ada, easy = (tuple(points for _, points in careers[key].points[1:3]) for key in ("name:ada", "cpu:easy"))
    changes = rating_changes(games[2], counted(game_index.entries)[:saved_games])
    assert changes == {0: (*ada, True), 1: (*easy, False), 2: (*easy, False)}
    assert rating_changes(played(hints=1), []) == {}


def test_no_games_at_home_move_a_measured_level(leagues_of):
    league = leagues_of(*(won_by(1, ("Ada", "cpu:easy", "cpu:normal"), day=day) for day in (1, 2)))[
        "zooloretto"
    ]
    for key in ("cpu:easy", "cpu:normal"):
        assert league.careers[key].shown == (first_rating("zooloretto", key).points, False)
    assert league.careers["name:ada"].shown.provisional
