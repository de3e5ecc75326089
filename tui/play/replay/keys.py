"""The keys of a replay and of a puzzle."""

from tui.play.keys import Key
from tui.words.i18n import N_

PLAY = Key("replay.play", "space p", N_("play or pause"))
ROUND_BACK = Key("replay.round-back", "[ pageup", N_("a round back"))
ROUND_ON = Key("replay.round-on", "] pagedown", N_("a round on"))
JUMP_BACK = Key("replay.jump-back", "<", N_("previous highlight"))
JUMP_ON = Key("replay.jump-on", ">", N_("next highlight"))
JUMP_KIND = Key("replay.jump-kind", "t", N_("jump to…"))
REVIEW = Key("replay.review", "r", N_("Review"))
ANALYSE = Key("replay.analyse", "a", N_("Analyse"))
TRY = Key("replay.try", "y", N_("Try another move"))
LEARN = Key("replay.learn", "m", N_("Learn from my mistakes"))
BRANCH = Key("replay.branch", "f", N_("Play from here"))
EXPORT = Key("replay.export", "e", N_("Export"))
LEAVE = Key("replay.leave", "q", N_("leave"))
ANSWER = Key("table.answer", "i", N_("Show the answer"))
SKIP = Key("table.next-puzzle", "x", N_("Skip"))
SOLVER = Key("puzzles.profile", "p", N_("Profile"))
