"""Checks a person's decision before any of it is played."""

from collections.abc import Sequence

from engine.core.errors import GameError
from engine.core.game import AnyGame
from engine.core.phrases import printable
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.online.wire.refusals import Refused
from engine.polling import MAX_FLOOR_MOVES, ends_gap, moves_since_chance


def own_moves(game: AnyGame, seat: Seat, texts: Sequence[str]) -> list[Move]:
    moves = []
    for text in texts:
        try:
            moves.append(game.parse(text))
        except GameError:
            raise Refused.of("bad-move", move=printable(text)) from None
    if any(move.seat != seat for move in moves):
        raise Refused.of("not-your-seat")
    return moves


def check_decision(match: Match, seat: Seat, moves: Sequence[Move], most_offers: int) -> None:
    game, state = match.game, match.state
    for count, move in enumerate(moves, 1):
        try:
            before, state = state, state.apply(move)
        except GameError:
            raise Refused.of("bad-move", move=str(move)) from None
        order = game.floor_order(before)
        if ends_gap(game, before, move, state):
            if any(other != seat and other in order for other in match.floor_requests):
                raise Refused.of("floor-held")
        elif order or game.is_offer(move):
            made = [*moves_since_chance(match.history, seat), *moves[:count]]
            if game.is_offer(move) and sum(map(game.is_offer, made)) > most_offers:
                raise Refused.of("offer-limit", most=most_offers)
            if len(made) > MAX_FLOOR_MOVES:
                raise Refused.of("floor-limit")
