"""What sets the levels apart, and how a temperament leans on any of them."""

from math import inf
from typing import NamedTuple

from zooloretto.chapters.rounds import is_last_round
from zooloretto.state import State


class Style(NamedTuple):
    learned: bool = False
    """Whether it goes by the learned value, or by rules of thumb."""
    budget: int = 0
    """How many positions it may value beyond its own turn, if it is `learned`."""
    last_budget: int = 0
    """The same in the last round."""
    foresight: float = inf
    """By rules of thumb: how many more rounds it plans its zoo for."""
    rivalry: float = 1.0
    """By rules of thumb: how much the other players' gains count against its own, all together."""
    doubt: float = 0.0
    """By rules of thumb: how far, in points, it may misjudge a move."""
    leanings: tuple[tuple[str, float], ...] = ()
    """Points that it adds to moves, by verb."""

    def budget_in(self, state: State) -> int:
        return self.last_budget if is_last_round(state) else self.budget

    def lean(self, verb: str) -> float:
        return dict(self.leanings).get(verb, 0.0) if self.leanings else 0.0


LEVELS = {
    "beginner": Style(foresight=0.5, rivalry=0.0, doubt=2.5),
    "easy": Style(foresight=0.5, rivalry=0.0, doubt=1.0),
    "normal": Style(),
    "hard": Style(learned=True, budget=100, last_budget=400),
    "expert": Style(learned=True, budget=2_400, last_budget=4_000),
}
REVIEWER = Style(learned=True, budget=600, last_budget=1_500)
"""The review searches every move of a game, so it has less time for each than `expert` has."""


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
