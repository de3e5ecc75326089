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
from tui.play.online import seat_secrets
from tui.play.online.records import keep_record
from tui.players import profiles
from tui.prefs.folders import games_folder

SERVER = Address("192.168.1.20")


def keyring(profile="first"):
    return seat_secrets.SeatSecrets(profile)


def secret(letter):
    return Secret(letter * 32, SERVER.location)


@pytest.fixture(autouse=True)
def sample(home):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("samples") / "online-1.json", seat_secrets.servers_file())


def test_a_file_of_version_1_gives_each_profile_its_own_secrets():
    assert seat_secrets.recall().address == "192.168.1.20:7654" and keyring().secrets() == [secret("a")]
    assert keyring("other").secrets() == []


def test_a_file_of_version_2_opens():
    shutil.copy(Path(__file__).with_name("samples") / "online-2.json", seat_secrets.servers_file())
    assert keyring().secrets() == [secret("a")._replace(issuer=keyring().fingerprint(SERVER.location))]


def test_a_second_window_is_the_same_player():
    first, second = keyring(), keyring()
    assert first.secrets() == second.secrets() == [secret("a")]


@pytest.mark.parametrize("damage", ["", "{oops", "{}", "[]", '{"version": 2, "secrets": [{"secret": 1}]}'])
def test_a_damaged_file_loses_no_seat_and_says_so(damage, home):
    keyring().keep(secret("a"), None)
    seat_secrets.servers_file().write_text(damage)
    assert keyring().secrets() == [secret("a")]
    keyring().keep(secret("c"), None)
    said = str(seat_secrets.take_damage())
    assert "online.json" in said and "come from the spare copy" in said
    assert keyring().secrets() == [secret("c"), secret("a")] and seat_secrets.take_damage() is None
    assert (home / "online.damaged.json").read_text() == damage
    assert is_private(seat_secrets.servers_file()) and is_private(home / "online.spare.json")


def test_a_damaged_file_without_a_spare_is_kept_and_named(home):
    seat_secrets.servers_file().write_text("{oops")
    keyring().keep(secret("c"), None)
    assert keyring().secrets() == [secret("c")] and "no spare copy" in str(seat_secrets.take_damage())
    assert (home / "online.damaged.json").read_text() == "{oops"


def test_a_file_in_a_newer_format_is_left_alone():
    seat_secrets.servers_file().write_text('{"version": 3}')
    (ring := keyring()).keep(secret("c"), None)
    assert 'format "3"' in str(ring.fault) and seat_secrets.servers_file().read_text() == '{"version": 3}'


def test_a_record_is_kept_once_and_a_namesake_is_not_taken_for_the_user():
    own = profiles.current()
    players = [Player(name=own.name), Player(name=f"{own.name}x")]
    data = record_data(Match.new(load_game("zooloretto"), players).record())
    path = keep_record(data, 1, own)
    assert keep_record(data, 1, own) == path and [*games_folder().glob("*.json")] == [path]
    namesake, user = read_record(path).players
    assert user.profile == own.id and namesake.profile.startswith("online:")
