"""What every registered game must do, for every number of players.

A game brings `tests/<game>/invariants.py`. Its `check(before, move, after, events)` asserts what that
game conserves, and its optional `OPTIONS` lists the sets of options to play with.
"""

import json
import pickle
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

import pytest

from engine import (
    CHANCE,
    BadNotation,
    BadPosition,
    BadSetup,
    Event,
    IllegalMove,
    Refusal,
    game_names,
    load_bot,
    load_game,
)
from engine.arena import simulate
from engine.match import Match
from engine.record import Player
from engine.record_file import open_match, write_record
from tests.conformance.walks import NearMisses, listed, walk
from tests.pig.install import pig_installed

SENSE = (0, 0.5, 0.9)
"""One game for each: the share of its decisions that a sensible bot makes."""

with pig_installed():
    TABLES = [(name, players) for name in game_names() for players in load_game(name).player_counts]


class Table(NamedTuple):
    game: Any
    players: int
    check: Any
    games: list[tuple[dict[str, Any], list[Any]]]

    @property
    def steps(self):
        return [step for _, steps in self.games for step in steps]

    def states(self, every=1):
        return [step.before for step in self.steps[::every]] + [steps[-1].after for _, steps in self.games]


@pytest.fixture(scope="module", params=TABLES, ids=lambda table: f"{table[0]}-{table[1]}")
def table(request):
    name, players = request.param
    with pig_installed():
        game, invariants = load_game(name), import_module(f"tests.{name}.invariants")
        choices = getattr(invariants, "OPTIONS", [{}])
        games = []
        for seed, sense in enumerate(SENSE):
            options = choices[(seed + players) % len(choices)]
            games.append((options, list(walk(game, players, options, seed, sense))))
        yield Table(game, players, invariants.check, games)


def test_every_listed_move_applies(table):
    rng = Random(0)
    for state in table.states():
        moves = listed(state, table.players)
        assert len(set(moves)) == len(moves)
        # A long list is a run of like moves, so its ends are where it would be wrong.
        for move in moves if len(moves) <= 30 else [*moves[:5], *moves[-5:], *rng.sample(moves, 10)]:
            assert state.is_legal(move), move
            state.apply(move)


def test_no_unlisted_move_applies(table):
    rng, states = Random(0), table.states(every=3)
    lists = [listed(state, table.players) for state in states]
    misses = NearMisses(table.game, table.players, {move for moves in lists for move in moves})
    refused = 0
    for state, legal in zip(states, lists, strict=True):
        for move in set(misses.around(state, legal, rng)).difference(legal):
            assert not state.is_legal(move), (str(move), state.position())
            with pytest.raises(IllegalMove) as refusal:
                (state.step if refused % 2 else state.apply)(move)
            reason = refusal.value.reason
            assert isinstance(reason, Refusal) and reason.rule and str(reason)
            refused += 1
    assert refused > len(states)


def test_an_open_ended_move_applies_exactly_when_it_is_legal(table):
    rng = Random(0)
    for state in table.states():
        for move in filter(None, (table.game.unlisted_move(state, rng), table.game.time_call())):
            assert table.game.parse(str(move)) == move
            if state.is_legal(move):
                table.check(state, move, *state.step(move))
            else:
                with pytest.raises(IllegalMove):
                    state.apply(move)


def test_notation_round_trips_in_any_case_and_spacing(table):
    moves = {move for state in table.states(every=3) for move in listed(state, table.players)}
    for move in moves.union(step.move for step in table.steps):
        text = str(move)
        assert text.split()[:2] == [str(move.seat), move.verb]
        assert table.game.parse(text) == move
        assert table.game.parse(f" {text.upper().replace(' ', '  ')} ") == move
    assert len(set(map(str, moves))) == len(moves)


def test_positions_are_json_and_round_trip_between_turns(table):
    read = 0
    for options, steps in table.games:
        for state, _, _ in steps[::2]:
            position = state.position()
            assert json.loads(json.dumps(position)) == position
            if state.phase == "turn":
                again = table.game.from_position(position, table.players, options)
                assert again.position() == position
                assert listed(again, table.players) == listed(state, table.players)
                read += 1
    assert read


def test_step_agrees_with_apply_and_keeps_the_invariants(table):
    for before, move, after in table.steps:
        stepped, events = before.step(move)
        assert stepped == after and hash(stepped) == hash(after)
        assert all(isinstance(event, Event) for event in events)
        table.check(before, move, after, events)


def test_old_states_never_change(table):
    options, steps = table.games[1]
    state, kept = table.game.start(table.players, options), []
    for _, move, _ in steps:
        kept.append((state, pickle.dumps(state), json.dumps(state.position())))
        state.position().clear()
        state = state.step(move)[0]
    for state, pickled, position in kept:
        assert pickle.loads(pickled) == state
        assert json.dumps(state.position()) == position
    with pytest.raises(AttributeError):
        state.phase = "over"


def test_no_state_is_stuck(table):
    game = table.game
    for state in table.states():
        moves, chances = state.legal_moves(), state.chances()
        assert bool(state.winners) == (state.to_act is None)
        assert len(game.scores(state)) == len(game.merits(state)) == table.players
        if state.to_act is None:
            assert not listed(state, table.players) and not moves
        elif state.to_act == CHANCE:
            assert chances and not moves
            assert all(move.seat == CHANCE and type(weight) is int and weight > 0 for move, weight in chances)
        else:
            assert moves and not chances
            assert game.is_playing(state, state.to_act)
            assert moves[0].seat == moves[-1].seat == state.to_act
            assert state.is_legal(game.fallback(state))
    assert any(steps[-1].after.to_act is None for _, steps in table.games)


def test_the_winners_have_the_best_merits(table):
    for state in table.states(every=10**6):
        if state.winners:
            merits = table.game.merits(state)
            assert list(state.winners) == [seat for seat, merit in enumerate(merits) if merit == max(merits)]


def test_a_record_replays_to_the_same_state(table, tmp_path):
    options, steps = table.games[0]
    match = Match.new(table.game, [Player(name=f"P{seat}") for seat in range(table.players)], options)
    for step in steps:
        match.play(step.move)
    write_record(tmp_path / "game.json", match.record())
    assert open_match(tmp_path / "game.json").state == steps[-1].after


def test_bots_choose_legal_moves_from_their_seed_alone(table):
    states = [state for state in table.states(every=37) if state.to_act not in (CHANCE, None)]
    for level in table.game.levels:
        bot = load_bot(table.game, level, seed=3)
        for state in states[1:2] if level == "expert" else states:
            move = bot.choose(state, state.to_act, ())
            assert move.seat == state.to_act and state.is_legal(move)
            assert load_bot(table.game, level, seed=3).choose(state, state.to_act, ()) == move


def test_the_game_runs_in_the_arena(table):
    level = "normal" if "normal" in table.game.levels else "random"
    tally = simulate(table.game, [level, *["random"] * (table.players - 1)], 2, jobs=1)
    assert tally.endings == {"rules": 2}
    assert sum(player.exact_wins for player in tally.players) == 2


def test_bad_input_is_refused_with_a_game_error(table):
    game, players = table.game, table.players
    for text in ("", "0", "0 fly", "x roll", "* ", "0 " + "9" * 10_000):
        with pytest.raises(BadNotation):
            game.parse(text)
    for position in (None, [], {"turn": players}, {"turn": "0"}, {"nonsense": 1}):
        with pytest.raises(BadPosition):
            game.from_position(position, players)
    for count, options in ((game.player_counts[-1] + 1, {}), (0, {}), (players, {"nonsense": 1})):
        with pytest.raises(BadSetup):
            game.start(count, options)
