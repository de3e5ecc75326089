"""Walks every page and both tables: no English in Japanese, only ASCII in ASCII mode, and nothing cut off."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from engine import load_game
from engine.core.errors import GameError
from engine.match import Match
from engine.online.client.client import Client
from engine.online.wire import news
from engine.online.wire.address import Address
from engine.record import Player
from engine.record_file import record_data, write_record
from tests.engine.blunders import BLUNDERS
from tests.tui import driver
from tests.tui.driver import SIZES, UPRIGHT, local_table, running
from tests.tui.front.inspector import Inspector
from tests.tui.front.savings import put
from tests.tui.metropolis import positions as city
from tests.tui.monkey import Monkey
from tests.tui.replay.viewer import replay_table
from tests.tui.zooloretto import positions as zoo
from tui import sound
from tui.app.app import MeepleApp
from tui.archive.browser import SavedGamesPage
from tui.online.host_page import HostingPage
from tui.online.lobby import LobbyPage
from tui.play.archive.saved import SavedGames
from tui.play.online.host_form import RunningServer
from tui.play.online.hosting import Hosting, HostOptions
from tui.play.online.link import Link
from tui.play.online.lobby import Lobby
from tui.play.online.people import Person, appearance
from tui.play.preferences import Preferences
from tui.play.replay.puzzles import Puzzles
from tui.play.setup.new_game import NewGame
from tui.players import profiles
from tui.players.seating import seat_players
from tui.prefs.folders import games_folder
from tui.prefs.settings import KNOWN, settings
from tui.puzzles.page import PuzzlesPage
from tui.screens.settings import SettingsPage
from tui.screens.setup import SetupPage

MODES = {
    "japanese": {"language": "ja"},
    "ascii": {"ascii": True, "currency": "€"},
    "upright": {},
}
NAMES = {
    "japanese": ["あき", "べん", "くみ", "だい", "えみ", "ふみ"],
    "ascii": driver.NAMES,
    "upright": driver.NAMES,
}
ADDRESS, CODE, GAMES = Address.read("127.0.0.1:1"), "panda-4827", ["metropolis", "zooloretto"]


@pytest.fixture(params=MODES)
def inspector(request, monkeypatch, tmp_path):
    inspector, paint = Inspector(request.param), MeepleApp.paint

    def paint_and_read(app):
        paint(app)
        inspector.read(app)

    async def never_dial(client):
        pytest.fail("The tour must connect nowhere.")

    folder = tmp_path / "empty"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(MeepleApp, "paint", paint_and_read)
    monkeypatch.setattr(Client, "connect", never_dial)
    monkeypatch.setattr("tui.play.title._switch_language", lambda: None)
    monkeypatch.setattr("tui.play.setup.new_game.new_seed", lambda: 1)
    monkeypatch.setattr("tui.play.setup.new_game.randbelow", lambda count: 0)
    monkeypatch.setattr(driver, "NAMES", NAMES[request.param])
    if request.param == "upright":
        monkeypatch.setattr(driver, "USUAL_SIZE", UPRIGHT)
    monkeypatch.setattr(sound, "status", lambda: sound.SpeakerStatus.NO_DEVICE)
    monkeypatch.setattr(settings, "change", lambda **values: None)
    settings.override(**MODES[request.param], banners=True, table_talk=True)
    return inspector


@pytest.fixture
def no_exit(monkeypatch):
    monkeypatch.setattr(MeepleApp, "exit", lambda *args, **kwargs: None)


def save_a_finished_game(game, options):
    """With the first seat then marked as the first profile's, so that it has statistics."""
    match = Match.new(load_game(game), seat_players(["cpu:easy"] * 2), options, seed=2)
    match.run()
    person = Player(name=driver.NAMES[0], profile="first")
    record = match.record().model_copy(update={"players": [person, match.players[1]]})
    write_record(games_folder() / f"{game}.json", record)


