"""The CPU players of Metropolis. `docs/metropolis-bots.md` says how they think."""

from metropolis.bots.expert import Expert
from metropolis.bots.player import Cpu
from metropolis.bots.styles import LEVELS, Style, tempered

__all__ = ["Cpu", "Style", "bot_of_style", "make_bot"]


def make_bot(level: str, seed: int, temperament: str | None = None) -> Cpu:
    return bot_of_style(tempered(LEVELS[level], temperament), seed)


def bot_of_style(style: Style, seed: int = 0) -> Cpu:
    return Expert(style, seed) if style.playouts else Cpu(style, seed)
