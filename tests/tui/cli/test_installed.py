"""The command as a user's shell runs it: redirected, in a folder of theirs, completed and mistyped."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import click
import pytest
from click.shell_completion import ShellComplete

from engine.arena import pool
from tests.engine.games import played, saved
from tui.cli import main, meeple


def python(*arguments, cwd, **environment):
    run = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=os.environ | environment, capture_output=True, input=b""
    )
    assert (run.returncode, run.stderr) == (0, b"")
    return run.stdout.decode("utf-8")


@pytest.mark.parametrize(
    ("encoding", "command", "shown"),
    [
        ("cp932", "rules metropolis", "•"),
        ("cp1252", "replay game.json --log --lang ja", "ワゴン"),
        ("cp1252", "simulate zooloretto --seats random,random --games 2 --jobs 1 --lang ja", "勝"),
    ],
)
def test_redirected_output_is_utf_8_whatever_the_code_page(encoding, command, shown, tmp_path):
    saved(tmp_path / "game.json", played(stop=30))
    assert shown in python("-m", "meeple", *command.split(), cwd=tmp_path, PYTHONIOENCODING=encoding)


def test_files_in_the_working_folder_hide_nothing_of_meeples(tmp_path):
    (tmp_path / "rules.py").write_text("raise SystemExit('mine')")
    code = "import engine, tui.metropolis.play.skins; print(engine.load_game(engine.game_names()[0]).name)"
    assert python("-c", code, cwd=tmp_path).strip() == "metropolis"
    shutil.copy(tmp_path / "rules.py", tmp_path / "engine.py")
    assert "Zooloretto" in python("-m", "meeple", "rules", "zooloretto", cwd=tmp_path)


def test_more_jobs_than_a_pool_on_windows_holds(monkeypatch):
    sizes = []
    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda self, jobs, **_: sizes.append(jobs))
    pool.LocalPool(64)
    assert sizes == [61]


@pytest.mark.parametrize(
    ("before", "typed", "offered"),
    [
        ("play", "", "metropolis zooloretto"),
        ("rules", "Z", "zooloretto"),
        ("simulate", "m", "metropolis"),
        ("play zooloretto --seat Me --seat", "cpu:e", "cpu:easy cpu:expert"),
        ("play zooloretto --seat cpu :", "h", "hard"),
        ("play zooloretto --seat cpu", ":", "random easy normal hard expert"),
        ("simulate metropolis --seats", "hard,n", "hard,normal"),
        ("simulate --seats", "h", "hard"),
    ],
)
def test_the_shell_completes_games_and_levels(before, typed, offered):
    items = ShellComplete(meeple, {}, "meeple", "_MEEPLE_COMPLETE").get_completions(before.split(), typed)
    assert " ".join(item.value for item in items) == offered


@pytest.mark.parametrize(
    ("arguments", "english", "japanese"),
    [
        ("paly", 'No such command "paly". Did you mean', "もしかして"),
        ("play metropolis --sead 1", "--seed", "というオプションはありません"),
        ("play", "GAME is missing.", "GAME"),
        ("simulate zooloretto", "--seats is missing.", "--seats"),
        ("play metropolis --seed", "--seed needs a value.", "値が必要です"),
        ("stats --json=1", "--json takes no value.", "値は指定できません"),
        ("play metropolis --seed x", "--seed must be a whole number.", "整数"),
        ("simulate zooloretto --jobs 0", "--jobs must be a whole number from 1 to 1024.", "1〜1024"),
        ("simulate zooloretto --seats a --games 0", "--games must be a whole number, 1 or more.", "1以上"),
        ("rules metropolis --lang fr", "--lang must be one of en, ja.", "どれか"),
        ("rules metropolis now", 'one argument too many: "now"', "余分な引数"),
    ],
)
def test_wrong_usage_is_explained_in_both_languages(arguments, english, japanese, capsys):
    for code, words in (("en", (english, "Usage: meeple")), ("ja", (japanese, "エラー：", "使い方: meeple"))):
        with pytest.raises(SystemExit) as ended:
            main(["--lang", code, *arguments.split()])
        said = capsys.readouterr().err
        assert ended.value.code == 2 and all(word in said for word in words), said
    assert click.core._.__module__ == "gettext"
