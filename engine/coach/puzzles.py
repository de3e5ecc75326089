"""A puzzle: a position with one clearly best move. It is mined from self-play, or made of someone's slip."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from engine.coach.review import Review, Slip
from engine.coach.swings import turn_starts
from engine.coach.turn_adviser import adviser_for
from engine.core.adviser import Rated
from engine.core.data import RULES_FOLDER
from engine.core.errors import BadPosition, GameError
from engine.core.phrases import N_, Remark
from engine.core.protocols import Move
from engine.match import Match
from engine.record import Count, Record, Round, Text
from engine.storage.textfiles import blaming, read_json
from engine.validation import validated


class Puzzle(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    record: Record
    """From the start of the turn up to the decision."""
    seat: Count
    answer: str | None
    """In notation. None is to do nothing, out of turn."""
    obvious: str
    """The move that tempts, or that was played."""
    skill: Text = ""
    rating: Count = 0
    """On the solvers' scale. A person's own slip has none."""
    last_round: Round | None = None
    """When the clock was going to end the game."""
    playouts: dict[str, tuple[int, float]] = {}
    """For each move that was played out: how many times, and the mean chance that it led to."""
    source: int | None = None
    """The seed of the game that it was mined from."""

    @property
    def id(self) -> str:
        shown = self.record.model_dump_json(include={"game", "position", "moves"})
        return sha256(shown.encode()).hexdigest()[:16]


class PuzzleSet(BaseModel):
    model_config = ConfigDict(defer_build=True)

    puzzles: list[Puzzle]
    """From easy to hard."""
    retired: list[str] = []
    """The ids of those that were once in the set, and still count for whoever solved them."""


class Verdict(NamedTuple):
    right: bool
    tried: Rated
    answer: Rated
    reason: Remark
    """For the move that was tried if it is right, and otherwise for the answer against it."""


def puzzles_path(game: str) -> Path:
    return RULES_FOLDER / game / "puzzles.json"


def read_puzzles(path: Path) -> PuzzleSet:
    """A game that is installed from elsewhere has none."""
    if not path.exists():
        return PuzzleSet(puzzles=[])
    data = read_json(path)
    with blaming(path):
        return validated(PuzzleSet, data, GameError, "puzzles")


def lead_in(match: Match, at: int) -> Record:
    """A short record that ends after `at` moves of this one."""
    start, header = max(begun for begun in turn_starts(match) if begun <= at), match.header
    position = match.state_at(start).position() if start else header.position
    try:
        if start:
            match.game.from_position(position, len(header.players), header.options)
    except BadPosition:  # Play has gone past what a position may hold.
        start, position = 0, header.position
    return Record(
        game=header.game,
        players=header.players,
        options=header.options,
        position=position,
        moves=[str(move) for _, move in match.history[start:at]],
    )


def puzzle_of(review: Review, slip: Slip) -> Puzzle:
    state = review.match.state_at(slip.at)
    return Puzzle(
        record=lead_in(review.match, slip.at),
        seat=slip.seat,
        answer=str(slip.better) if slip.better else None,
        obvious=str(slip.played),
        skill=review.adviser.skill(state, slip.played, slip.better),
        last_round=review.deadline.last_round(slip.at),
    )


class Attempt:
    """A puzzle set out to be solved."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.match = puzzle, Match(puzzle.record)
        game, state = self.match.game, self.match.state
        self.adviser = adviser_for(game)
        self.state: Any = self.adviser.ending_after(state, last) if (last := puzzle.last_round) else state
        self.answer: Move | None = game.parse(puzzle.answer) if puzzle.answer else None
        self.obvious: Move = game.parse(puzzle.obvious)
        answers = self.answer.seat == puzzle.seat and state.is_legal(self.answer) if self.answer else None
        if not (state.is_legal(self.obvious) and self.obvious.seat == puzzle.seat) or not (
            answers or (self.answer is None and puzzle.seat != state.to_act)
        ):
            raise GameError(N_("This puzzle's moves do not fit its position."))

    def judge(self, moves: Sequence[Move]) -> Verdict:
        """A move is right if it is about as good as the answer, and better than all that were shown wrong.

        Of several moves of one kind that are made together, such as placing a hand, the worst is judged.
        """
        adviser, state = self.adviser, self.state
        own = [move for move in moves if move.verb == moves[0].verb and state.is_legal(move)]
        tried = min([*map(self._rated, own)] or [self._rated(None)], key=lambda each: each.chance)
        answer, obvious = self._rated(self.answer), self._rated(self.obvious)
        refuted = max(self._rated(move).chance for move in self._refuted)
        right = tried.chance >= answer.chance or (
            tried.chance > refuted and not adviser.is_clear(answer.chance, tried.chance)
        )
        pair = (tried, obvious) if right else (answer, tried)
        return Verdict(right, tried, answer, adviser.reason(state, self.puzzle.seat, *pair))

    @cached_property
    def _refuted(self) -> list[Move]:
        played_out = map(self.match.game.parse, self.puzzle.playouts)
        return [self.obvious, *(move for move in played_out if move != self.answer)]

    @cached_property
    def ranking(self) -> list[Rated]:
        """It is the same whatever is tried, so that every try is held to one bar."""
        return self.adviser.rate(self.state, self.puzzle.seat, [*filter(None, [self.answer, self.obvious])])

    def _rated(self, move: Move | None) -> Rated:
        """Moves that come to the same thing share the best of their ratings."""
        same = (each for each in self.ranking if self.adviser.alike(self.state, move, each.move))
        if found := next(same, None):
            return Rated(move, found.chance)
        ranking = self.adviser.rate(self.state, self.puzzle.seat, [move])
        return next(each for each in ranking if each.move == move)
