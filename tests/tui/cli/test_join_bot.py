"""`meeple join --bot` against a real server on loopback."""

import asyncio
import os
import sys

import pytest

from engine.online.client import bot_player
from engine.online.wire import news, requests
from engine.record_file import read_record
from tests.engine.online.rig import rig, until
from tui.cli.join_bot import seat_bot
from tui.play.online.joining import Destination
from tui.play.online.seat_secrets import recall, secrets_of
from tui.play.online.standings import cells
from tui.players import profiles
from tui.players.cast import Cast
from tui.players.seating import STRANGER_BOT
from tui.prefs.folders import games_folder

__all__ = ["rig"]

FIRST = "def choose(state, seat, history):\n    return state.legal_moves(seat)[0]\n"
BUILDER = """
from engine import load_game

def choose(state, seat, history):
    if seat == state.to_act:
        return load_game("metropolis").fallback(state)
    return next((move for move in state.legal_moves(seat) if move.verb == "build" and len(history) < 2), None)
"""


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(bot_player, "GAP_SECONDS", 0)
    monkeypatch.setattr(bot_player, "RETRY_SECONDS", 0.01)


def written(folder, text, name="keeper.py"):
    (folder / name).write_text(text)
    return str(folder / name)


def run_bot(rig, code, spec):
    return asyncio.create_task(seat_bot(Destination(rig.address, code), spec))


async def open_table(rig, game="zooloretto", **setup):
    host = await rig.client("Ada")
    await host.ask(requests.Create(setup=requests.Setup(game=game, seats=2, **setup)))
    return host


async def start(host, bot):
    await until(lambda: bot.done() or (host.table.chairs[1] and host.table.chairs[1].ready))
    assert not bot.done(), bot.result()
    await host.ask(requests.Start())


async def command(rig, home, *arguments):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "meeple", "join", f"ws://127.0.0.1:{rig.port}", *arguments, "--lang", "en"),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env=os.environ | {"MEEPLE_HOME": str(home)},
    )
    out, err = await process.communicate()
    return process.returncode, out.decode(), err.decode()


async def test_a_bot_plays_to_the_end_through_a_new_run_and_a_restart(rig, tmp_path, capsys):
    host, spec = await open_table(rig), written(tmp_path, FIRST)
    await start(host, bot := run_bot(rig, host.table.code, spec))
    bot.cancel()
    await until(lambda: not host.table.chairs[1].present)
    bot = run_bot(rig, host.table.code, spec)
    host.play_on()
    await until(lambda: len(host.match.history) > 20)
    await rig.kill()
    assert not host.game.finished
    await rig.serve()
    await until(bot.done)
    await bot
    await until(lambda: host.game.finished)

    assert host.record["players"][1].items() >= {"name": "keeper", "bot": True}.items()
    assert host.match.players[1].level is None
    assert not host.absences
    assert Cast(host.match.players).name(1) == "keeper (bot)"
    place = host.match.result.places[1]
    assert f"keeper took place {place} of 2." in capsys.readouterr().out.splitlines()[-1]
    (saved,) = games_folder().glob("*online*.json")
    assert profiles.current().id not in [player.profile for player in read_record(saved).players]
    assert read_record(saved).players[1].profile == f"{STRANGER_BOT}keeper"
    assert len(recall().secrets) == 1
    assert not secrets_of(profiles.current().id)


async def test_a_level_plays_a_league_and_is_rated_as_itself(rig, capsys):
    host = await rig.client("Ada")
    await host.ask(requests.OpenLeague(setup=requests.Setup(game="zooloretto", seats=3), rounds=2, size=3))
    code = host.league.summary.code
    await host.ask(requests.EnrolCpu(code=code, who=requests.Who(name="CPU"), level="easy"))
    bot = run_bot(rig, code.upper(), "Easy")
    for number in (1, 2):
        await until(lambda n=number: bot.done() or (host.league.summary.round == n and host.league.table))
        await host.ask(requests.Enter(code=host.league.table))
        if number == 1:
            await until(lambda: host.game)
            host.play_on()
    await until(bot.done)
    await bot
    assert capsys.readouterr().out.splitlines()[-1].startswith("The league is over: easy took place")
    await host.ask(requests.AskRanking(game="zooloretto"))
    rows = {str(cells(row)["name"]): row.games for row in host.latest(news.Ranking).standings}
    assert rows == {"Ada (you)": 2, "CPU easy": 2, "easy (bot)": 2}


async def test_a_bot_takes_the_floor_and_blocks_no_pause_or_proposal(rig, tmp_path):
    rig.stage({"deeds": {"1": {"owner": 1}, "3": {"owner": 1}}})
    host = await open_table(rig, "metropolis")
    await start(host, bot := run_bot(rig, host.table.code, written(tmp_path, BUILDER)))
    await until(lambda: bot.done() or (len(host.moves) == 2 and host.asked == 0))
    assert host.moves == ["1 build 1", "1 build 3"]
    await host.ask(requests.Pause())
    await until(lambda: host.game.status.paused)
    await host.ask(requests.Pause(on=False))
    await host.ask(requests.Propose(what="stop"))
    await until(bot.done)
    await bot


async def test_a_failing_bot_or_a_refusal_is_one_message(rig, tmp_path):
    host = await open_table(rig)
    code = host.table.code
    for arguments, words in [
        (("panda-1", "--bot", "easy"), "panda-1"),
        ((code, "--bot", written(tmp_path, "import nothing_here", "broken.py")), "nothing_here"),
        ((f"{code}-abcd-abcd-abcd-abcd", "--bot", "easy"), "personal code"),
    ]:
        status, out, err = await command(rig, tmp_path, *arguments)
        assert (status, out, err.count("\n"), words in err) == (1, "", 1, True), err
    assert host.table.chairs[1] is None

    spec = written(tmp_path, "def choose(state, seat, history):\n    return 1 / 0\n")
    await start(host, bot := asyncio.create_task(command(rig, tmp_path, code, "--bot", spec)))
    host.play_on()
    status, _out, err = await bot
    assert (status, err) == (1, "The bot in seat 1 raised ZeroDivisionError: division by zero\n")
    await until(lambda: (1, "dropped") in host.absences)
