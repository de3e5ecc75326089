"""Apart from the skins, so that listing the games reads none of them."""

from tui.prefs.settings.kinds import file_name

SKIN = file_name("skin", "classic")
