"""A game's package brings its own setting, key, translation and rule book."""

import subprocess
import sys

from tests.tui.front.savings import put

PLUGIN = """
from pathlib import Path
from tui.kit.keys import Key
from tui.prefs.settings.kinds import one_of
from tui.table.plugin import TablePlugin

DIE = one_of("die", "ivory", ("ivory", "red"))
HOLD = Key("dice.hold", "b", "Hold the dice")

class Dice(TablePlugin):
    title = blurb = "Dice"
    books = catalogues = Path(__file__).parent
    settings = (DIE,)
    narrator = view = None

PLUGIN = Dice()
"""
PROGRAM = """
import contextlib, dice
from tui.app.setting_checks import late_faults
from tui.cli import main
from tui.play.books import sections
from tui.words.i18n import _
from tui.prefs.settings import settings

with contextlib.suppress(SystemExit):
    main(["--version", "--lang", "ja"])
print(settings.faults, late_faults(), settings[dice.DIE], dice.HOLD.bound)
print(_("Hold the dice"), _("Settings"), sections("dice")[0].title)
"""


def test_none_of_them_needs_an_edit_to_meeple(tmp_path, home, monkeypatch):
    put(tmp_path / "dice.py", PLUGIN)
    put(tmp_path / "dice-1.dist-info/METADATA", "Name: dice\nVersion: 1\n")
    put(tmp_path / "dice-1.dist-info/entry_points.txt", "[meeple.tables]\ndice = dice:PLUGIN\n")
    put(tmp_path / "ja/dice.po", 'msgid "Hold the dice"\nmsgstr "止める"\n\nmsgid "Settings"\nmsgstr "他"\n')
    put(tmp_path / "book.ja.md", "\ufeff# サイコロ\r\n\r\n振ります。\r\n")
    put(home / "settings.toml", 'die = "Red"\n[keys]\n"dice.hold" = "f2"\n')
    monkeypatch.setenv("PYTHONUTF8", "1")
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, encoding="utf-8")
    assert printed.splitlines()[1:] == ["[] [] red ['f2']", "止める 設定 サイコロ"]
