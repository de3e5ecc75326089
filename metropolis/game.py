"""Metropolis as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from engine.core.adviser import Adviser
from engine.core.facts import Event
from engine.core.game import Game, Options
from engine.core.phrases import N_, Remark
from engine.core.protocols import Bot, Seat
from metropolis import moves
from metropolis.chapters.cards import deck_at_hand
from metropolis.formats.notation import parse
from metropolis.model.assets import worths
from metropolis.model.board import MOST_PLAYERS, squares_in
from metropolis.model.pending import Debt
from metropolis.moves import Bundle, Move
from metropolis.options import SETS, Rules, read_rules
from metropolis.state import State, new_game

_FORWARD = ("roll", "decline", "auction", "pass", "pay", "bankrupt", "rescue", "mortgage", "sell", "raze")
"""The verbs that bring a game forward, best first."""


class Metropolis(Game[State, Move]):
    name = "metropolis"
    title = N_("Metropolis")
    player_counts = range(2, MOST_PLAYERS + 1)
    levels = ("random", "easy", "normal", "hard", "expert")
    dial = ("beginner", *levels[1:])
    rung_settings = (0, 0.48, 0.67, 0.83, 0.97, 2, 2.28, 2.54, 2.8)
    arena_options = MappingProxyType({"max_rounds": 200})
    rule_sets = SETS

    def rules(self, options: Options | None) -> Rules:
        return read_rules(self.spell_out(options) if isinstance(options, Mapping) else options)

    def variant(self, options: Options) -> dict[str, Any]:
        return self.rules(options).changes()

    def start(self, players: int, options: Options | None = None) -> State:
        self.check_players(players)
        return new_game(players, self.rules(options))

    def from_position(self, position: Any, players: int, options: Options | None = None) -> State:
        from metropolis.formats.position_reader import read_position

        self.check_players(players)
        return read_position(position, players, self.rules(options))

    def parse(self, text: str) -> Move:
        return parse(text)

    def scores(self, state: State) -> Sequence[int]:
        return worths(state)

    def merits(self, state: State) -> Sequence[tuple[int, ...]]:
        """Those still in rank by worth, and above the bankrupt, who rank by how long they lasted."""
        out = state.table.out
        return [
            (0, out.index(seat)) if seat in out else (1, worth) for seat, worth in enumerate(worths(state))
        ]

    def is_playing(self, state: State, seat: Seat) -> bool:
        return seat in state.table.playing

    def begins_turn(self, before: State, after: State) -> bool:
        return after.phase == "turn" and (before.phase in ("order", "deal") or before.turn != after.turn)

    def win_chances(self, state: State) -> Sequence[float]:
        from metropolis.bots.advice import win_chances

        return win_chances(state)

    def adviser(self) -> Adviser:
        from metropolis.coach.adviser import MetropolisAdviser

        return MetropolisAdviser()

    def tally(self, events: Iterable[Event], end: State) -> Sequence[Mapping[str, int]]:
        from metropolis.formats.tally import tally

        return tally(events, end)

    def chance_kind(self, state: State) -> str:
        if state.phase == "card":
            return deck_at_hand(state)
        return "deed" if state.phase == "deal" else "dice"

    def make_bot(self, level: str, seed: int, temperament: str | None = None) -> Bot:
        from metropolis.bots.levels import make_bot

        bot = make_bot(level, seed, temperament)
        bot.adviser = self.adviser
        return bot

    def floor_order(self, state: State) -> Sequence[Seat]:
        return (state.turn, *state.table.others[state.turn]) if state.phase == "turn" else ()

    def is_offer(self, move: Move) -> bool:
        return type(move) is moves.Offer

    def keeps_floor(self, move: Move) -> bool:
        return type(move) is moves.Decline

    def spoken_to(self, state: State, move: Move) -> Seat | None:
        if isinstance(move, moves.Offer):
            return move.to
        if isinstance(move, moves.Pledge | moves.Decline):
            return int(state.pending.debtor if isinstance(state.pending, Debt) else state.pending.seat)
        return None

    def talk(self, state: State, move: Move, bot: Bot) -> Remark | None:
        from metropolis.coach.talk import talk

        return talk(self.adviser(), state, move, bot)

    def lot(self, state: State) -> int | None:
        return int(state.pending.square) if state.phase == "auction" else None

    def bid_up_to(self, state: State, most: int) -> Move:
        lowest = state.legal_moves()[:2][-1]
        return lowest if isinstance(lowest, moves.Bid) and lowest.amount <= most else self.fallback(state)

    def forced_move(self, state: State) -> Move | None:
        move = super().forced_move(state)
        # A debtor who is short, or a helper, may propose something that is not among the listed moves.
        return None if state.phase in ("debt", "rescue") and type(move) is not moves.Pay else move

    def fallback(self, state: State) -> Move:
        if state.phase == "auction":
            return state.legal_moves()[0]
        listed = {move.verb: move for move in reversed(state.legal_moves())}
        return next(listed[verb] for verb in (*_FORWARD, "appeal") if verb in listed)

    def time_call(self) -> Move:
        return moves.Time()

    def unlisted_move(self, state: State, rng: Random) -> Move | None:
        if state.phase not in ("turn", "debt", "rescue"):
            return None
        seat, partner = rng.sample(state.table.playing, 2)
        if state.phase != "turn" and isinstance(state.to_act, int):
            seat = state.to_act
        if state.phase == "rescue":
            partner = state.pending.debtor
        payer = rng.choice((seat, partner, None))
        give, get = (_random_side(state, side, side == payer, rng) for side in (seat, partner))
        if not give or not get:
            return None
        return (
            moves.Pledge(seat, give, get)
            if state.phase == "rescue"
            else moves.Offer(seat, partner, give, get)
        )


def _random_side(state: State, seat: Seat, pays: bool, rng: Random) -> Bundle:
    deeds = squares_in(state.estate.owned[seat])
    return Bundle(
        rng.sample(deeds, min(len(deeds), rng.randint(0 if pays else 1, 2))),
        [deck for deck in state.estate.cards(seat) if rng.random() < 0.3],
        rng.randint(1, state.cash[seat] + 10) if pays else 0,
    )


GAME = Metropolis()
