"""The secrets that this machine keeps for servers, and the records that it gets from them."""

import shutil
from pathlib import Path

import pytest

from engine import load_game
from engine.match import Match
from engine.online.client.keyring import Secret
from engine.online.wire.address import Address
from engine.record import Player
from engine.record_file import read_record, record_data
from tests.tui.front.savings import is_private
from tui.online import memory
from tui.online.records import keep_record
from tui.players import profiles
from tui.prefs.folders import games_folder

SERVER = Address("192.168.1.20")


def keyring(profile="first"):
    found = memory.SeatSecrets(SERVER, profile)
    found.release()
    return found


def secret(letter):
    return Secret(letter * 32, SERVER.location)


@pytest.fixture(autouse=True)
def sample(home):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("samples") / "online-1.json", memory.servers_file())


def test_a_file_of_version_1_gives_each_profile_its_own_secrets():
    assert memory.recall().address == "192.168.1.20:7654" and keyring().secrets() == [secret("a")]
    assert keyring("other").secrets() == []


def test_a_file_of_version_2_opens():
    shutil.copy(Path(__file__).with_name("samples") / "online-2.json", memory.servers_file())
    assert keyring().secrets() == [secret("a")._replace(issuer=keyring().fingerprint(SERVER.location))]


def test_a_second_window_is_another_player():
    first = memory.SeatSecrets(SERVER, "first")
    keyring().keep(secret("b"), None)
    assert (first.secrets(), keyring().secrets()) == ([secret("a")], [secret("b")])
    first.release()
    assert keyring().secrets() == [secret("a")]


def test_a_damaged_file_is_set_aside(home):
    memory.servers_file().write_text("{oops")
    keyring().keep(secret("c"), None)
    assert keyring().secrets() == [secret("c")] and is_private(memory.servers_file())
    assert "{oops" in [file.read_text() for file in home.glob("online*")]


def test_a_record_is_kept_once_and_a_namesake_is_not_taken_for_the_user():
    own = profiles.current()
    players = [Player(name=own.name), Player(name=f"{own.name}x")]
    data = record_data(Match.new(load_game("zooloretto"), players).record())
    path = keep_record(data, 1, own)
    assert keep_record(data, 1, own) == path and [*games_folder().glob("*.json")] == [path]
    namesake, user = read_record(path).players
    assert user.profile == own.id and namesake.profile.startswith("online:")
