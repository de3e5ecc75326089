"""The keys of the Zooloretto table."""

from tui.play.keys import Key
from tui.words.i18n import N_

VERBS = {
    "draw": Key("zooloretto.draw", "d", N_("Draw a tile")),
    "take": Key("zooloretto.take", "t", N_("Take a truck")),
    "move": Key("zooloretto.move", "m", N_("Move from the barn")),
    "shift": Key("zooloretto.shift", "f", N_("Shift a stall")),
    "swap": Key("zooloretto.swap", "s", N_("Swap animals")),
    "buy": Key("zooloretto.buy", "b", N_("Buy a tile")),
    "discard": Key("zooloretto.discard", "c", N_("Discard a tile")),
    "expand": Key("zooloretto.expand", "e", N_("Expand the zoo")),
}
BEST = Key("zooloretto.best", "a", N_("Best for all"))
OTHER_TILE = Key("zooloretto.other-tile", "space", N_("other tile"))
START_OVER = Key("zooloretto.start-over", "o", N_("Start over"))
SCORE = Key("zooloretto.score", "v", N_("scoring"))
UNSEEN = Key("zooloretto.unseen", "n", N_("unseen tiles"))
NUMBERS = (
    Key("zooloretto.number-1", "1", N_("truck or enclosure 1")),
    Key("zooloretto.number-2", "2", N_("truck or enclosure 2")),
    Key("zooloretto.number-3", "3", N_("truck or enclosure 3")),
    Key("zooloretto.number-4", "4", N_("truck or enclosure 4")),
    Key("zooloretto.number-5", "5", N_("truck or enclosure 5")),
)
"""While one is being chosen. At other times the same keys open zoos."""
ZOOS = (
    Key("zooloretto.zoo-1", "1", N_("open the first zoo")),
    Key("zooloretto.zoo-2", "2", N_("open the second zoo")),
    Key("zooloretto.zoo-3", "3", N_("open the third zoo")),
    Key("zooloretto.zoo-4", "4", N_("open the fourth zoo")),
    Key("zooloretto.zoo-5", "5", N_("open the fifth zoo")),
)
