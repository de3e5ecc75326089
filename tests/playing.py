"""Plays notation on a state of any game."""


def play(game, state, *texts):
    for text in texts:
        state = state.apply(game.parse(text))
    return state


def events_of(game, state, *texts):
    """What the last of the moves makes happen."""
    return list(play(game, state, *texts[:-1]).step(game.parse(texts[-1]))[1])
