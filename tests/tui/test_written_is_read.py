"""Whatever Meeple writes, it reads: seeded walks over every operation, with values at and past the limits."""

import json
from contextlib import suppress
from random import Random

import pytest

from engine import CHANCE, GameError, load_game
from engine.coach.puzzles import lead_in
from engine.match import Match
from engine.online.server import agreement
from engine.online.wire.requests import Propose
from engine.record import MAX_COUNT, MAX_SECONDS, Player
from engine.record_file import open_match, record_data, record_from_data, write_record
from tests.engine.games import AWKWARD_NAMES
from tui.play.plugin import SetupChoices
from tui.play.replay.branch import branched
from tui.play.setup import last_setup, rule_sets
from tui.players import profiles

TEXTS = [
    *AWKWARD_NAMES,
    "İ" * 20,
    "x" * 100,
    "x" * 101,
    "😀" * 20,
    "\udc80",
    '"\\',
    "a\r\nb",
    "\ufeffa",
    " ",
    "",
]
SEEDS = [0, -1, 2**64, 10**99, -(10**99), 10**100]
OPTIONS = {
    "metropolis": [{}, {"rules": "quick"}, {"rules": "family"}, {"max_rounds": 10**9, "start_cash": 10_000}],
    "zooloretto": [{}, {"boxed": True}],
}
DEEP = json.loads("[" * 31 + "]" * 31)
POSITIONS = {
    "metropolis": [{"round": 10**9}, {"players": [{"cash": 10**10, "at": 38}] * 3}, {"worth": DEEP}],
    "zooloretto": [{"round": 3}, {"scores": DEEP}],
}


def begun(game, rng):
    while True:
        name = rng.choice([*TEXTS, *["Ada"] * 10])
        players = [Player(name="x").model_copy(update={"name": name}), Player(name="B"), Player(name="C")]
        with suppress(GameError):
            match = Match.new(
                game,
                players,
                rng.choice(OPTIONS[game.name]),
                seed=rng.choice(SEEDS),
                position=rng.choice([None, *POSITIONS[game.name]]),
                minutes=rng.choice([None, 1, 1440, MAX_SECONDS / 60]),
            )
            match.amend(undos=rng.choice([0, MAX_COUNT]))
            return match


def play_on(match, rng):
    for _ in range(12):
        move = match.next_move()
        if not match.over and match.state.to_act != CHANCE:
            move = move or rng.choice(match.state.legal_moves())
        if move:
            match.play(move)


def agree_to_more_time(match):
    proposal = None
    for seat in range(3):
        proposal = agreement.vote(match, proposal, seat, Propose(what="add-time", minutes=1440), None)
    agreement.settle(match, proposal, ())


def operate(match, rng):
    rng.choice(
        [
            *[lambda: play_on(match, rng)] * 5,
            lambda: match.add_time(rng.choice([60, 86_400, MAX_SECONDS])),
            lambda: agree_to_more_time(match),
            lambda: match.spend(rng.choice([0.5, 3600])),
            lambda: match.hand_over(rng.randrange(3), rng.choice(["rest", "dropped", "slow", "back"])),
            lambda: rng.random() < 0.2 and match.hand_over(rng.randrange(3), "resign"),
            lambda: rng.random() < 0.2 and match.stop_and_count(),
            match.last_round,
            lambda: match.history and match.undo(rng.randrange(len(match.history))),
            lambda: match.amend(title=rng.choice(TEXTS)),
        ]
    )()


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("name", OPTIONS)
def test_a_record_is_read_as_it_was_written(name, seed, tmp_path):
    rng = Random(seed)
    match = begun(load_game(name), rng)
    for _ in range(25):
        with suppress(GameError):
            operate(match, rng)
        assert record_from_data(json.loads(json.dumps(record_data(match.record())))) == match.record()
        assert not match.header.clock or match.header.clock.limit <= MAX_SECONDS
    at = rng.randint(0, len(match.history))
    for record in (match.record(), branched(match, at, match.players).record(), lead_in(match, at)):
        write_record(tmp_path / "game.json", record)
        assert open_match(tmp_path / "game.json").record().moves == record.moves


def test_a_clock_that_the_first_release_let_grow_too_long_opens_whole():
    data = {"format": "meeple-record", "version": 1, "game": "metropolis", "moves": []}
    match = Match(record_from_data(data | {"players": [{"name": "A"}] * 2, "clock": {"limit": 10_022_400}}))
    match.add_time(60)
    assert match.header.clock.limit == 10_022_400


@pytest.mark.parametrize("seed", range(5))
def test_profiles_rule_sets_and_set_ups_are_read_as_they_were_written(seed):
    rng, game = Random(seed), load_game("metropolis")
    for _ in range(15):
        text, options = rng.choice(TEXTS), game.spell_out(rng.choice(OPTIONS[game.name]))
        with suppress(GameError):
            made = profiles.create(text)
            assert made in profiles.load()
        assert profiles.fault() is None
        with suppress(GameError):
            rule_sets.change_sets(game, text, options)
            assert rule_sets.read_sets(game).sets[-1].options == options
        rule_sets.remember_rules(game, options)
        assert rule_sets.read_sets(game).last == options
        players = [
            Player(name=profile.name, profile=profile.id) for profile in rng.choices(profiles.load(), k=2)
        ]
        last_setup.remember(game, players, SetupChoices(options=options, minutes=rng.choice([None, 1, 1440])))
        assert last_setup.recall(game).players == players
