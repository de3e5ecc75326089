"""Sets positions and plays notation, so that tests read like the rule book."""

from functools import partial
from random import Random

from engine import CHANCE, load_bot
from metropolis import COLOURS, GAME
from tests import playing


def owned(owner, houses=0, mortgaged=False):
    return {"owner": owner, "houses": houses, "mortgaged": mortgaged}


def colour(name, owner, houses=0, mortgaged=False):
    return {lot: owned(owner, houses, mortgaged) for lot in COLOURS[name]}


def position(deeds=None, players=None, options=None, cash=(), at=(), jail=(), cards=(), **keys):
    """`cash`, `at`, `jail` and `cards` are by seat, from seat 0. The table is as large as the longest."""
    columns = {"cash": cash, "at": at, "jail": jail, "cards": cards}
    players = players or max(2, *map(len, columns.values()))
    entries = [
        {key: column[seat] for key, column in columns.items() if seat < len(column)}
        for seat in range(players)
    ]
    deeds = {str(square): deed for square, deed in (deeds or {}).items()}
    return GAME.from_position({"players": entries, "deeds": deeds, **keys}, players, options)


play = partial(playing.play, GAME)
events_of = partial(playing.events_of, GAME)


def why_not(state, text):
    return state.why_not(GAME.parse(text))


def listed(state, seat=None):
    return {str(move) for move in state.legal_moves(seat)}


def in_debt(deeds, cash, houses=1, **keys):
    """Seat 0 has landed on seat 1's Summit Tower, and owes 200 for one house or 600 for two."""
    state = position(deeds | colour("navy", 1, houses), cash=cash, at=[35], **keys)
    return play(state, "0 roll", "* dice 1 3")


def wander(players, seed, moves=900, options=None):
    """Yields (state, move) pairs of a game that mixes sensible moves with random moves and trades."""
    rng, bot = Random(seed), load_bot(GAME, "hard", seed)
    state = GAME.start(players, options)
    for _ in range(moves):
        if state.to_act is None:
            return
        if state.to_act == CHANCE:
            move = rng.choice(state.chances())[0]
        elif rng.random() < (0.8 if state.phase in ("turn", "buy", "auction", "offer") else 0.3):
            move = bot.choose(state, state.to_act, ())
        elif not ((move := GAME.unlisted_move(state, rng)) and state.is_legal(move)):
            move = rng.choice(state.legal_moves())
        yield state, move
        state = state.apply(move)
