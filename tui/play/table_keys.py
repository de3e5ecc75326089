"""The keys of the choices that any table may offer."""

from tui.play.keys import Key
from tui.words.i18n import N_

LOG = Key("table.log", "g", N_("log"))
HELP = Key("table.help", "? f1", N_("help"))
PAUSE = Key("table.pause", "p", N_("pause"))
REST = Key("table.rest", "z", N_("rest mode"))
UNDO = Key("table.undo", "u", N_("undo"))
REDO = Key("table.redo", "r", N_("redo"))
HINT = Key("table.hint", "i", N_("hint"))
HIGHEST_BID = Key("online.highest-bid", "m", N_("Leave a highest bid"))
SAVE_ELSEWHERE = Key("table.save-elsewhere", "s", N_("Save elsewhere"))
ABANDON = Key("table.abandon", "x", N_("Leave without saving"))
REMATCH = Key("table.rematch", "m", N_("Rematch"))
REVIEW = Key("table.review", "e", N_("Review"))
REPLAY = Key("table.replay", "r", N_("Replay"))
LEAVE = Key("table.leave", "q", N_("Leave"))
