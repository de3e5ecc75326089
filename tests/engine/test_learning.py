import re
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, render_test, seed_test

from engine import BadSetup, GameError
from engine.match import Match
from engine.polling import MAX_FLOOR_MOVES, MAX_OFFERS
from engine.record import Player
from metropolis import View
from metropolis.model.board import DEEDS
from metropolis.moves import Bundle, Offer, Pledge

# PettingZoo advises against dictionary observations, which are its own way to carry an action mask.
pytestmark = pytest.mark.filterwarnings("ignore:Observation.*(NumPy array|gymnasium.spaces)")

TABLES = [
    ("metropolis", 2, {"max_rounds": 8}),
    ("metropolis", 6, {"max_rounds": 3}),
    ("zooloretto", 2, {"boxed": True}),
    ("zooloretto", 5, {}),
]


def make(name, *args, **named):
    return import_module(f"{name}.learning").env(*args, **named)


def play_out(env, rng, each_turn=lambda env: None):
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
        else:
            each_turn(env.unwrapped)
            env.step(rng.choice(observation["action_mask"].nonzero()[0]))
    return rewards


def set_position(env, position, *moves):
    env.reset(seed=1)
    raw = env.unwrapped
    raw.match = Match.new(raw.game, raw.match.players, raw.options, seed=1, position=position)
    for text in moves:
        raw.match.play(raw.game.parse(text))
    raw._advance()
    return raw


def named_menu(raw):
    return {raw.actions[number]: str(move) for number, move in raw.menu.items()}


def take(raw, *action):
    raw.step(raw.actions.index(action))


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_pettingzoo_accepts_the_api(name, players, options):
    api_test(make(name, players, options), num_cycles=150)


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_pettingzoo_accepts_the_seeding(name, players, options):
    seed_test(lambda: make(name, players, options), num_cycles=60)


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_the_mask_holds_every_listed_move_but_bids_and_the_winners_share_the_reward(name, players, options):
    def check(raw):
        state = raw.match.state
        assert all(map(state.is_legal, raw.menu.values()))
        assert {move for move in state.legal_moves() if move.verb != "bid"} <= set(raw.menu.values())

    env = make(name, players, options)
    env.reset(seed=5)
    rewards = play_out(env, Random(5), check)
    winners = env.unwrapped.match.state.winners
    assert rewards == {f"player_{seat}": (seat in winners) / len(winners) for seat in range(players)}
    assert len(set(env.unwrapped.actions)) == len(env.unwrapped.actions)


def test_a_seed_fixes_later_games_too_and_they_differ():
    def games(seed):
        env = make("zooloretto", 2, move_cap=30)
        for seeded in (seed, None):
            env.reset(seed=seeded)
            play_out(env, Random(0))
            yield env.unwrapped.match.record().moves

    first, second = games(1)
    assert [first, second] == list(games(1))
    assert first != second and first != next(games(2))


def test_the_move_cap_truncates():
    env = make("zooloretto", 3, move_cap=1)
    env.reset(seed=0)
    take(env.unwrapped, "draw")
    assert all(env.truncations.values()) and not any(env.terminations.values())
    assert sum(env.rewards.values()) == pytest.approx(1)


@pytest.mark.parametrize("action", [1, -1, 10**6, None])
def test_a_masked_action_is_refused_and_changes_nothing(action):
    env = make("zooloretto", 3, render_mode="ansi")
    env.reset(seed=0)
    before = env.render()
    with pytest.raises(GameError, match="not in the action mask"):
        env.step(action)
    assert env.render() == before and "phase: turn" in before


@pytest.mark.parametrize("name", ["metropolis", "zooloretto"])
@pytest.mark.parametrize("setup", [{"players": 9}, {"options": {"x": 1}}, {"render_mode": "rgb_array"}])
def test_a_bad_table_is_refused(name, setup):
    with pytest.raises(BadSetup):
        make(name, **setup)


