from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import GameError, load_game
from tests.tui.driver import running
from tests.tui.front.savings import SAVINGS, put, sample
from tui.play.setup.profiles import Profiles
from tui.play.setup.rule_sets import change_sets, read_sets
from tui.players import profiles
from tui.players.profiles import Profile
from tui.players.seating import default_seats, seat_players
from tui.prefs.viewer import OWNER
from tui.screens.profiles import ProfilesPage

HANAKO = Profile("5f0c2a7e91b3d4c8", "はなこ", "cat", "heart")


def names():
    return [profile.name for profile in profiles.load()]


@pytest.mark.parametrize("saving", SAVINGS.values(), ids=SAVINGS)
def test_format_1_reads_the_same_however_it_is_saved(saving):
    put(profiles.path(), saving(sample("profiles-v1.json")))
    assert profiles.load() == [Profile("first", "Ada", "owl", "star"), HANAKO]
    assert (profiles.current(), profiles.fault()) == (HANAKO, None)


def test_the_first_profile_needs_no_file_and_keeps_its_id_when_renamed():
    first = profiles.current()
    assert first.name == "Player 1" and not profiles.path().exists()
    profiles.rename(first.id, " Ada ")
    assert (profiles.current().id, profiles.current().name) == (first.id, "Ada")


def test_deleting_the_current_profile_makes_another_current_but_the_last_one_stays():
    ben = profiles.create("Ben")
    assert (ben.character, ben.token) == ("owl", "peak")
    profiles.choose(ben.id)
    profiles.delete(ben.id)
    assert profiles.current().id == "first"
    with pytest.raises(GameError, match="last profile"):
        profiles.delete("first")
    with pytest.raises(GameError, match="has been deleted"):
        profiles.rename(ben.id, "Benny")


@pytest.mark.parametrize("name", ["", "  ", "x" * 21, "ＰＬＡＹＥＲ 1"])
def test_a_name_that_is_empty_long_or_taken_is_refused(name):
    with pytest.raises(GameError):
        profiles.create(name)
    assert names() == ["Player 1"]


@pytest.mark.parametrize("damage", ["", '{"profiles": [{"id": "a"', "[]", '{"profiles": [{"id": 1}]}'])
def test_a_damaged_file_loses_no_profile_and_is_kept(damage, home):
    profiles.create("Ben")
    put(profiles.path(), damage)
    assert names() == ["Player 1", "Ben"] and "profiles.json" in str(profiles.fault())
    profiles.create("Cleo")
    assert names() == ["Player 1", "Ben", "Cleo"] and profiles.fault() is None
    assert (home / "profiles.damaged.json").read_text() == damage


def test_a_file_in_a_newer_format_is_left_alone():
    put(profiles.path(), '{"version": 2}')
    with pytest.raises(GameError, match='format "2"'):
        profiles.create("Ben")
    assert profiles.path().read_text() == '{"version": 2}'


def test_writers_of_rule_sets_at_the_same_time_lose_nothing(monkeypatch):
    monkeypatch.setattr("engine.storage.locks.WAIT_SECONDS", 120)
    game = load_game("metropolis")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: change_sets(game, name, {}), "abcdefgh"))
    assert sorted(entry.name for entry in read_sets(game).sets) == [*"abcdefgh"]


def test_writers_at_the_same_time_lose_nothing(monkeypatch):
    monkeypatch.setattr("engine.storage.locks.WAIT_SECONDS", 120)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(profiles.create, "abcdefgh"))
    assert sorted(names()) == ["Player 1", *"abcdefgh"]


def test_a_visitor_neither_reads_nor_changes_the_profiles(monkeypatch):
    put(profiles.path(), sample("profiles-v1.json"))
    monkeypatch.setattr(OWNER, "at_home", False)
    profiles.rename(profiles.current().id, "Visitor")
    assert names() == ["Player 1"] and profiles.path().read_text("utf-8") == sample("profiles-v1.json")


def test_the_command_line_seats_profiles_by_name_and_gives_everyone_looks_of_their_own():
    put(profiles.path(), sample("profiles-v1.json"))
    assert seat_players(default_seats(3))[0].profile == HANAKO.id
    players = seat_players(["cpu:hard", "ada", "Puddle", "Zed", "cpu"])
    assert [player.profile for player in players] == [None, "first", None, None, None]
    assert [(player.name, player.temperament) for player in players if player.level] == [
        ("Mochi", "stubborn"),
        ("Poppy", "dealer"),
    ]
    assert len({player.character for player in players}) == len({player.token for player in players}) == 5


async def test_profiles_are_created_dressed_chosen_renamed_and_deleted_by_keys():
    async with running(ProfilesPage(Profiles())) as user:
        await user.press("n", *"Ben", "enter", "c", "right", "down", "left", "left", "enter", "enter")
        ben = profiles.current()
        assert (ben.name, ben.character, ben.token) == ("Ben", "frog", "clover")
        await user.press("r", "ctrl+u", "enter")
        assert "A name has 1 to 20 characters" in user.text
        await user.press(*"Bo", "enter")
        assert names() == ["Player 1", "Bo"] and "Bo" in user.text
        await user.press("d", "enter")
        assert len(names()) == 2
        await user.press("d", "y")
        assert names() == ["Player 1"] and "Bo " not in user.text
