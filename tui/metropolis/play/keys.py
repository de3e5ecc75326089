"""The keys of the answers that a question lists."""

from tui.play.keys import Key
from tui.words.i18n import N_

APPEAL = Key("metropolis.appeal", "a", N_("Appeal for help"))
AUCTION = Key("metropolis.auction", "a", N_("Put up for auction"))
PARDON = Key("metropolis.pardon", "c", N_("Use a pardon card"))
PASS = Key("metropolis.pass", "n", N_("Pass"))