def test_each_agent_sees_itself_first():
    raw = set_position(make("metropolis", 3), {"players": [{"cash": 100}, {"cash": 200}, {"cash": 300}]})
    seen = raw.observe("player_1")
    cash = [seen["observation"][raw.layout[f"player_{place}"]][1] for place in range(3)]
    assert cash == pytest.approx([0.2, 0.3, 0.1])
    assert not seen["action_mask"].any()

    raw = set_position(make("zooloretto", 3), {"turn": 2, "zoos": [{"barn": ["camel"]}, {}, {"coins": 7}]})
    assert raw.observe("player_2")["observation"][raw.layout["zoo_0"]][0] == 7
    assert named_menu(raw)["buy", 1, "camel", "e0"] == "2 buy 0 camel e0"


def test_the_menu_of_bids():
    position = {"players": [{"cash": 255}, {"cash": 125}]}
    raw = set_position(make("metropolis", 2), position, "0 roll", "* dice 2 4", "0 auction", "0 bid 30")
    assert named_menu(raw) == {
        ("pass",): "1 pass",
        ("raise", 10): "1 bid 40",
        ("raise", 20): "1 bid 50",
        ("raise", 50): "1 bid 80",
        ("bid-price",): "1 bid 100",
        ("bid-reach",): "1 bid 120",
    }


def test_the_menu_of_trades_and_its_bound():
    raw = set_position(make("metropolis", 3), {"deeds": {"1": {"owner": 0}, "39": {"owner": 2}}})
    menu = named_menu(raw)
    assert menu["buy-deed", 39, 1.5] == "0 offer 2 give cash:600 get 39"
    assert menu["sell-deed", 1, 1, 2] == "0 offer 1 give 1 get cash:120"
    assert menu["swap-deeds", 1, 39] == "0 offer 2 give 1 get 39"
    assert ("buy-deed", 39, 0.25) not in menu
    for _ in range(MAX_OFFERS):
        take(raw, "swap-deeds", 1, 39)
        take(raw, "decline")
    assert set(named_menu(raw)) == {("roll",), ("mortgage", 1)}


