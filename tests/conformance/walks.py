"""Seeded games that wander more widely than any one bot, and near misses of their moves."""

from collections import defaultdict
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from engine import CHANCE, BadNotation, load_bot
from engine.core.chance import pick

MOST_MOVES = 1200


class Step(NamedTuple):
    before: Any
    move: Any
    after: Any


def listed(state, players):
    """Every seat's legal moves, and the chance outcomes."""
    moves = [move for seat in range(players) for move in state.legal_moves(seat=seat)]
    return moves + [move for move, _ in state.chances()]


def walk(game, players, options, seed, sense):
    """Yields steps to the end of a game or `MOST_MOVES`.

    A bot makes the share `sense` of the decisions, because pure chance seldom builds a position up.
    """
    rng = Random(f"{game.name}/{players}/{seed}")
    bot = load_bot(game, "normal" if sense and "normal" in game.levels else "random", seed)
    state = game.start(players, options)
    for count in range(MOST_MOVES):
        if state.to_act is None:
            return
        call = game.time_call()
        if call and count > MOST_MOVES - 100 and state.is_legal(call):
            move = call
        else:
            move = _next_move(game, state, players, rng, bot if rng.random() < sense else None)
        after = state.apply(move)
        yield Step(state, move, after)
        state = after


def _next_move(game, state, players, rng, bot):
    if state.to_act == CHANCE:
        return pick(state.chances(), rng.getrandbits(64))
    if bot:
        return bot.choose(state, state.to_act, ())
    if rng.random() < 0.3:
        for _ in range(5):
            if (move := game.unlisted_move(state, rng)) and state.is_legal(move):
                return move
    moves = state.legal_moves(seat=rng.randrange(players)) if rng.random() < 0.3 else ()
    return rng.choice(moves or state.legal_moves())


class NearMisses:
    """Makes moves by changing the words of listed ones for others seen in the same place."""

    def __init__(self, game, players, moves):
        self.game = game
        self.texts = sorted({str(move) for move in moves})
        self.seats = [*map(str, range(players + 1)), CHANCE]
        by_verb, words = defaultdict(list), defaultdict(set)
        for text in self.texts:
            _, verb, *arguments = text.split()
            by_verb[verb].append(text)
            for place, word in enumerate(arguments, 2):
                words[verb, place].add(word)
                if word.isdigit():
                    words[verb, place].add(str(int(word) + 1))
        self.by_verb = list(by_verb.values())
        self.words = {key: sorted(found) for key, found in words.items()}

    def around(self, state, legal, rng):
        seat = str(state.to_act or 0)
        texts = [[seat, *rng.choice(texts).split()[1:]] for texts in self.by_verb]
        texts += [rng.choice(self.texts).split() for _ in range(3)]
        for move in rng.sample(legal, min(len(legal), 6)):
            words = str(move).split()
            texts.append([rng.choice(self.seats), *words[1:]])
            for place in range(2, len(words)):
                other = rng.choice(self.words[words[1], place])
                texts.append([*words[:place], other, *words[place + 1 :]])
        for words in texts:
            with suppress(BadNotation):
                yield self.game.parse(" ".join(words))
