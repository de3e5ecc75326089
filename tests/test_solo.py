"""One learner against CPUs, and its policy as a bot."""

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from engine import BadSetup, GameError
from engine.arena import Entrant, simulate
from engine.match import Match
from metropolis import learning as metropolis
from zooloretto import learning as zooloretto

SHORT = {"max_rounds": 12}
TABLES = pytest.mark.parametrize(
    ("learning", "options", "keys"),
    [(zooloretto, {"boxed": True}, {}), (metropolis, SHORT, {}), (metropolis, SHORT, {"trader": "normal"})],
    ids=["zooloretto", "metropolis", "trader"],
)


def random_policy(seed, seen):
    rng = np.random.default_rng(seed)

    def policy(observation, mask):
        seen.append((observation.tolist(), mask.tolist()))
        return rng.choice(np.flatnonzero(mask))

    return policy


def play(table, seed):
    """What the policy saw, and its rewards."""
    seen, rewards, over = [], [], False
    policy, (observation, _) = random_policy(seed, seen), table.reset(seed=seed)
    while not over:
        assert observation in table.observation_space
        observation, reward, over, truncated, _ = table.step(policy(observation, table.action_masks()))
        assert not truncated
        rewards.append(reward)
    return seen, rewards


def share(table):
    winners = table.match.result.winners
    return (table.seat in winners) / len(winners)


@TABLES
@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
def test_it_passes_gymnasiums_checks(learning, options, keys):
    check_env(learning.solo_env(["easy", "random"], options, render_mode="ansi", **keys))


@TABLES
def test_the_learner_only_gets_real_choices_and_its_share_of_the_win(learning, options, keys):
    table, seats = learning.solo_env(["random"], options, **keys), set()
    for seed in range(6):
        seen, rewards = play(table, seed)
        assert min(sum(mask) for _, mask in seen) > 1
        assert rewards == [0] * (len(rewards) - 1) + [share(table)]
        assert Match(table.match.record()).result == table.match.result
        seats.add(table.seat)
    assert seats == {0, 1}


@TABLES
def test_a_bot_sees_and_does_what_the_learner_did(learning, options, keys):
    table = learning.solo_env(["easy", "normal"], options, **keys)
    seen, again = play(table, 3)[0], []
    bot = learning.as_bot(random_policy(3, again), 3, options, **keys)
    history = table.match.history
    for index, (state, move) in enumerate(history):
        if move.seat == table.seat:
            assert bot.choose(state, table.seat, history[:index]) == move
    assert again == seen


@TABLES
def test_a_policy_plays_in_the_arena(learning, options, keys):
    entrant = Entrant("mine", lambda _, seed: learning.as_bot(random_policy(seed, []), 2, options, **keys))
    tally = simulate(learning.GAME.name, [entrant, "easy"], 2, options=options, jobs=1)
    assert tally.endings["rules"] == 2


@TABLES
def test_rewards_by_win_chances_add_up_to_the_result_less_the_first_chance(learning, options, keys):
    table = learning.solo_env(["easy"], options, reward="win_chances", **keys)
    table.reset(seed=2)
    first = table.game.win_chances(table.match.state)[table.seat]
    _, rewards = play(table, 2)
    assert sum(rewards) == pytest.approx(share(table) - first)
    assert np.count_nonzero(rewards) > 5


def test_a_trader_makes_and_answers_every_offer():
    table = metropolis.solo_env("normal,normal,normal", {"max_rounds": 40}, trader="normal")
    asked, made = set(), set()
    for seed in range(3):
        for _, mask in play(table, seed)[0]:
            asked |= {table.actions[number][0] for number in np.flatnonzero(mask)}
        made |= {move.verb for _, move in table.match.history if move.seat == table.seat}
    assert "buy" in asked and not [verb for verb in asked if verb.endswith(("deed", "deeds", "-pardon"))]
    assert not asked & {"accept", "decline"}
    assert "offer" in made and made & {"accept", "decline"}


def test_an_action_outside_the_mask_forfeits():
    table = zooloretto.solo_env(["easy"])
    table.reset(seed=1)
    _, reward, terminated, _, info = table.step(table.actions.index(("discard", "kiosk")))
    assert (reward, terminated, info["result"]["forfeited"]) == (0, True, table.seat)
    assert "not in the action mask" in info["result"]["fault"]
    with pytest.raises(GameError, match="over"):
        table.step(0)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"opponents": []}, "not 1"),
        ({"opponents": ["eazy"]}, "no level called"),
        ({"trader": "eazy"}, "no level called"),
        ({"reward": "score"}, "win, win_chances"),
    ],
)
def test_a_bad_setup_is_refused_at_once(keys, said):
    with pytest.raises(BadSetup, match=said):
        metropolis.solo_env(**keys)


@pytest.mark.parametrize(
    ("players", "options", "said"),
    [(3, None, "for 2 players, not 3"), (2, {"boxed": True}, "other options"), (2, None, "action mask")],
)
def test_a_bot_says_why_it_cannot_play(players, options, said):
    state = zooloretto.GAME.from_position({"trucks": [["kiosk"], [], []]}, players, options)
    with pytest.raises(GameError, match=said):
        zooloretto.as_bot(lambda observation, mask: -1).choose(state, state.to_act)