class UnpluggedClient(Client):
    """It has no socket: every request succeeds, and the test says what the server would."""

    def __init__(self):
        super().__init__(ADDRESS, appearance(profiles.current()))
        self.welcome = news.Welcome(version=1, secret="s" * 32, games=GAMES)
        self.connection = SimpleNamespace(close=lambda: None)

    async def run(self):
        await asyncio.Event().wait()

    def send(self, request):
        answer = asyncio.get_running_loop().create_future()
        answer.set_result(None)
        return answer

    def hear(self, message):
        self._take_in(message)
        self._tell(message)


def test_the_inspector_finds_what_it_looks_for():
    assert Inspector("japanese").strangers("esc 戻る  CPU 強い  Roll /tmp/a/b.json") == {"Roll"}
    assert Inspector("ascii").strangers("a ─ b") == {"─"}


async def test_every_page_that_the_title_leads_to(inspector, no_exit):
    save_a_finished_game("metropolis", {"max_rounds": 3})
    save_a_finished_game("zooloretto", {})
    async with running() as user:
        await inspector.tour(user)
    inspector.assert_saw("JoinForm HostForm")
    pages = "Title Setup Settings Effects Sound Keymap Skin Profiles RuleBook Ranking Statistics SavedGames"
    inspector.assert_saw(" ".join(f"{name}Page" for name in f"{pages} Review".split()))
    inspector.assert_saw(
        "Table GameMenuDialog GeneralPanel Controls LogDialog LooksPicker KeyCatcher FilePicker"
    )


@pytest.mark.parametrize("game", GAMES)
async def test_every_choice_of_a_new_game(inspector, game):
    async with running(SetupPage(NewGame(game))) as user:
        await user.press("down", "down", "enter")
        await inspector.tour(user)
        user.page.dialogs.clear()
        for _row in range(10):
            await user.press("right", "right", "right", "right", "down")
    inspector.assert_saw("SetupPage SeatMenu")


async def test_faults_in_the_settings_and_a_damaged_game(inspector):
    inspector.allowed |= {"volume", "draw"}
    with pytest.raises(GameError) as wrong:
        KNOWN["volume"].read(300)
    settings.faults.append(settings.fault(wrong.value))
    record = record_data(Match.new(load_game("zooloretto"), seat_players(["cpu:easy"] * 2)).record())
    put(games_folder() / "1.json", json.dumps(record | {"moves": ["1 draw"]}))
    for page in (SettingsPage(Preferences()), SavedGamesPage(SavedGames())):
        async with running(page) as user:
            await user.until(lambda: "1.json" in user.text or isinstance(user.page, SettingsPage))
            await user.press("end", "enter")
    inspector.assert_saw("message damaged")


@pytest.mark.parametrize("game", GAMES)
async def test_the_lobby_a_waiting_room_and_an_online_table(inspector, no_exit, game):
    me, friend, other = driver.NAMES[:3]
    players = [Player(name=me), Player(name=friend), *seat_players(["cpu:easy"] * 2)[:1]]
    chairs = [
        news.Chair(player=player, ready=seat == 2, present=True, creator=seat == 0)
        for seat, player in enumerate(players)
    ]
    setup = news.SetupShown(game=game, seats=3, private=True, decision_seconds=60)
    view = news.TableNews(code=CODE, setup=setup, playing=False, chairs=chairs, spectators=[other], seat=0)
    match = Match.new(load_game(game), players, seed=1)
    rows = [
        news.Summary(code=CODE, game=game, seats=3, names=[friend], playing=playing)
        for playing in (False, True)
    ]
    steps = [
        [news.Tables(tables=rows, people=3)],
        [view.model_copy(update={"creator": True, "chairs": [*chairs[:2], None]})],
        [news.Chat(lines=[news.ChatLine(number=1, name=friend, seat=1, text=me)]), view],
        [
            view.model_copy(update={"playing": True}),
            news.GameSoFar(
                record=record_data(match.record()), seat=0, status=news.Status(asked=1, seconds=60)
            ),
        ],
    ]
    async with running() as user:
        client = UnpluggedClient()
        user.app.open_page(LobbyPage(Lobby(Link(client, Person(profiles.current())))))
        for messages in steps:
            for message in messages:
                client.hear(message)
            await user.settle()
            await inspector.tour(user)
        client.connection = None
        user.app.paint()
    inspector.assert_saw("LobbyPage OnlineForm RankingDialog ChatDialog WaitingRoomPage Table GameMenuDialog")


