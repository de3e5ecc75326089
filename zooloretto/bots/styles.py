"""What sets the levels apart, and how a temperament leans on any of them."""

from math import inf
from typing import NamedTuple

from engine.search import Effort


class Style(NamedTuple):
    tuned: bool
    """Whether it values zoos by the tuned weights and counts the unseen tiles, or by rules of thumb."""
    effort: Effort
    """How many turns it looks ahead, and how many positions it may value for a decision."""
    foresight: float = inf
    """How many more rounds it plans its zoo for."""
    close: bool = False
    """Whether it recounts the tiles after each draw and, with two players, solves rounds for the lead."""
    scheming: int = 1
    """How many money actions it plans in a row."""
    stalling: float = 0.0
    """What it would lose on a money action, in points, if that makes a rival move first."""
    rivalry: float = 1.0
    """How much the other players' gains count against its own, all together."""
    doubt: float = 0.0
    """How far, in points, it may misjudge a move."""
    leanings: tuple[tuple[str, float], ...] = ()
    """Points that it adds to moves, by verb."""

    def lean(self, verb: str) -> float:
        return dict(self.leanings).get(verb, 0.0) if self.leanings else 0.0


LEVELS = {
    "easy": Style(tuned=False, effort=Effort(0, 0), foresight=0.5, rivalry=0.0, doubt=1.0),
    "normal": Style(tuned=False, effort=Effort(0, 0)),
    "hard": Style(tuned=True, effort=Effort(1, 1)),
    "expert": Style(
        tuned=True, effort=Effort(1, 6, steps=2_600, margin=0.6), scheming=3, stalling=0.5, close=True
    ),
}


def style_of(level: str, temperament: str | None) -> Style:
    style = LEVELS[level]
    match temperament:
        case "cautious":
            return style._replace(
                leanings=(("take", 0.5), ("buy", -0.6), ("discard", -0.6), ("expand", -0.5))
            )
        case "bold":
            return style._replace(leanings=(("take", -0.6), ("buy", 0.6), ("discard", 0.6), ("expand", 0.8)))
        case "dealer":
            return style._replace(leanings=(("buy", 1.2),))
        case "stubborn":
            return style._replace(rivalry=style.rivalry + 0.8, leanings=(("swap", -0.6), ("discard", -0.6)))
    return style
