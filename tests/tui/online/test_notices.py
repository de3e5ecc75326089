"""Notices, as a real listener on this machine gets them through Apprise."""

import asyncio
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from engine.core.errors import GameError
from engine.online.server.notices import GIVE_UP_SECONDS, LAST_RETRY_SECONDS
from engine.online.wire.limits import DAY
from engine.online.wire.news import Summary
from engine.online.wire.requests import Resign
from tests.engine.online.rig import QUICK, until
from tui.cli.online import serve
from tui.play.online.hosting import Hosting, HostOptions
from tui.play.online.notices import NoticeWords

GAME = {"position": {}, "dice": ["4 6"] * 4, "days_per_move": 1}


class Service:
    def __init__(self):
        self.lines, self.tries, self.status, self.awake = [], 0, 200, asyncio.Event()
        self.awake.set()
        self.server = RawTestServer(self.hear, host="127.0.0.1")

    async def hear(self, request):
        message, status = (await request.json())["message"], self.status
        self.tries += 1
        await self.awake.wait()
        if status == 200:
            self.lines += message.splitlines()
        return web.Response(status=status)


@pytest.fixture
async def club(rig, monkeypatch):
    """Two services, and a way to start the rig's server with them."""
    services, running = [Service(), Service()], []
    for service in services:
        await service.server.start_server()
    urls = tuple(f"json://127.0.0.1:{service.server.port}/token" for service in services)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("apprise.plugins.custom_json.NotifyJSON.request_rate_per_sec", 0)

    async def start():
        for hosting in running:
            hosting.stop()
        running.append(hosting := Hosting(HostOptions(port=0, data=rig.data, notify=urls, limits=QUICK)))
        await hosting.start()
        rig.server, rig.port = hosting.server, hosting.addresses[0].port

    await start()
    yield *services, start
    running[-1].stop()
    for service in services:
        service.awake.set()
        await service.server.close()


def skip(rig, seconds):
    rig.server.lobby._uptime._behind -= seconds


async def told(rig, count):
    """Until so many channels' current waits are ticked off."""
    sql = "SELECT 1 FROM told_waits JOIN listings USING (code, due)"
    await until(lambda: len(rig.server.lobby.store.read(sql)) == count)


async def test_one_who_is_away_is_told_once_then_warned_and_the_winner_is_named(rig, club):
    first, second, restart = club
    ada, ben = await rig.start(**GAME)
    way = f"meeple join 127.0.0.1:{rig.port} {ada.table.code}"
    await asyncio.sleep(5 * QUICK.sweep_seconds)  # Ada is waited for, and is here.
    await rig.vanish(ben)
    await ada.play("0 roll")
    await told(rig, 2)
    assert first.lines == [f"Metropolis: Ben is to move, within 1d 0h. {way}"]
    await rig.vanish(ada)
    await restart()
    await asyncio.sleep(5 * QUICK.sweep_seconds)
    skip(rig, DAY - 3600)
    await until(lambda: len(first.lines) > 1)
    await (await rig.come_back(ben)).ask(Resign())
    await until(lambda: all("won by Ada." in each.lines[-1] for each in (first, second)))
    assert len(first.lines) == 3 and "Ben has only " in first.lines[1]


async def test_a_service_that_is_slow_or_down_holds_up_nothing_and_is_tried_again(rig, club, caplog):
    down, sound, restart = club
    down.status = 500
    down.awake.clear()
    ada, ben = await rig.start(private=True, **GAME)
    await rig.vanish(ada)
    await until(lambda: down.tries and sound.lines)
    ada = await rig.come_back(ada)
    await ada.play("0 roll")
    await ben.ask(Resign())
    await until(lambda: len(sound.lines) == 2)
    down.awake.set()
    await until(lambda: "did not reach URL 1 (JSON)" in caplog.text)
    tries = down.tries
    skip(rig, LAST_RETRY_SECONDS)
    await until(lambda: down.tries > tries)
    down.status = 200
    await restart()
    await until(lambda: down.lines)
    assert down.lines == sound.lines[1:2], "The result outlasts a stop, and a wait that is over is not told."
    assert ada.table.code not in str(sound.lines) and "token" not in caplog.text


async def test_a_notice_is_dropped_after_an_hour_and_the_host_is_told(rig, club, caplog):
    club[0].status = 500
    ada, _ = await rig.start(**GAME)
    await rig.vanish(ada)
    await until(lambda: "did not reach" in caplog.text)
    skip(rig, GIVE_UP_SECONDS)
    await told(rig, 2)
    assert "are dropped" in caplog.text and not club[0].lines


@pytest.mark.parametrize(
    "name", ["@everyone", "＠room", "<!channel>", "<@&12>", "[a](b.c)", "*a* `b` #c :d:"]
)
def test_a_name_stays_text(name):
    table = Summary(code="panda-1", game="metropolis", seats=2, names=[name], playing=True, asked=0)
    words = NoticeWords("https://127.0.0.1/", "")
    for line in (words.wait(table, 60, near=False), words.result(table, [0])):
        text, link = line.removeprefix("Metropolis: ").rsplit(". ", 1)
        assert link == "https://127.0.0.1/?table=panda-1" and not {*text} & {*"@＠<>[]()*`#:."}


@pytest.mark.parametrize("url", ["", "json://", "nonsense://127.0.0.1/token", None])
async def test_a_bad_url_or_the_missing_extra_is_refused_before_anything_starts(rig, monkeypatch, url):
    if url is None:
        monkeypatch.setitem(sys.modules, "apprise", None)
    notify = ("json://127.0.0.1", url or "")
    with pytest.raises(GameError, match=r"meeple\[notify\]" if url is None else "URL 2 ") as caught:
        await Hosting(HostOptions(port=0, data=rig.data, notify=notify)).start()
    assert "token" not in str(caught.value) and not rig.data.exists()


def test_the_environment_can_name_several_urls(monkeypatch):
    monkeypatch.setenv("MEEPLE_NOTIFY", "json://127.0.0.1/a json://127.0.0.1/b")
    assert serve.make_context("serve", []).params["notify"] == ("json://127.0.0.1/a", "json://127.0.0.1/b")
