"""Walks seeded games, and gathers every claim that an adviser would make in them."""

from random import Random

from engine import CHANCE, load_bot
from engine.core.adviser import Both


def decisions(game, players, seed, options=None, mistakes=0.1, most=900):
    """Each state with a choice in it, and the move of a `normal` CPU, in a game with random mistakes."""
    rng, bot, state, history = Random(seed), load_bot(game, "normal"), game.start(players, options), []
    while state.to_act is not None and len(history) < most:
        if state.to_act == CHANCE:
            move = rng.choices(*zip(*state.chances(), strict=True))[0]
        else:
            move = bot.choose(state, state.to_act, history)
            yield state, move, rng
            if rng.random() < mistakes:
                wild = game.unlisted_move(state, rng)
                move = wild if wild and state.is_legal(wild) else rng.choice(state.legal_moves()[:8])
        history.append((state, move))
        state = state.apply(move)


def parts(remark):
    """The game's own claims within a reason."""
    if isinstance(remark, Both):
        return [remark.first, remark.second]
    return parts(remark.why) if hasattr(remark, "why") else [remark]
