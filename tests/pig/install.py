"""Installs Pig for one test: builds its wheel and unpacks it, which is all that pip does with one."""

import os
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from engine import load_game
from tui.play.keys import KEYS
from tui.play.plugin import load_game_plugin
from tui.prefs.settings import KNOWN
from tui.words import i18n


@cache
def _site():
    site = TemporaryDirectory()
    (wheel,) = WheelBuilder(str(Path(__file__).parent)).build(directory=site.name, versions=["standard"])
    with ZipFile(wheel) as packed:
        packed.extractall(site.name)
    return site


@contextmanager
def pig_installed():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(_site().name)
        patch.setenv("PYTHONPATH", _site().name, prepend=os.pathsep)
        patch.setattr(i18n, "_folders", [*i18n._folders])
        try:
            yield load_game("pig")
        finally:
            for registry, name in ((KEYS, "pig.hold"), (KNOWN, "pig_pot"), (sys.modules, "pig.table")):
                registry.pop(name, None)
            for cached in (load_game, load_game_plugin, i18n.catalogue):
                cached.cache_clear()
