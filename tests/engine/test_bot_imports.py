import sys
from pathlib import Path

import pytest

from engine import GameError, load_game
from engine.arena import simulate
from engine.user_bots import load_user_bot

CHOOSE = """
def choose(state, seat, history):
    {inside}
    assert helper.FOLDER == {folder!r}
    return state.legal_moves()[0]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


def bot_in(folder, top="import helper", inside="", helper="helper.py"):
    Path(folder, helper).parent.mkdir(parents=True, exist_ok=True)
    Path(folder, helper).write_text(f"FOLDER = {folder!r}")
    Path(folder, "bot.py").write_text(top + CHOOSE.format(inside=inside, folder=folder))
    return f"{folder}/bot.py"


def forfeits(bots, jobs=1, move_seconds=0):
    tally = simulate("zooloretto", bots, 2, seed=1, jobs=jobs, move_seconds=move_seconds, move_cap=30)
    assert tally.games == 2
    return [str(forfeit.fault) for forfeit in tally.forfeits]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    "way",
    [
        {},
        {"top": "", "inside": "import helper"},
        {"top": "import importlib", "inside": "helper = importlib.import_module('helper')"},
        {"top": "", "inside": "import parts.helper as helper", "helper": "parts/helper.py"},
        {"helper": "helper/__init__.py"},
    ],
    ids=["at the top", "in a move", "by name", "from a folder", "a package"],
)
def test_each_bot_gets_its_own_helper(way, jobs):
    assert forfeits([bot_in("a", **way), bot_in("b", **way)], jobs) == []


@pytest.mark.parametrize("move_seconds", [0, 600])
def test_a_helper_on_pythons_path_does_not_replace_a_bots_own(move_seconds):
    sys.path.insert(0, str(Path.cwd()))  # As `python -m meeple` does.
    assert forfeits([bot_in("."), bot_in("old")], move_seconds=move_seconds) == []


def test_a_helper_is_loaded_once():
    same = "import helper as again; assert again is helper"
    assert forfeits([bot_in("a", inside=same), bot_in("b", inside=same)]) == []


def test_a_bot_without_a_helper_does_not_borrow_one():
    with pytest.raises(GameError, match="No module named 'helper'"):
        forfeits([bot_in("a"), bot_in("b", helper="other.py")])


def test_a_bot_keeps_its_helper_after_it_has_asked_another_bot():
    game, teacher = load_game("zooloretto"), bot_in("a")
    top = f"from engine.user_bots import load_user_bot as load\nimport zooloretto.game\nOTHER = {teacher!r}"
    inside = "load(OTHER, zooloretto.game.GAME).choose(state, seat); import helper"
    assert str(load_user_bot(bot_in("b", top, inside), game).choose(game.start(2), 0, [])) == "0 draw"


def test_a_neighbour_hides_no_standard_or_installed_module():
    bot = bot_in("a", "import helper, colorsys, segno, metropolis")
    for name in ("colorsys", "segno", "metropolis"):
        Path("a", f"{name}.py").write_text("raise RuntimeError")
    assert forfeits([bot, "random"], move_seconds=600) == []
