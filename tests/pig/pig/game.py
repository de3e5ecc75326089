"""The rules of Pig.

P1  On your turn, roll a die as often as you dare. Each roll adds to the pot.
P2  A 1 loses the pot and ends the turn.
P3  Hold to add the pot to your score and end the turn. An empty pot cannot be held.
P4  The first score to reach the goal wins.
"""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from engine import CHANCE, BadNotation, BadPosition, Event, Game, History, IllegalMove, Refusal, Seat
from engine.core.game import Options
from engine.core.phrases import N_
from engine.core.protocols import Actor
from engine.validation import Strict, validated, validated_options


class Move(NamedTuple):
    seat: Actor
    verb: str
    pips: int = 0

    def __str__(self) -> str:
        return f"* die {self.pips}" if self.seat == CHANCE else f"{self.seat} {self.verb}"


THROWS = tuple(Move(CHANCE, "die", pips) for pips in range(1, 7))
MOVES = (*THROWS, *(Move(seat, verb) for seat in range(4) for verb in ("roll", "hold")))
MOVES_BY_TEXT = {str(move): move for move in MOVES}


class Rolled(Event):
    seat: Seat
    pips: int


class Banked(Event):
    seat: Seat
    points: int


class PotLost(Event):
    seat: Seat
    points: int


class OutOfTurn(Refusal):
    rule = "P1"
    template = N_("That move cannot be made now")


class EmptyPot(Refusal):
    rule = "P3"
    template = N_("There is nothing to hold yet")


class State(NamedTuple):
    goal: int
    scores: tuple[int, ...]
    turn: Seat = 0
    round: int = 1
    pot: int = 0
    phase: str = "turn"

    @property
    def to_act(self) -> Actor | None:
        if self.phase == "over":
            return None
        return CHANCE if self.phase == "die" else self.turn

    @property
    def winners(self) -> tuple[Seat, ...]:
        return (self.turn,) if self.phase == "over" else ()

    def why_not(self, move: Move) -> Refusal | None:
        if move.seat != self.to_act or move not in MOVES:
            return OutOfTurn()
        return EmptyPot() if move.verb == "hold" and not self.pot else None

    def is_legal(self, move: Move) -> bool:
        return self.why_not(move) is None

    def legal_moves(self, seat: Seat | None = None) -> Sequence[Move]:
        seat = self.turn if seat is None else seat
        return [move for move in (Move(seat, "roll"), Move(seat, "hold")) if self.is_legal(move)]

    def chances(self) -> Sequence[tuple[Move, int]]:
        return [(throw, 1) for throw in THROWS] if self.phase == "die" else []

    def step(self, move: Move) -> tuple["State", Sequence[Event]]:
        if reason := self.why_not(move):
            raise IllegalMove(move, reason)
        if move.verb == "roll":
            return self._replace(phase="die"), []
        if move.verb == "hold":
            return self._hold(), [Banked(self.turn, self.pot)]
        rolled = Rolled(self.turn, move.pips)
        if move.pips == 1:
            return self._next_turn(), [rolled, PotLost(self.turn, self.pot)]
        return self._replace(pot=self.pot + move.pips, phase="turn"), [rolled]

    def apply(self, move: Move) -> "State":
        return self.step(move)[0]

    def _hold(self) -> "State":
        scores = tuple(score + self.pot * (seat == self.turn) for seat, score in enumerate(self.scores))
        banked = self._replace(scores=scores, pot=0)
        return banked._replace(phase="over") if max(scores) >= self.goal else banked._next_turn()

    def _next_turn(self) -> "State":
        laps, turn = divmod(self.turn + 1, len(self.scores))
        return self._replace(turn=turn, round=self.round + laps, pot=0, phase="turn")

    def position(self) -> dict[str, Any]:
        read = {"scores": list(self.scores), "turn": self.turn, "round": self.round, "pot": self.pot}
        return read | {"phase": self.phase, "to_act": self.to_act, "winners": list(self.winners)}


Count = Annotated[int, Field(ge=0)]


class PigOptions(Strict):
    goal: Annotated[int, Field(ge=1)] = 50


class Position(Strict):
    scores: list[Count] | None = None
    turn: Count = 0
    round: Annotated[int, Field(ge=1)] = 1
    pot: Count = 0
    # Written out, and ignored on reading.
    phase: Any = None
    to_act: Any = None
    winners: Any = None


class HoldsAtTwenty:
    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        if state.to_act != seat:
            return None
        return Move(seat, "hold" if state.pot >= min(20, state.goal - state.scores[seat]) else "roll")


class Pig(Game[State, Move]):
    name = "pig"
    title = "Pig"
    player_counts = range(2, 5)
    levels = ("random", "normal")

    def start(self, players: int, options: Options | None = None) -> State:
        self.check_players(players)
        return State(validated_options(PigOptions, dict(options or {})).goal, (0,) * players)

    def from_position(self, position: Any, players: int, options: Options | None = None) -> State:
        new, given = self.start(players, options), validated(Position, position, BadPosition)
        scores = new.scores if given.scores is None else tuple(given.scores)
        if len(scores) != players or given.turn >= players or max(scores) >= new.goal:
            raise BadPosition(N_("A position needs a score below the goal for each player, and one to move."))
        return State(new.goal, scores, given.turn, given.round, given.pot)

    def parse(self, text: str) -> Move:
        if move := MOVES_BY_TEXT.get(" ".join(text.lower().split())):
            return move
        raise BadNotation(N_("{text:quoted} is not a move of Pig."), text=text)

    def scores(self, state: State) -> Sequence[int]:
        return state.scores

    def make_bot(self, level: str, seed: int, temperament: str | None = None) -> HoldsAtTwenty:
        return HoldsAtTwenty()


GAME = Pig()
