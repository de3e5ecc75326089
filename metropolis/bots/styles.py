"""What sets the levels and the temperaments apart. `benchmarks/metropolis_tuning.py` tunes the weights."""

from typing import NamedTuple


class Style(NamedTuple):
    # The valuation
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
    # Cash
    cushion: float
    """Cash that is never spent on houses, deals or mortgages lifted."""
    caution: float
    """The reserve on top of that, as a multiple of the rent expected in the next turn."""
    leverage: float
    """The rent per roll that 100 in houses must add to be worth a mortgage. At 0, nothing is."""
    keenness: float
    """The share of a deed's value that is bid for it."""
    # Deals
    margin: float
    """The least gain worth a trade."""
    greed: float
    """The share of the room for bargaining that an offer keeps."""
    patience: int
    """Rounds between looks for a deal, while no deed changes hands."""
    rescue_groups: int
    """The most groups of deeds asked for in one pledge."""
    # Skills
    club_player: bool
    """Builds out of turn, buys at auction when others are poor, holds houses in a shortage."""
    reads_the_board: bool
    """Builds where houses earn most, swaps towards colours, and stays in jail when that pays."""
    alert: bool = False
    """Looks for a deal out of turn too, as soon as a deed has changed hands."""
    shrewd: bool = False
    """Expects rivals to bid as `hard` would, and tries every way of paying for a colour."""
    playouts: int = 0
    """The budget of look-ahead on a large decision."""


EASY = Style(
    horizon=22, growth=600, exposure=0, foothold=0.08, near_colour=0.18, face=0.6, thrift=0, rivalry=0.7,
    cushion=100, caution=0, leverage=0, keenness=0.6,
    margin=20, greed=0.3, patience=8, rescue_groups=1,
    club_player=False, reads_the_board=False,
)  # fmt: skip
NORMAL = Style(
    horizon=35, growth=500, exposure=2, foothold=0.08, near_colour=0.22, face=0.4, thrift=0.4, rivalry=0.8,
    cushion=120, caution=2.5, leverage=0, keenness=0.8,
    margin=20, greed=0.5, patience=4, rescue_groups=2,
    club_player=False, reads_the_board=True,
)  # fmt: skip
HARD = Style(
    horizon=28, growth=270, exposure=5, foothold=0.106, near_colour=0.206, face=0.25, thrift=0.175,
    rivalry=0.94, cushion=58, caution=1.55, leverage=2, keenness=0.91,
    margin=30, greed=0.74, patience=3, rescue_groups=10,
    club_player=True, reads_the_board=True,
)  # fmt: skip
EXPERT = HARD._replace(leverage=3, keenness=0.97, greed=1, alert=True, shrewd=True, playouts=1800)

LEVELS = {"easy": EASY, "normal": NORMAL, "hard": HARD, "expert": EXPERT}


def tempered(style: Style, temperament: str | None) -> Style:
    match temperament:
        case "cautious":
            return style._replace(
                cushion=style.cushion + 150, caution=style.caution + 2, keenness=style.keenness * 0.75
            )
        case "bold":
            return style._replace(
                cushion=style.cushion / 2,
                caution=style.caution / 2,
                leverage=style.leverage * 0.75 or 4,
                keenness=style.keenness * 1.25,
            )
        case "dealer":
            return style._replace(margin=1, greed=style.greed * 0.6, patience=1, rivalry=style.rivalry * 0.9)
        case "stubborn":
            return style._replace(margin=style.margin + 120, greed=0.9, patience=style.patience * 3)
    return style
