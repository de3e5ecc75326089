"""The browser front, without a browser: its page, its refusals and what a visitor can reach."""

import re
from pathlib import Path

import aiohttp
import pytest

from tests.engine.online.rig import PATIENCE, until
from tests.tui.driver import running
from tests.tui.front.inspector import Inspector
from tests.tui.online.browser import plain
from tests.tui.online.friends import caught_up, reaches
from tui.app.visitor import visitor_app
from tui.online.lobby import LobbyPage
from tui.online.table import OnlineTable
from tui.online.web import visit
from tui.online.web.relay import ENDED, REFUSED, window
from tui.players import profiles
from tui.prefs.settings import settings

SILENT_APP = [
    visit.COMMAND[0],
    "-S",
    "-c",
    "import sys; print('__GANGLION__', flush=True); sys.stdin.buffer.read()",
]


@pytest.fixture
async def web():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def silent_apps(monkeypatch):
    monkeypatch.setattr(visit, "COMMAND", SILENT_APP)


def terminal(web, hosting, cookie="c", tab="one", **headers):
    headers |= {"Cookie": f"meeple={cookie * 32}"} if cookie else {}
    return web.ws_connect(f"{hosting.links[0]}ws/{tab}", headers=headers)


async def closing(connection):
    while (message := await connection.receive(PATIENCE)).type is not aiohttp.WSMsgType.CLOSE:
        assert not connection.closed
    return message.data, message.extra


async def test_the_page_and_all_that_it_names_come_from_the_host(host, web):
    (link,) = (await host()).links
    page = await web.get(link, headers={"Accept-Language": "fr, ja-JP;q=0.8"})
    text = await page.text()
    named = set(re.findall(r'(?:src=|href=|url\()"([^"]+)"', text)) - {"data:,"}
    assert len(named) == 4 and not any("//" in path for path in named)
    assert {(await web.get(link + path)).status for path in named} == {200}
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "起動しています" in text and page.cookies["meeple"]["httponly"]


@pytest.mark.parametrize("path", ["server.sqlite3", "static/", "static/..%2fserver.py", "download/x"])
async def test_no_other_file_is_served(host, web, path):
    assert (await web.get((await host()).links[0] + path)).status in (403, 404)


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Host": "elsewhere.example"}]
)
async def test_a_foreign_page_is_refused(host, web, headers):
    hosting = await host()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await terminal(web, hosting, **headers)
    assert not hosting.front.visitors


async def test_the_public_url_is_let_in_through_a_proxy(host, web, silent_apps):
    hosting = await host(public_url="https://games.example/meeple/")
    assert hosting.invitation()[1][1] == ["https://games.example/meeple/"]
    hosting.links = [f"http://127.0.0.1:{hosting.front._listener._bound.getsockname()[1]}/"]
    async with terminal(web, hosting, Origin="https://games.example", Host="games.example"):
        await until(lambda: hosting.front.visitors)


async def test_visitors_are_limited_in_all_and_by_address(host, web, silent_apps):
    hosting = await host(visitors=2, visitors_per_address=1)
    afar = {"X-Forwarded-For": "192.0.2.7"}
    async with terminal(web, hosting, "a", **afar):
        assert await closing(await terminal(web, hosting, "b", **afar)) == (REFUSED, "full")
        async with terminal(web, hosting, "c"):
            assert await closing(await terminal(web, hosting, "d")) == (REFUSED, "full")
    await until(lambda: not hosting.front.visitors)


async def test_a_visitor_needs_the_cookie(host, web):
    assert await closing(await terminal(web, await host(), cookie=None)) == (REFUSED, "cookie")


@pytest.mark.parametrize("message", ["hello", '["meta", {"type": "quit"}]', '["stdin", 5]'])
async def test_a_page_may_send_only_keys_and_sizes(host, web, silent_apps, message):
    connection = await terminal(web, await host())
    await connection.send_str(message)
    assert await closing(connection) == (REFUSED, "input")


async def test_an_idle_visit_ends(host, web, silent_apps):
    assert await closing(await terminal(web, await host(idle_visitor_seconds=0.05))) == (ENDED, "")


def test_a_window_has_bounds():
    assert window("99999", "0") == (300, 1) and window("-5", None) == window("²", "x") == (80, 24)


async def test_a_visitor_gives_the_password_and_has_nothing_of_the_hosts(host, web, home, monkeypatch):
    monkeypatch.setenv("MEEPLE_PASSWORD", "sesame")
    profiles.rename(profiles.current().id, "Hostess")
    hosting, output = await host(password="sesame"), bytearray()

    async def sees(words):
        while words not in plain(output):
            if (message := await connection.receive(PATIENCE)).type is aiohttp.WSMsgType.BINARY:
                output.extend(message.data)
            assert not connection.closed

    async with terminal(web, hosting) as connection:
        await sees("Password")
        await connection.send_json(["stdin", "Ben\r"])
        await sees("needs a password")
        await connection.send_json(["stdin", "sesame\r"])
        await sees("There are no tables yet.")
        process = hosting.front.visitors[0].process
        environment = str(process._build_environment())
        assert "sesame" not in environment and str(home) not in environment
    assert "Hostess" not in plain(output)
    await until(lambda: not Path(process.home).exists() and process._process.returncode is not None)


async def test_no_menu_leads_a_visitor_to_files_profiles_or_other_servers(rig, home, monkeypatch):
    monkeypatch.setattr(settings, "writable", True)  # To be put back afterwards.
    monkeypatch.setattr("tui.app.app.MeepleApp.exit", lambda *args, **kwargs: None)
    await rig.start(position={})
    place = {"host": "127.0.0.1", "port": rig.port, "address": "127.0.0.1"}
    app = visitor_app(visit.Visit(**place, secret="s" * 32, language="en", has_password=False))
    async with running(app=app) as user:
        await user.type("Sam")
        await user.press("enter")
        await reaches(user, LobbyPage)
        await caught_up(user)
        await user.press("enter")
        await reaches(user, OnlineTable)
        await user.press("escape")
        rows = [str(row.label) for row in user.page.dialogs[-1].form.rows()]
        assert not {"Ranking", "Player statistics", "Player settings", "Online play"} & set(rows)
        await user.click("Settings")
        assert "for this visit only" in user.text
        inspector = Inspector("ascii")
        await inspector.tour(user)
    pages = {page.__name__ for page, _top, _title in inspector.toured}
    assert pages == {"SettingsPage", "EffectsPage", "SoundPage", "SkinPage", "KeymapPage"}
    assert [file for file in home.rglob("*") if file.is_file() and "cache" not in file.parts] == []
