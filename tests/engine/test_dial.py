"""The dial of strength, and the rungs on it."""

import pytest

from engine import load_bot, load_game
from engine.arena import simulate
from engine.core.bots import dialled_bot
from engine.core.errors import BadSetup
from engine.match import Match
from engine.record import Player

OPTIONS = {"metropolis": {"rules": "quick"}, "zooloretto": None}


@pytest.fixture(params=OPTIONS)
def game(request):
    return load_game(request.param)


def played(game, *levels):
    players = [Player(name=level, kind=f"cpu:{level}") for level in levels]
    match = Match.new(game, players, OPTIONS[game.name], seed=3)
    match.run()
    assert match.result.reason == "rules"
    return match


def test_the_rungs_rise_to_the_expert(game):
    settings = [*game.rung_settings, len(game.dial) - 1]
    assert settings == sorted(set(settings)) and game.rungs[-1] == "expert"
    assert all(load_bot(game, rung.upper()) for rung in game.rungs)


@pytest.mark.parametrize("name", ["rung0", "rung99", "rung", "beginner"])
def test_a_rung_that_is_not_there_is_refused_with_those_that_are(game, name):
    with pytest.raises(BadSetup, match=r"expert, rung1, rung2"):
        load_bot(game, name)


def test_a_record_resumes_as_it_would_have_gone_on(game):
    whole = played(game, "rung2", "rung7").record()
    resumed = Match(whole.model_copy(update={"moves": whole.moves[: len(whole.moves) // 2], "result": None}))
    resumed.run()
    assert resumed.record().moves == whole.moves


def test_a_setting_plays_its_share_of_turns_as_each_neighbour(game):
    start, bot = game.start(2), dialled_bot(game, 1.25, seed=1)
    turns = [bot.playing(start._replace(round=number)) for number in range(1000)]
    assert 200 < turns.count(bot.stronger) < 300
    assert [bot.weaker.style, bot.stronger.style] == [
        load_bot(game, name).style for name in ("easy", "normal")
    ]


def test_the_lowest_rung_beats_random_play_and_loses_to_a_higher_one(game):
    def share(*entrants):
        return simulate(game, entrants, 30, options=OPTIONS[game.name], seed=1, jobs=1).players[0].win_rate

    assert share("rung1", "random") > 0.7 and share("rung1", "rung5") < 0.35
