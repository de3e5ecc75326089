"""Zooloretto's CPU players. docs/zooloretto-bots.md says how they think."""

from zooloretto.bots.player import Keeper
from zooloretto.bots.styles import LEVELS, style_of

__all__ = ["LEVELS", "Keeper", "make_bot"]


def make_bot(level: str, seed: int = 0, temperament: str | None = None) -> Keeper:
    """`engine.load_bot` is the public way in, and checks the names."""
    return Keeper(style_of(level, temperament), seed)
