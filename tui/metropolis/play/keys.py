"""The keys that several questions share."""

from tui.play.keys import Key
from tui.words.i18n import N_

APPEAL = Key("metropolis.appeal", "a", N_("Appeal for help"))
PASS = Key("metropolis.pass", "n", N_("Pass"))
ASSETS = Key("metropolis.assets", "b", N_("Build or mortgage"))
TRADE = Key("metropolis.trade", "t", N_("Trade"))
CLEAR = Key("metropolis.clear", "c", N_("Clear"))
