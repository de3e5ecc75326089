"""The CPU of each level."""

from typing import Any

from metropolis.bots.player import Cpu
from metropolis.bots.simple.player import SimpleCpu
from metropolis.bots.styles import LEVELS, SimpleStyle, tempered


def make_bot(level: str, seed: int, temperament: str | None = None) -> Cpu[Any]:
    style = LEVELS[level]
    if isinstance(style, SimpleStyle):
        return SimpleCpu(tempered(style, temperament), seed)
    from metropolis.bots.learned.player import LearnedCpu  # It loads numpy, which is slow.

    return LearnedCpu(tempered(style, temperament), seed)
