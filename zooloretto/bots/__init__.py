"""Zooloretto's CPU players. docs/zooloretto-bots.md says how they think."""

from zooloretto.bots.player import ZooBot
from zooloretto.bots.styles import LEVELS, style_of

__all__ = ["LEVELS", "ZooBot", "make_bot"]


def make_bot(level: str, seed: int = 0, temperament: str | None = None) -> ZooBot:
    """`engine.load_bot` is the public way in, and checks the names."""
    return ZooBot(style_of(level, temperament), seed)
