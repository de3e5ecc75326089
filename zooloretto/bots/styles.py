"""What sets the levels apart, and how a temperament leans on any of them."""

from typing import NamedTuple


class Style(NamedTuple):
    tuned: bool
    """Whether it values zoos by the tuned weights and counts the unseen tiles, or by rules of thumb."""
    depths: tuple[int, ...]
    """How many turns it looks ahead: the first for certain, and the others while the budget lasts."""
    budget: int = 0
    """In steps of `engine.search`."""
    rivalry: float = 1.0
    """How much the other players' gains count against its own, all together."""
    doubt: float = 0.0
    """How far, in points, it may misjudge a move."""
    eagerness: float = 0.0
    """Points added to taking a truck."""
    spending: float = 0.0
    """Points added to a money action."""


LEVELS = {
    "easy": Style(tuned=False, depths=(0,), rivalry=0.0, doubt=1.0),
    "normal": Style(tuned=False, depths=(0,)),
    "hard": Style(tuned=True, depths=(1,)),
    "expert": Style(tuned=True, depths=(1, 2, 3), budget=5000),
}


def style_of(level: str, temperament: str | None) -> Style:
    style = LEVELS[level]
    match temperament:
        case "cautious":
            return style._replace(eagerness=0.5, spending=-0.2)
        case "bold":
            return style._replace(eagerness=-0.6)
        case "dealer":
            return style._replace(spending=0.6)
        case "stubborn":
            return style._replace(rivalry=style.rivalry + 0.8, spending=-0.5)
    return style
