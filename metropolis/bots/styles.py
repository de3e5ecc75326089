"""What sets the levels and the temperaments apart."""

from dataclasses import dataclass, replace
from typing import TypeVar


@dataclass(frozen=True)
class Style:
    cushion: float
    """Cash that is never spent on houses, deals or mortgages lifted."""
    caution: float
    """The reserve on top of that, as a multiple of the rent expected in the next turn."""
    keenness: float
    """The share of a deed's value that is bid for it."""
    margin: float
    """The least gain worth a trade, in money."""
    greed: float
    """From 0 to 1, how hard a bargain its offers drive."""
    patience: int
    """Rounds between looks for a deal, while no deed changes hands."""


@dataclass(frozen=True)
class SimpleStyle(Style):
    horizon: float
    """For how many rolls by opponents a holding earns, at a table of four."""
    growth: float
    """The cash that a player expects to add to their building funds before long."""
    exposure: float
    """For how many rolls the opponents' rents eat into building funds."""
    foothold: float
    """What one lot of three is worth, as a share of the colour's promise."""
    near_colour: float
    """The same for two lots of three."""
    face: float
    """What any deed is worth as a bargaining chip, as a share of its mortgage value."""
    thrift: float
    """The premium on ready money for a player who has no colour yet, and will need it for one."""
    rivalry: float
    """How far an opponent's gain counts as a loss; at 1, only the chance of winning matters."""
    rescue_groups: int
    """The most groups of deeds asked for in one pledge."""
    reads_the_board: bool
    """Builds where houses earn most, swaps towards colours, and stays in jail when that pays."""
    leverage: float = 0
    """The rent per roll that 100 in houses must add to be worth a mortgage. At 0, nothing is."""


@dataclass(frozen=True)
class LearnedStyle(Style):
    envy: float
    """The share of the other side's gain that it wants for itself, on top of its margin.

    It leaves as much in its own offers, once it has seen a rival turn down a gain.
    """
    worth_asking: float
    """The least gain, in log odds and on top of its margin, for which it troubles another player."""
    widenings: int
    """How many times it tries adding a group to its best swaps. One fewer if the network sets the price."""
    alert: bool
    """Looks for a deal out of turn too, as soon as a deed has moved, and before a group is sold out."""
    thorough: bool = True
    """Prices its best swaps a second time, and tries list prices on a partner who has only refused."""
    budget: int = 0
    """How many positions beyond the dice it may value for one decision. With any, it plays auctions out."""
    last_budget: int = 0
    """The same in the last rounds of a game with a limit."""


EASY = SimpleStyle(
    cushion=100, caution=0, keenness=0.6, margin=20, greed=0.3, patience=8,
    horizon=22, growth=600, exposure=0, foothold=0.08, near_colour=0.18, face=0.6, thrift=0, rivalry=0.7,
    rescue_groups=1, reads_the_board=False,
)  # fmt: skip
BEGINNER = replace(EASY, cushion=2000, keenness=0.3, patience=30)
"""The foot of the dial. It clings to its cash, and so passes over deeds, houses and deals."""
NORMAL = SimpleStyle(
    cushion=120, caution=2.5, keenness=0.8, margin=20, greed=0.5, patience=4,
    horizon=35, growth=500, exposure=2, foothold=0.08, near_colour=0.22, face=0.4, thrift=0.4, rivalry=0.8,
    rescue_groups=2, reads_the_board=True,
)  # fmt: skip
SEASONED = SimpleStyle(
    cushion=58, caution=1.55, keenness=0.91, margin=30, greed=0.74, patience=3,
    horizon=28, growth=270, exposure=5, foothold=0.106, near_colour=0.206, face=0.25, thrift=0.175,
    rivalry=0.94, rescue_groups=10, reads_the_board=True, leverage=2,
)  # fmt: skip
"""The rules of thumb at their best. No level plays so, but `hard` expects it of a partner."""
HARD = LearnedStyle(
    cushion=50, caution=1.5, keenness=1, margin=30, greed=0.3, patience=4,
    envy=0, worth_asking=0.08, widenings=1, alert=False,
)  # fmt: skip
EXPERT = replace(
    HARD, greed=1, patience=1, envy=0.3, worth_asking=0.03, widenings=3, alert=True,
    budget=200, last_budget=4000,
)  # fmt: skip

LEVELS: dict[str, SimpleStyle | LearnedStyle] = {
    "beginner": BEGINNER,
    "easy": EASY,
    "normal": NORMAL,
    "hard": HARD,
    "expert": EXPERT,
}

AnyStyle = TypeVar("AnyStyle", bound=Style)


def tempered(style: AnyStyle, temperament: str | None) -> AnyStyle:
    match temperament:
        case "cautious":
            return replace(
                style, cushion=style.cushion + 150, caution=style.caution + 2, keenness=style.keenness * 0.75
            )
        case "bold":
            style = replace(
                style, cushion=style.cushion / 2, caution=style.caution / 2, keenness=style.keenness * 1.25
            )
            return replace(style, leverage=4) if isinstance(style, SimpleStyle) else style
        case "dealer":
            style = replace(style, margin=1, greed=style.greed * 0.6, patience=1)
            return replace(style, rivalry=style.rivalry * 0.9) if isinstance(style, SimpleStyle) else style
        case "stubborn":
            return replace(style, margin=style.margin + 120, greed=0.9, patience=style.patience * 3)
    return style
