"""Plays a move out many times, to check a judgement by what comes of it."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from engine.core.protocols import CHANCE, Move, Seat
from engine.match import Match
from engine.record import Player, Record

FIRST_SEED = 6 * 10**9
"""No training uses seeds from here on."""


class Lead(NamedTuple):
    """How much more often one move won than another, and the standard error of that."""

    mean: float
    error: float


def cpus(levels: Sequence[str]) -> list[Player]:
    return [Player(name=f"Player {seat + 1}", kind=f"cpu:{level}") for seat, level in enumerate(levels)]


class Playouts:
    """`hard` finishes what the move begins, such as an auction. From the next roll or draw, `level` plays.

    With a `horizon`, a game stops at the first roll or draw after that many moves, and is valued there.
    """

    def __init__(
        self, record: Record, seat: Seat, move: Move | None, level: str = "normal", horizon: float = inf
    ) -> None:
        count = len(record.players)
        match = Match(record.model_copy(update={"players": cpus(["hard"] * count), "seed": FIRST_SEED}))
        if move:
            match.play(move)
        while match.state.to_act != CHANCE and (step := match.next_move()):
            match.play(step)
        self.start = match.record().model_copy(update={"players": cpus([level] * count)})
        self.seat, self.wins = seat, list[float]()
        self.stop = len(match.history) + horizon

    def extend(self, games: int) -> list[float]:
        """The nth game of every move has the same seed, so luck cancels out as far as it can."""
        for number in range(len(self.wins), games):
            match = Match(self.start.model_copy(update={"seed": FIRST_SEED + number}))
            while not match.over and (len(match.history) < self.stop or match.state.to_act != CHANCE):
                step = match.next_move()
                assert step, "only CPUs play"
                match.play(step)
            self.wins.append(match.game.win_chances(match.state)[self.seat])
        return self.wins[:games]

    def lead_over(self, other: "Playouts", games: int) -> Lead:
        gaps = [own - theirs for own, theirs in zip(self.extend(games), other.extend(games), strict=True)]
        return Lead(fmean(gaps), stdev(gaps) / sqrt(games))
