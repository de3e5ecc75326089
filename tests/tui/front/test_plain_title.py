"""Bare `meeple`, line by line."""

import os
import subprocess
import sys

import pytest

from tests.tui.front.savings import put
from tui.play.title import Title
from tui.players import profiles
from tui.prefs.settings import settings

MEEPLE = """
import sys
from tui.cli import main
try:
    main(sys.argv[1:])
finally:
    assert "textual" not in sys.modules
"""


def typed(*lines, arguments=("--plain",), **environment):
    ran = subprocess.run(
        [sys.executable, "-c", MEEPLE, *arguments],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )
    assert (ran.returncode, ran.stderr) == (0, "") and "\x1b" not in ran.stdout
    return ran.stdout


def test_the_setting_and_a_dumb_terminal_each_keep_the_screen_closed():
    assert "1 Continue" in typed(arguments=(), TERM="dumb")
    put(settings.path, "plain = true\n")
    assert "1 Continue" in typed(arguments=())


def test_every_entry_of_the_title_opens_something():
    ids = [choice.id for choice in Title().ask().choices]
    assert len(set(ids)) == len(ids)
    for choice in Title().ask().choices:
        if choice.id not in ("continue", "language", "title.quit"):
            assert choice.run().ask().title, choice.id


@pytest.mark.parametrize("game", ["metropolis", "zooloretto"])
def test_a_game_is_set_up_left_and_continued(game):
    assert "New game" in typed(game, "")
    assert "New game" not in (said := typed("continue")) and "Sage" in said


def test_settings_skins_and_profiles_are_changed_for_good():
    said = typed(
        "settings", "2 light", "property skin", "1 2", "", "back", "player settings", "rename", "Ada"
    )
    settings.load()
    assert (settings.theme, settings.values["skin"], profiles.current().name) == ("light", "kyoto", "Ada")
    assert "You play as Ada." in said
