"""The CPU players of Metropolis. `docs/metropolis-bots.md` says how they think."""

from metropolis.bots.player import Cpu
from metropolis.bots.styles import LEVELS, tempered

__all__ = ["Cpu", "make_bot"]


def make_bot(level: str, seed: int, temperament: str | None = None) -> Cpu:
    return Cpu(tempered(LEVELS[level], temperament), seed)
