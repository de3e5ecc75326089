"""The secrets that this machine keeps for servers, and the records that it gets from them."""

import shutil
from pathlib import Path

import pytest

from engine import load_game
from engine.match import Match
from engine.online.wire.address import Address
from engine.record import Player
from engine.record_file import read_record, record_data
from tui.online import memory
from tui.online.records import keep_record
from tui.players import profiles
from tui.prefs.folders import games_folder

SERVER = Address("192.168.1.20")


def identity(address=SERVER, profile="first"):
    found = memory.Identity(address, profile)
    found.release()
    return found


@pytest.fixture(autouse=True)
def sample(home):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("samples") / "online-1.json", memory.path())


def test_a_file_of_version_1_gives_each_server_only_its_own_secret():
    assert memory.recall().address == "192.168.1.20:7654" and identity().secret == "a" * 32
    assert identity(SERVER._replace(port=9)).secret is None and identity(profile="other").secret is None


def test_a_second_window_is_another_player():
    first = memory.Identity(SERVER, "first")
    identity().keep("b" * 32)
    assert (first.secret, identity().secret) == ("a" * 32, "b" * 32)
    first.release()
    assert identity().secret == "a" * 32


def test_a_damaged_file_is_set_aside(home):
    memory.path().write_text("{oops")
    identity().keep("c" * 32)
    assert identity().secret == "c" * 32 and memory.path().stat().st_mode & 0o077 == 0
    assert "{oops" in [file.read_text() for file in home.glob("online*")]


def test_a_record_is_kept_once_and_a_namesake_is_not_taken_for_the_user():
    own = profiles.current()
    players = [Player(name=own.name), Player(name=f"{own.name}x")]
    data = record_data(Match.new(load_game("zooloretto"), players).record())
    path = keep_record(data, 1, own)
    assert keep_record(data, 1, own) == path and [*games_folder().glob("*.json")] == [path]
    namesake, user = read_record(path).players
    assert user.profile == own.id and namesake.profile.startswith("online:")
