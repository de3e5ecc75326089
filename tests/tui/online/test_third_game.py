"""Pig, installed as a package of its own, is played at home and online with no edit to Meeple."""

import pytest

from engine.record_file import open_match
from tests.pig.install import pig_installed
from tests.tui.driver import local_table, running
from tests.tui.front.savings import put
from tests.tui.online.friends import caught_up, online, reaches
from tui.app.setting_checks import late_faults
from tui.cli import main
from tui.play.plugin import GamePlugin, load_game_plugins
from tui.prefs.folders import games_folder
from tui.prefs.settings import settings
from tui.table.page import Table


@pytest.fixture(autouse=True)
def pig():
    with pig_installed():
        load_game_plugins()
        yield


async def play_out(*users, hold="b"):
    def asked():
        return [user for user in users if user.page.acting is not None]

    def over():
        return all(user.page.match.over for user in users)

    while await users[0].until(lambda: asked() or over()) or not over():
        for user in asked():
            await user.press(hold if user.page.state.pot >= 8 else "enter")
    (file,) = games_folder().glob("pig-*.json")
    assert (saved := open_match(file)).result.reason == "rules" and max(saved.state.scores) >= 50
    assert {str(move) for _state, move in saved.history} >= {"0 roll", "0 hold"}
    return file


async def test_at_home_from_the_title_screen_to_the_ranking(home, monkeypatch, capsys):
    monkeypatch.setattr("tui.play.local.randbelow", lambda limit: 3)
    put(home / "settings.toml", 'pig_pot = "Dots"\n[keys]\n"pig.hold" = "f2"\n')
    quick = dict(settings.values)
    settings.load()
    settings.override(**quick)
    assert settings.faults == late_faults() == []
    async with running() as user:
        await user.click("Guided first game")
        await user.press("down", "enter")
        assert "has no guided game" in user.text
        await user.press("escape")
        await user.click("Pig")
        await user.press("enter")
        await user.sees("Roll the die")
        await user.press("?")
        assert "a 1 loses the pot" in user.text
        await user.press("escape")
        while not user.page.state.pot:
            await user.until(lambda: user.page.acting is not None)
            await user.press("enter")
        assert "●●" in user.text and "f2 Hold at" in user.text
        settings.override(language="ja")
        assert "ピッグ" in user.text and "点で止める" in user.text
        settings.override(language="en")
        file = await play_out(user, hold="f2")
        await user.sees("Rematch")
        await user.press("r", "end")
        await user.sees("banks")
        await user.press("escape")
        await user.click("Ranking")
        await user.click("▸ Ranking")
        await user.sees("CPU normal")
        assert "Pig" in user.text
    for command, words in ((f"replay {file} --log", "rolls a"), ("stats", "Pig"), ("rules pig", "Your turn")):
        with pytest.raises(SystemExit, match="0"):
            main(command.split())
        assert words in capsys.readouterr().out


async def test_online_from_the_lobby_with_a_cpu_of_the_servers(rig):
    async with online(rig) as ada, online(rig, "Ben") as ben:
        await ada.press("n", "right", "enter")
        await ben.sees("Pig")
        await ben.press("enter")
        await ben.sees("I am ready")
        await ben.press("enter")
        await ada.sees("✓ ready")
        await ada.press("c", "home", "enter")
        await ada.sees("Everyone is ready.")
        await ada.press("enter")
        for user in (ada, ben):
            await reaches(user, Table)
        await play_out(ada, ben)
        await caught_up(ada, ben)
        assert ada.page.match.record().moves == ben.page.match.record().moves
        await ben.sees("Result")


async def test_a_narrator_is_enough_to_play_on_screen(monkeypatch):
    monkeypatch.setattr("pig.table.PigPlugin.asker", GamePlugin.asker)
    async with running(table := local_table("pig", moves=["0 roll", "* die 4"])) as user:
        assert "rolls a 4" in user.text and user.sheet.overflow == []
        await user.click("Hold at 4")
        assert table.match.state.scores[0] == 4 and "Ben: your move" in user.text