def test_a_learner_that_dawdles_must_roll():
    raw = set_position(make("metropolis", 2), {"deeds": {"1": {"owner": 0}}})
    for _ in range(MAX_FLOOR_MOVES // 2):
        take(raw, "mortgage", 1)
        take(raw, "unmortgage", 1)
    assert set(named_menu(raw)) == {("roll",)}


def test_a_rescue_can_be_pledged_and_taken():
    position = {"players": [{"cash": 0}, {}, {}], "deeds": {"1": {"owner": 0}}}
    raw = set_position(make("metropolis", 3), position, "0 roll", "* dice 1 3", "0 appeal")
    assert named_menu(raw)["buy-deed", 1, 3] == "1 pledge give cash:180 get 1"
    position["players"][0]["cash"] = 20
    raw = set_position(make("metropolis", 3), position, "0 roll", "* dice 1 3", "0 appeal", "1 pass")
    take(raw, "buy-deed", 1, 3)
    take(raw, "rescue", 2)
    assert named_menu(raw) == {("pay",): "0 pay"}


@pytest.mark.parametrize("name", ["metropolis", "zooloretto"])
def test_pettingzoo_accepts_the_rendering_and_a_human_sees_each_step(name, capsys):
    render_test(partial(make, name))
    env = make(name, render_mode="human")
    env.reset(seed=1)
    capsys.readouterr()
    env.step(min(env.unwrapped.menu))
    assert capsys.readouterr().out.count("phase: ") == 1


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_the_state_is_every_observation(name, players, options):
    def check(raw):
        state = raw.state()
        assert raw.state_space.contains(state)
        for agent, part in zip(raw.agents, state.reshape(players, -1), strict=True):
            assert (part == raw.observe(agent)["observation"]).all()

    env = make(name, players, options, move_cap=60)
    env.reset(seed=2)
    play_out(env, Random(2), check)


@pytest.mark.parametrize("call", ["last", "state", "agent_iter"])
def test_a_call_before_reset_says_so(call):
    with pytest.raises((AssertionError, AttributeError), match="reset"):
        getattr(make("zooloretto"), call)()


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_equal_observations_have_equal_masks(name, players, options):
    masks = {}

    def check(raw):
        seen = raw.observe(raw.agent_selection)
        mask = seen["action_mask"].tobytes()
        assert masks.setdefault(seen["observation"].tobytes(), mask) == mask

    env = make(name, players, options)
    for seed in range(3):
        env.reset(seed=seed)
        play_out(env, Random(seed), check)


def test_the_offers_and_moves_made_are_observed_last():
    raw = set_position(make("metropolis", 2), {"deeds": {"1": {"owner": 0}, "39": {"owner": 1}}})
    before = raw.observe("player_0")["observation"]
    for action in [("swap-deeds", 1, 39), ("decline",)]:
        take(raw, *action)
    after = raw.observe("player_0")["observation"]
    assert (before[:-2] == after[:-2]).all()
    assert after[raw.layout["made"]] == pytest.approx([1, 0.01])


@pytest.mark.parametrize(
    ("name", "options"), [("metropolis", {"parking_pot": True, "first_lap": True}), ("zooloretto", {})]
)
def test_the_docs_name_every_block(name, options):
    docs = (Path(__file__).parents[2] / "docs/learning.md").read_text(encoding="utf-8")
    for block in make(name, 2, options).unwrapped.layout:
        assert "`{}`".format(re.sub(r"_e\d", "_e0", re.sub(r"_\d", "_N", block))) in docs


def trades_by_the_rules(state, seat):
    """Every trade that the docs describe, whoever holds what, as far as `is_legal` allows."""
    view, players = View(state), len(state.cash)
    for away in range(1, players):
        partner, sides = (seat + away) % players, {}
        for square, deed in DEEDS.items():
            for factor in (0.25, 0.75, 1, 1.5, 2, 3):
                price = Bundle(cash=int(deed.price * factor))
                sides["buy-deed", square, factor] = price, Bundle([square])
                sides["sell-deed", square, away, factor] = Bundle([square]), price
            for got in view.player(partner).deeds:
                sides["swap-deeds", square, got] = Bundle([square]), Bundle([got])
        for deck in ("chance", "chest"):
            sides["buy-pardon", deck] = Bundle(cash=40), Bundle(cards=[deck])
            sides["sell-pardon", deck, away] = Bundle(cards=[deck]), Bundle(cash=40)
        pledges = view.phase == "rescue" and partner == view.debt.debtor
        for action, terms in sides.items():
            if state.is_legal(move := Pledge(seat, *terms) if pledges else Offer(seat, partner, *terms)):
                yield action, move


@pytest.mark.parametrize(("players", "options"), [(3, {}), (4, {"price_floors": False}), (6, {"deal": 3})])
def test_the_table_of_trades_is_what_the_rules_allow(players, options):
    raw, rng, met = make("metropolis", players, options).unwrapped, Random(1), set()
    for seed, level in enumerate(["normal", "easy", "random", "normal"]):
        bots = [Player(name=f"CPU {seat}", kind=f"cpu:{level}") for seat in range(players)]
        match = Match.new(raw.game, bots, raw.options, seed=seed)
        match.run()
        for phase in ("turn", "debt", "rescue"):
            states = [state for state, _ in match.history if state.phase == phase]
            for state in rng.sample(states, min(len(states), 8)):
                menu = raw.encoding.choices(state, state.to_act, ())
                assert raw.encoding.mask(menu).nonzero()[0].tolist() == sorted(menu)
                trades = {
                    raw.actions[n]: move for n, move in menu.items() if isinstance(move, Offer | Pledge)
                }
                assert trades == dict(trades_by_the_rules(state, state.to_act))
                met |= {phase, *(action[0] for action in trades)} if trades else set()
    assert met == {
        "turn",
        "debt",
        "rescue",
        "buy-deed",
        "sell-deed",
        "swap-deeds",
        "buy-pardon",
        "sell-pardon",
    }
