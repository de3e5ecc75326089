"""The match alone says what comes next, so all its callers make one record of the same decisions."""

from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest

from engine import load_game
from engine.core.protocols import CHANCE
from engine.match import Match
from engine.online.server import seating
from engine.record import Player
from tests.engine.online.rig import rig, until
from tui.play.local import LocalSession

__all__ = ["rig"]

SEED = 3


def new_match(game, kinds, options=None, position=None):
    players = [Player(name=f"P{seat}", kind=kind) for seat, kind in enumerate(kinds)]
    return Match.new(load_game(game), players, options, seed=SEED, position=position)


def by_itself(match, decisions):
    for decision in decisions:
        match.run()
        match.play(match.game.parse(decision))
    match.run()
    return match.record()


async def at_home(match, decisions):
    session = LocalSession(match, None)
    session.display = SimpleNamespace(halted=False)

    async def go_on():
        while await session.advance():
            pass
        session.catch_up()

    for decision in decisions:
        await go_on()
        session.submit([match.game.parse(decision)])
    await go_on()
    return match.record()


async def online(rig, match, decisions):
    rig.monkeypatch.setattr(seating, "new_match", lambda setup, players: match)
    cpus = [player.level for player in match.players if player.level]
    people = await rig.start(match.game.name, len(match.people), cpus)
    for decision in decisions:
        await people[int(decision[0])].play_when_asked(decision)
    await people[0].sync()
    await until(lambda: people[0].asked is not None or people[0].game.finished)
    return people[0].match.record()


@pytest.mark.parametrize(("game", "options"), [("metropolis", {"max_rounds": 4}), ("zooloretto", None)])
async def test_the_same_decisions_give_the_same_record_in_all_four(rig, game, options):
    environment, luck = import_module(f"{game}.learning").env(players=3, options=options), Random(1)
    environment.reset(seed=SEED)
    learned = environment.unwrapped.match
    while not learned.over:
        environment.step(luck.choice([*environment.unwrapped.menu]))
    decisions = [str(move) for _, move in learned.history if move.seat != CHANCE]
    rules = learned.game
    # The server passes for a player who cannot bid.
    asked = [
        str(move)
        for state, move in learned.history
        if move.seat != CHANCE and not (rules.lot(state) is not None and rules.forced_move(state))
    ]
    first, second, third = (new_match(game, ["human"] * 3, options) for _ in range(3))
    records = [
        by_itself(first, decisions),
        await at_home(second, decisions),
        await online(rig, third, asked),
    ]
    assert [(each.moves, each.result) for each in records] == [(learned.record().moves, learned.result)] * 3


async def test_a_cpu_counters_a_person_who_took_the_floor_wherever_they_play(rig):
    deeds = {str(square): {"owner": int(square in (19, 21, 23))} for square in (16, 18, 24, 19, 21, 23)}
    position = {"turn": 1, "deeds": deeds}
    matches = [new_match("metropolis", ["human", "cpu:normal"], position=position) for _ in range(3)]
    for match in matches:
        match.ask_floor(0)
    decisions = ["0 offer 1 give cash:150 get 19"]
    records = [
        by_itself(matches[0], decisions),
        await at_home(matches[1], decisions),
        await online(rig, matches[2], decisions),
    ]
    assert records[0].moves[1] == "1 decline" and records[0].moves[2].startswith("1 offer 0")
    assert records[0].moves == records[1].moves == records[2].moves
