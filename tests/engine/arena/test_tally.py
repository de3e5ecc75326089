import pytest

from engine.arena import Standing, wilson


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilson_intervals(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=5e-5)


def test_no_games_say_nothing():
    player = Standing("normal")
    assert (player.wins, player.win_rate, player.mean_score, player.interval) == (0, 0, 0, (0, 1))
