"""What a game gives the trainer: a module `training/GAME.py` with a `RECIPE`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.network import Flags, Floats, Network


class Trace(NamedTuple):
    """Positions of one game, in order, and how it ended."""

    features: Floats
    """(position, seat, feature), each of about unit size. They are stored as 16-bit floats."""
    result: Floats
    """(seat, output): the share of the win, then any other outputs as leads over the table's mean.

    All 0 if the game was broken off. The latest network's value of the last position then stands for it.
    """
    playing: Flags | None = None
    """(position, seat), where seats can be knocked out."""
    regrets: Floats | None = None
    """(position, seat, output): how much better the best move was valued than the one then made on purpose.

    With them, the network learns the value of good play from games with deliberate mistakes.
    """


class Round(NamedTuple):
    """Play some games, then fit the network to the latest ones."""

    games: int
    window: int = 4
    """The games of this many rounds are fitted, this one included."""
    passes: int = 2
    rate: float = 2e-3
    """Adam's step at the start of the round. It falls to a tenth by the end."""
    carry: float = 0.8
    """The λ of TD(λ), per position of a trace: 1 fits the result alone, and 0 the next position's value."""
    shares: int = 1
    """A pass fits the games in this many shares. Each gets fresh targets, so results spread back sooner."""
    batch: int = 256
    """Positions to a step."""


class Recipe(NamedTuple):
    weights: Path
    """The file that the package ships."""
    features: int
    widths: tuple[int, int]
    outputs: int
    rounds: Sequence[Round]
    play: Callable[[Network | None, int, Sequence[int]], list[Trace]]
    """Given the latest network (None at first), the round's number and seeds, plays a game for each seed.

    It may run in another process, so it is a module's own function.
    """
    sample: Callable[[], Floats]
    """The features of some fixed positions, by which a change to the features is noticed."""
    seed: int = 1 << 40
    """Of the first game. Far above those that people give the arena, so that no measure meets its games."""
    games_per_task: int = 50
    augment: Callable[[Floats, int], Floats] | None = None
    """Given a batch of features and a seed, the same positions as a symmetry of the game shows them."""
    rotated: bool = False
    """Whether to fit with `RotatedAdam`. It takes a third longer, and wants about four times the rate."""
    decay: float = 0.02
    """Of the weights, per unit of the step. The more a result is luck, the more it takes not to learn it."""
