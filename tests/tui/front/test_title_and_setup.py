import subprocess
import sys

import pytest

from engine.record import Player
from tests.tui.driver import SIZES, local_table, running
from tests.tui.front.savings import put, sample
from tui.app.title import TitlePage
from tui.play.setup.new_game import NewGame
from tui.players import profiles
from tui.prefs.settings import settings
from tui.screens.setup import SetupPage
from tui.table.page import Table

FIRST_FRAME = """
import sys
from tui.app.app import MeepleApp
from tui.cli import main
from tui.kit.canvas import Canvas, Sheet
from tui.app.title import TitlePage
page = TitlePage()
page.app = MeepleApp()
page.paint(Canvas(Sheet(80, 24)))
print(*sys.modules)
"""


def seats(user):
    return [(player.name, player.kind) for player in user.page.match.players]


def test_the_first_frame_imports_nothing_slow():
    printed = subprocess.run([sys.executable, "-c", FIRST_FRAME], capture_output=True, text=True, check=True)
    slow = {"pydantic", "tomlkit", "sqlite3", "metropolis", "zooloretto", "miniaudio", "filelock", "babel"}
    assert "textual" in printed.stdout.split() and not slow & set(printed.stdout.split())


@pytest.mark.parametrize("size", SIZES)
async def test_the_title_screen(size, snapshot):
    async with running(size=size) as user:
        assert user.picture() == snapshot


@pytest.mark.parametrize(
    ("label", "page"),
    [
        ("Metropolis", "SetupPage"),
        ("Zooloretto", "SetupPage"),
        ("Saved games", "SavedGamesPage"),
        ("Ranking", "RankingPage"),
        ("Player statistics", "StatisticsPage"),
        ("Player settings", "ProfilesPage"),
        ("Settings", "SettingsPage"),
        ("Effect options", "EffectsPage"),
        ("Effects volume", "SoundPage"),
        ("Online play", "OnlineForm"),
        ("Host a game", "OnlineForm"),
    ],
)
async def test_the_title_leads_everywhere_and_back(label, page):
    async with running() as user:
        await user.click(label)
        assert type(user.page).__name__ == page and label.lower() in user.text.splitlines()[0].lower()
        await user.press("escape")
        assert isinstance(user.page, TitlePage)


@pytest.mark.parametrize(("keys", "page"), [(["up"], "Table"), ([], "RuleBookPage")])
async def test_each_game_has_its_guided_game_and_its_rule_book(keys, page):
    async with running() as user:
        await user.press("right", *keys, "enter", "down", "enter")
        assert type(user.page).__name__ == page and "zooloretto" in user.text.lower()


async def test_enter_twice_starts_a_game_against_two_characters():
    async with running() as user:
        await user.press("enter", "enter")
        assert seats(user) == [("Player 1", "human"), ("Sage", "cpu:normal"), ("Puddle", "cpu:normal")]
        players = user.page.match.players
        assert [player.temperament for player in players] == [None, "cautious", "bold"]
        assert players[0].profile == profiles.current().id


async def test_continue_describes_the_latest_game_and_goes_on_with_it():
    async with running(local_table("zooloretto")) as user:
        game_id = user.page.match.header.id
        user.page.close()
        await user.sees("Zooloretto, round 1: ● Ada and ▲ Ben")
        await user.press("enter")
        assert user.page.match.header.id == game_id


async def test_with_nothing_to_continue_it_says_so():
    async with running() as user:
        await user.click("Continue")
        assert isinstance(user.page, TitlePage) and "no unfinished game" in user.text.splitlines()[0]


async def test_the_language_switches_from_the_title_and_is_remembered():
    async with running() as user:
        await user.click("日本語")
        assert "遊び方" in user.text
    settings.load()
    assert settings.language == "ja"