async def test_the_page_of_a_host(inspector):
    hosting = Hosting(HostOptions())
    store = SimpleNamespace(damage=SimpleNamespace(found=[]))
    hosting.server = SimpleNamespace(
        has_password=True, lobby=SimpleNamespace(guests={}, tables={}, store=store)
    )
    hosting.addresses, hosting.private = [ADDRESS], True
    async with running(HostingPage(RunningServer(hosting))) as user:
        await inspector.tour(user)
    inspector.assert_saw("HostingPage")


async def test_every_panel_of_metropolis(inspector):
    for scene in city.SCENES.values():
        table, keys = scene()
        async with running(table) as user:
            await user.press(*keys.split())
    inspector.assert_saw("BankruptcyPanel HelperPanel OfferPanel TurnPanel MetropolisResult")


async def test_metropolis_under_random_keys(inspector):
    async with running(city.table(city.ruinous(), seats=["human", "human", "cpu:easy", "cpu:easy"])) as user:
        await user.press("b", "escape", "t")
        monkey = Monkey(user, 1, [UPRIGHT, (58, 44)] if user.app.upright else SIZES)
        for _step in range(120):
            await monkey.step()
    inspector.assert_saw("TurnPanel AssetsPanel TradePanel")


async def test_zooloretto_under_random_keys(inspector):
    seats = ["human", "human", "cpu:easy", "human", "human"]
    async with running(local_table("zooloretto", seats, position=zoo.FIVE)) as user:
        await user.press("d", "enter", "t", "enter", "enter")
        monkey = Monkey(user, 1, [UPRIGHT, (58, 44)] if user.app.upright else SIZES)
        for _step in range(150):
            await monkey.step()
    inspector.assert_saw("TurnPanel LoadPanel TakePanel PlacePanel")


async def test_the_start_and_the_result_of_zooloretto(inspector):
    async with running(local_table("zooloretto")):
        pass
    async with zoo.at_table(
        zoo.last_turn(zoo.zoo("panda / kiosk", barn="camel"), zoo.zoo("elephant"))
    ) as user:
        await user.press("t", "enter")
    inspector.assert_saw("WelcomePanel ZooResult")


async def test_every_money_action_of_zooloretto(inspector):
    for position, key in [*((zoo.FIVE, key) for key in "mbcvn"), (zoo.PAIR, "s"), (zoo.PAIR, "e")]:
        async with zoo.at_table(position) as user:
            await user.press(key, "enter", "enter")
    inspector.assert_saw("MoneyPanel ScorePanel UnseenPanel")


@pytest.mark.parametrize("blunder", [BLUNDERS[0], BLUNDERS[-2]], ids=GAMES)
async def test_the_coach(inspector, blunder):
    match = blunder.match(names=(f"{driver.NAMES[0]}@first", *driver.NAMES[1:3]))
    async with running(replay_table(match, review=True)) as user:
        session = user.app.pages[-2].session
        await user.until(lambda: user.page.review.done)
        await user.press("tab", "tab", "tab", "enter")
        await user.until(lambda: session.analysis.ask().obvious)
        await user.press("down", "down", "down", "y", "escape", "r", "m", "f5")
        user.page.session.asker.play(match.history[-1][1])
        await user.press("f5", "i")
        user.app.open_page(PuzzlesPage(Puzzles(blunder.game)))
        await user.press("end", "enter", "f5", "i")
    inspector.assert_saw("ReviewPage AnalysisPanel TrialTable PuzzleTable GeneralPanel PuzzlesPage")


async def test_pause_rest_and_a_small_window(inspector):
    async with running(city.table(seats=["human", "human", "cpu:easy", "cpu:easy"])) as user:
        await user.press("p", "p", "z", "enter", "z")
        await user.resize(60, 20)
    inspector.assert_saw("Table QuestionDialog")
