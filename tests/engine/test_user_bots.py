import sys
from pathlib import Path

import pytest

from engine import BadSetup, GameError, load_bot, load_game
from engine.match import Match
from engine.record import Player
from engine.user_bots import load_user_bot

METHOD = "    def choose(self, state, seat, history):\n        return state.legal_moves()[0]\n"
BOT = f"class First:\n{METHOD}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture
def game():
    return load_game("zooloretto")


def write(text, name="bot.py"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def first_move(spec, game):
    return str(load_user_bot(spec, game, 7).choose(game.start(2), 0, []))


@pytest.mark.parametrize(
    "text",
    [
        BOT,
        f"from engine import Bot\nfrom engine.core.bots import RandomBot\n{BOT}",
        f"class Other:\n    choose = None\nclass Bot:\n{METHOD}",
        f"{BOT}class Second(First): pass\nbot = Second()",
        f"{BOT}class Second(First): pass\ndef make_bot(): return Second()",
        f"from dataclasses import dataclass\n@dataclass\nclass First:\n    seed: 'int'\n{METHOD}",
        f"{BOT}if __name__ == '__main__': raise SystemExit",
        "def choose(state, seat, history): return state.legal_moves()[0]",
        "def choose(state, seat, history): return f'{seat} draw'",
        BOT.replace("\n", "\r\n").encode("utf-8-sig"),
        BOT.encode("utf-16"),
        f"# coding: cp932\n# 動物園\n{BOT}".encode("cp932"),
    ],
    ids=range(12),
)
def test_the_ways_to_write_a_bot(text, game):
    assert first_move(write(text), game) == "0 draw"


def test_a_bot_gets_the_game_and_the_seed_if_it_names_them(game):
    spec = write(f"{BOT}    def __init__(self, seed, game, depth=2): self.got = game, seed, depth")
    assert load_user_bot(spec, game, 7).bot.got == (game, 7, 2)
    assert load_user_bot(spec, game, 8).bot.got == (game, 8, 2)


def test_a_module_in_the_working_folder(game):
    write("from .first import First", "my_zoo_bots/__init__.py")
    write(BOT, "my_zoo_bots/first.py")
    assert first_move("my_zoo_bots.first", game) == first_move("my_zoo_bots:First", game) == "0 draw"


def test_a_file_imports_its_neighbours_and_hides_no_module(game):
    write(BOT, "my bots/zoo_neighbour.py")
    spec = write(
        "import random, zoo_neighbour\nrandom.Random\nbot = zoo_neighbour.First()", "my bots/random.py"
    )
    assert first_move(spec, game) == "0 draw"


def test_a_name_chooses_among_several(game):
    spec = write(f"{BOT}class Second(First): pass")
    with pytest.raises(GameError, match=r"several bots: First, Second. Name one, as in bot.py:Second"):
        first_move(spec, game)
    assert type(load_user_bot("bot.py:Second", game).bot).__name__ == "Second"


@pytest.mark.parametrize(
    ("spec", "text", "said"),
    [
        ("gone.py", "", "gone.py: There is no such file"),
        ("./", "", "It is a folder"),
        ("no_such.module", "", 'There is no module called "no_such.module"'),
        ("bot.py:Third", BOT, 'There is nothing called "Third"'),
        ("bot.py", "", "bot.py: It holds no bot"),
        ("bot.py", "def make_bot(): pass", "bot.py: It holds no bot"),
        ("bot.py", "x = 1\ndef (", "bot.py, line 2: This is not valid Python"),
        ("bot.py", b"# \xff\n", "bot.py, line 1: This is not UTF-8"),
        ("bot.py", "\nimport no_such_module", "bot.py, line 2: Loading the bot raised ModuleNotFoundError"),
        ("bot.py", "raise SystemExit(0)", "line 1: Loading the bot raised SystemExit"),
        ("bot.py", f"{BOT}    def __init__(self, depth): pass", "raised TypeError.*depth"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_a_clear_error(spec, text, said, game):
    write(text)
    with pytest.raises(GameError, match=said):
        load_user_bot(spec, game, 0)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("history.clear()", "AttributeError"),
        ("return 42", 'chose "42"'),
        ("return '1 take 2'", "rule Z5"),
        ("return type('Fake', (), {'seat': 1, 'verb': 'draw'})", "not one of its moves"),
    ],
)
def test_a_mistake_is_a_forfeit_that_leaves_the_history_whole(body, said, game):
    bot = load_user_bot(write(f"def choose(state, seat, history): {body}"), game)
    match = Match.new(game, [Player(name="A"), Player(name="B", kind="cpu:bot.py")], seed=1, bots={1: bot})
    for text in ("0 draw", "* tile coin", "0 load 0"):
        match.play(game.parse(text))
    match.run()
    assert match.result.forfeited == 1 and said in match.result.fault
    assert len(match.history) == 3


def test_only_a_typed_remark_explains_a_move(game):
    explain = "    def explain(self, state, move, history): return [Why(), 'text'][move]\n"
    spec = write(f"from engine import Remark\nclass Why(Remark): template = 'Why not'\n{BOT}{explain}")
    bot = load_user_bot(spec, game)
    assert [str(bot.explain(None, move, [])) for move in range(3)] == ["Why not", "None", "None"]


def test_neither_a_record_nor_a_level_loads_code(game):
    spec = write(f"open('loaded', 'w').close()\n{BOT}")
    players = [Player(name=name, kind=f"cpu:{spec}") for name in "AB"]
    match = Match(Match.new(game, players, seed=1).record())
    match.run(move_cap=10)
    with pytest.raises(BadSetup):
        load_bot(game, spec)
    assert len(match.history) == 10 and not Path("loaded").exists()
