"""Installs Pig for one test. Its folder holds the package metadata that pip would write."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from engine import load_game

FOLDER = str(Path(__file__).parent)


@contextmanager
def pig_installed():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        patch.setenv("PYTHONPATH", FOLDER, prepend=os.pathsep)
        try:
            yield load_game("pig")
        finally:
            load_game.cache_clear()