async def test_a_set_up_made_by_keys_is_played_and_remembered():
    wanted = [("Player 1", "human"), ("Ben", "human"), ("Rusty", "cpu:hard"), ("Mochi", "cpu:normal")]
    async with running(SetupPage(NewGame("metropolis"))) as user:
        await user.press("down", "right", "down", "down", "left", "left")
        await user.press("enter", "up", "up", "enter", *"Ben", "enter", "escape")
        await user.press(
            "down", "right", "down", "enter", "down", "down", "enter", "right", "enter", "escape"
        )
        await user.press("up", "enter", "down", "down", "enter", "right", "enter", "escape", "s")
        assert seats(user) == wanted
        assert user.page.match.players[1].profile == profiles.load()[1].id
        user.app.open_page(SetupPage(NewGame("metropolis")))
        await user.press("enter")
        assert seats(user) == wanted


async def test_a_cpu_gives_way_when_a_person_takes_its_looks_by_mouse_and_the_profile_remembers():
    async with running(SetupPage(NewGame("metropolis"))) as user:
        await user.click("Player 1")
        for words in ("Character and token", "Sage", "♥", "OK", "Done"):
            await user.click(words, -1 if words == "Sage" and user.text.count("Sage") > 1 else 0)
        await user.click("⏎ Start the game" if "⏎ Start" in user.text else "s Start the game")
        assert [player.character for player in user.page.match.players] == ["owl", "robot", "frog"]
        assert (profiles.current().character, profiles.current().token) == ("owl", "heart")


async def test_a_games_own_options_are_used_and_remembered():
    async with running(SetupPage(NewGame("zooloretto"))) as user:
        await user.press("end", "right", "enter")
        user.app.open_page(SetupPage(NewGame("zooloretto")))
        await user.press("enter")
        assert user.page.match.header.options == {"boxed": True}


async def test_a_random_first_player_turns_the_seats_round(monkeypatch):
    monkeypatch.setattr("tui.play.setup.new_game.randbelow", lambda count: count - 1)
    async with running(SetupPage(NewGame("zooloretto"))) as user:
        await user.press("enter")
        assert [name for name, _kind in seats(user)] == ["Puddle", "Player 1", "Sage"]


async def test_format_1_of_the_last_set_up_follows_the_current_profile(home):
    put(home / "set-ups" / "metropolis.json", sample("set-up-v1.json"))
    profiles.choose(profiles.create("Ben").id)
    async with running(SetupPage(NewGame("metropolis"))) as user:
        await user.press("enter")
        assert seats(user) == [("Ben", "human"), ("Mochi", "cpu:hard")]
        assert user.page.match.header.clock.limit == 1800


@pytest.mark.parametrize(
    ("old", "new"),
    [("{", ""), ("cpu:hard", "cpu:bot.py"), ('"options": {}', '"options": {"x": 1}'), (": 1,", ": 2,")],
)
async def test_a_last_set_up_that_cannot_be_used_is_ignored(home, old, new):
    put(home / "set-ups" / "metropolis.json", sample("set-up-v1.json").replace(old, new))
    async with running(SetupPage(NewGame("metropolis"))) as user:
        await user.press("enter")
        assert isinstance(user.page, Table) and len(seats(user)) == 3


async def test_with_given_players_it_only_chooses_who_takes_their_seats(home):
    given, chosen = [Player(name="Ada"), Player(name="Bot", kind="cpu:mine.py")], []
    async with running(SetupPage(NewGame("zooloretto", given, chosen.extend))) as user:
        assert "Players" not in user.text and "Boxed" not in user.text
        await user.press("down", "right", "s")
        assert [player.kind for player in chosen] == ["cpu:easy", "cpu:mine.py"]
        assert not isinstance(user.page, SetupPage) and not (home / "set-ups").exists()


async def test_a_cpus_row_explains_its_level_and_introduces_its_character():
    async with running(size=(120, 40)) as user:
        await user.press("enter", "down", "down", "down", "left")
        for words in ("Easy makes mistakes", "keeps money back", "An owl who keeps", "No need to hurry"):
            assert words in user.text
