import json
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from benchmarks import ratings
from benchmarks.ratings import Duel, fit, with_rungs
from engine import load_game
from engine.core.data import RULES_FOLDER
from engine.stats.ratings import first_rating


@pytest.mark.parametrize("name", ["metropolis", "zooloretto"])
def test_every_level_has_the_rating_that_its_matches_give_and_they_rise(name):
    game = load_game(name)
    rows = json.loads((RULES_FOLDER / name / "ratings.json").read_bytes())["matches"]
    fitted = with_rungs(fit([Duel(**row) for row in rows]), game)
    for levels in (game.levels, game.rungs):
        points = [first_rating(name, f"cpu:{level}").points for level in levels]
        assert points == [fitted[level] for level in levels] == sorted(set(points))


def test_ten_to_one_is_400_points_and_margins_grow_along_a_chain():
    fitted = fit([Duel("hard", "normal", 11000, wins=10000), Duel("top", "hard", 400, seats=4, wins=100)])
    assert fitted["hard"] == (1400, 11)
    assert fitted["top"][0] == pytest.approx(1400, abs=1) and fitted["top"][1] > 50


def test_a_level_that_no_match_joins_to_normal_is_refused():
    with pytest.raises(click.ClickException, match="joins"):
        fit([Duel("expert", "hard", 10, wins=6)])


def test_the_command_plays_the_files_matches_again(tmp_path, monkeypatch):
    monkeypatch.setattr(ratings, "RULES_FOLDER", tmp_path)
    path = tmp_path / "zooloretto" / "ratings.json"
    path.parent.mkdir()
    path.write_text(json.dumps({"matches": [Duel("normal", "random", 2)._asdict()]}))
    assert CliRunner().invoke(ratings.main, ["zooloretto", "--jobs", "1"]).exit_code == 0
    written = json.loads(path.read_bytes())
    assert [row["wins"] for row in written["matches"]] == [2] and written["ratings"]["random"] == 720


def test_a_rung_without_a_match_is_its_level_or_lies_evenly_between_its_neighbours():
    game = SimpleNamespace(dial=("x", "y", "d"), rungs="abcd", rung_settings=(0.5, 1, 1.5))
    found = with_rungs({"a": (700, 9), "y": (900, 9), "d": (1000, 9)}, game)
    assert [found[rung] for rung in game.rungs] == [700, 900, 950, 1000]
