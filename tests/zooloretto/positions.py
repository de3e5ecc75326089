"""Short ways to set up a Zooloretto table and play on it."""

from functools import partial
from random import Random

import pytest

from engine import CHANCE, IllegalMove
from engine.core.chance import pick, seeded_number
from tests import playing
from zooloretto import GAME, STALLS

LAST_ROUND = {"coin": 7, "flamingo": 6}
"""A bag that is already into the end pile."""


def zoo(*enclosures, barn="", coins=2, done=False):
    """Each enclosure is the names of its animals and stalls, as in "panda panda:m kiosk"."""
    parts = [text.split() for text in (*enclosures, "", "", "")[: max(3, len(enclosures))]]
    return {
        "coins": coins,
        "done": done,
        "barn": barn.split(),
        "enclosures": [
            {"animals": [t for t in part if t not in STALLS], "stalls": [t for t in part if t in STALLS]}
            for part in parts
        ],
    }


def position(*zoos, players=2, trucks=None, boxed=False, **keys):
    """Each truck is the names of its tiles, or None once taken."""
    keys["zoos"] = [*zoos, *[{}] * (players - len(zoos))]
    if trucks:
        keys["trucks"] = [None if text is None else text.split() for text in trucks]
    return GAME.from_position(keys, len(keys["zoos"]), {"boxed": boxed})


play = partial(playing.play, GAME)
events_of = partial(playing.events_of, GAME)


def refusal(state, text):
    with pytest.raises(IllegalMove) as error:
        state.apply(GAME.parse(text))
    assert state.why_not(GAME.parse(text)) == error.value.reason
    return error.value.reason


def rich_random_game(players, boxed, seed):
    """(state, move) pairs. Players are rich and pick a verb first, so that rare moves come up."""
    rng, state = Random(seed), position(*[zoo(coins=25)] * players, boxed=boxed)
    while state.to_act is not None:
        if state.to_act == CHANCE:
            move = pick(state.chances(), rng.getrandbits(32))
        else:
            legal = state.legal_moves()
            verbs = sorted({move.verb for move in legal})
            verb = "draw" if "draw" in verbs and rng.random() < 0.6 else rng.choice(verbs)
            move = rng.choice([move for move in legal if move.verb == verb])
        yield state, move
        state = state.apply(move)


def played_out(bots, seed, state=None, remembering=True):
    """The history and the last state of a game between bots."""
    state, history, drawn = state or GAME.start(len(bots)), [], 0
    while state.to_act is not None:
        assert len(history) < GAME.move_cap
        if state.to_act == CHANCE:
            move, drawn = pick(state.chances(), seeded_number(seed, drawn)), drawn + 1
        else:
            move = bots[state.to_act].choose(state, state.to_act, history if remembering else ())
        history.append((state, move))
        state = state.apply(move)
    return history, state
