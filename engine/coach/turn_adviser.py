"""The adviser for a game that brings none: it needs only the game's bots and `win_chances`."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from engine.core.adviser import Adviser, Rated
from engine.core.bots import load_bot
from engine.core.game import AnyGame
from engine.core.protocols import CHANCE, Move, Seat
from engine.polling import Poll

LEVEL = "hard"
MOST_MOVES_AHEAD = 60
MOST_CANDIDATES = 12


class TurnAdviser(Adviser):
    """Judges a move by where the turn ends, if a CPU plays the rest of it in every seat."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.bot = load_bot(game, LEVEL if LEVEL in game.levels else game.levels[-1])

    def rate(self, state: Any, seat: Seat, also: Sequence[Any] = (), *, deep: bool = True) -> list[Rated]:
        idle = [] if seat == state.to_act else [None]
        listed = state.legal_moves(seat)[:MOST_CANDIDATES]
        moves = dict.fromkeys([self.bot.choose(state, seat, ()), *idle, *listed, *also])
        rated = [Rated(move, self.outcome(state, move, foresee=deep)[seat]) for move in moves]
        return sorted(rated, key=lambda each: -each.chance)

    def _next_move(self, state: Any, history: list[tuple[Any, Any]]) -> Move | None:
        return Poll(self.game, state, history, [(state.to_act, self.bot)], False).answer()

    def ending(self, state: Any, move: Any) -> Sequence[float] | None:
        """Each seat's share of the win, if the CPU ends the game from here with no chance move."""
        history = []
        for _ in range(MOST_MOVES_AHEAD):
            history.append((state, move))
            state = state.apply(move)
            if state.to_act in (CHANCE, None):
                break
            move = self._next_move(state, history)
        return self.game.win_chances(state) if state.to_act is None else None

    def outcome(self, state: Any, move: Move | None, *, foresee: bool = False) -> Sequence[float]:
        """With `foresee` it averages over the next chance move, so that the judgement holds no luck."""
        history = []
        for _ in range(MOST_MOVES_AHEAD):
            if move is None:
                break
            history.append((state, move))
            state = state.apply(move)
            if self.game.begins_turn(history[-1][0], state) or state.to_act is None:
                break
            if state.to_act == CHANCE and foresee:
                draws, weights = zip(*state.chances(), strict=True)
                outcomes = [self.outcome(state, draw) for draw in draws]
                return [fmean(column, weights) for column in zip(*outcomes, strict=True)]
            if state.to_act == CHANCE:
                break
            move = self._next_move(state, history)
        return self.game.win_chances(state)


def adviser_for(game: AnyGame) -> Adviser:
    return game.adviser() or TurnAdviser(game)
