"""Asks the bots for the next move, within bounds that keep play going."""

from collections.abc import Sequence
from traceback import format_exception
from typing import Any, NamedTuple

from engine.core.errors import BadWeights, GameError, IllegalMove
from engine.core.game import AnyGame
from engine.core.phrases import N_
from engine.core.protocols import CHANCE, Bot, History, MakesOffers, Move, Seat, SeesClock

MAX_OFFERS = 4
"""Offers by one bot between two chance moves."""
MAX_FLOOR_MOVES = 200
"""Moves by one bot in one gap between turns."""


class BotFault(GameError):
    """A bot raised an exception, which is then the `__cause__`, or chose no legal move in time."""

    trace = ""
    """If it raised, the traceback without the engine's frames that lead to the bot."""

    @property
    def seat(self) -> Seat:
        return int(self.values["seat"])


class ProcessFault(BotFault):
    """A fault that was found in a bot's own process, and is worded already."""


def raised_by_bot(seat: Seat, error: BaseException, kind: type[BotFault] = BotFault) -> BotFault:
    template = N_("The bot in seat {seat} raised {kind}: {message}")
    fault = kind(template, seat=seat, kind=type(error).__name__, message=str(error))
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith("engine."):
        frames = frames.tb_next
    fault.__cause__, fault.trace = error, "".join(format_exception(type(error), error, frames, limit=-20))
    return fault


def moves_since_chance(history: History, seat: Seat) -> list[Move]:
    moves = []
    for _, move in reversed(history):
        if move.seat == CHANCE:
            break
        if move.seat == seat:
            moves.append(move)
    return moves


def ends_gap(game: AnyGame, before: Any, move: Move, after: Any) -> bool:
    """Whether the move ends the time between turns, as a first roll does."""
    closes = game.floor_order(before) and not game.floor_order(after)
    return bool(closes) and move.seat != CHANCE and not game.is_offer(move)


class Briefing(NamedTuple):
    """What a bot may want to know that is not in the state."""

    silenced: frozenset[Seat]
    rounds_left: float | None

    def tell(self, bot: Bot) -> None:
        if isinstance(bot, MakesOffers):
            bot.silenced = self.silenced
        if isinstance(bot, SeesClock):
            bot.rounds_left = self.rounds_left


class Poll(NamedTuple):
    """One question to the bots. It changes nothing, so it can be answered in another thread or process."""

    game: AnyGame
    state: Any
    history: History
    bots: Sequence[tuple[Seat, Bot]]
    between_turns: bool
    offers_only: bool = False
    briefing: Briefing | None = None

    @property
    def question(self) -> tuple[object, ...]:
        """An answer holds for as long as the match's poll has this same question."""
        return len(self.history), self.state, [seat for seat, _ in self.bots], self.offers_only

    def detached(self) -> "Poll":
        """With a history of its own, for answering while the match goes on."""
        return self._replace(history=list(self.history))

    def answer(self) -> Move | None:
        """The first move that a bot wants to make, or None if none of them has to or wants to."""
        game, state = self.game, self.state
        closing = None
        for seat, bot in self.bots:
            move = self._ask(seat, bot)
            if move is None or (self.offers_only and not game.is_offer(move)):
                continue
            if game.is_offer(move):
                if sum(map(game.is_offer, moves_since_chance(self.history, seat))) < MAX_OFFERS:
                    return move
            elif not self.between_turns:
                return move
            elif not game.floor_order(state.apply(move)):
                closing = move  # The roll ends the gap, so it waits until the others have been asked.
                continue
            elif len(moves_since_chance(self.history, seat)) < MAX_FLOOR_MOVES:
                return move
            if seat == state.to_act and not self.offers_only:
                closing = game.fallback(state)
        return closing

    def _ask(self, seat: Seat, bot: Bot) -> Move | None:
        state = self.state
        try:
            if self.briefing:
                self.briefing.tell(bot)
            move = bot.choose(state, seat, self.history)
        except (ProcessFault, BadWeights):
            raise
        except (Exception, SystemExit) as error:
            raise raised_by_bot(seat, error) from error
        if move is None and state.to_act != seat:
            return None
        cause = GameError(N_("That is not one of its moves."))
        try:
            if getattr(move, "seat", None) == seat:
                if state.is_legal(move):
                    return move
                state.apply(move)
            elif state.to_act != seat and getattr(move, "seat", None) == state.to_act:
                cause = GameError(N_("It was asked out of turn, so it must return its own move or None."))
        except IllegalMove as error:
            cause = error
        except (AttributeError, LookupError, TypeError, ValueError):
            pass  # Something that only looks like a move.
        raise BotFault(
            N_("The bot in seat {seat} chose {move:quoted}. {cause}"), seat=seat, move=str(move), cause=cause
        )
