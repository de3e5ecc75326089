"""What the site serves and whom it admits."""

import hmac
import io
import re
import wave

import aiohttp
import pytest
from yarl import URL

from engine.online.wire.limits import MESSAGE_BYTES, Limits, Rate
from engine.online.wire.requests import Create, Setup
from tests.engine.online.rig import until
from tests.tui.web.wire import folder, tab, web
from tui.sound.synth import EFFECTS

__all__ = ["tab", "web"]
AFAR = {"X-Forwarded-For": "192.0.2.7"}


def secret(cookie, player=1):
    return hmac.new((cookie * 32).encode(), str(player).encode(), "sha256").hexdigest()


async def test_the_page_and_all_that_it_names_come_from_the_host(site, web):
    page = await web.get(site.link, headers={"Accept-Language": "fr, ja-JP;q=0.8"})
    text, policy = await page.text(), page.headers["Content-Security-Policy"]
    named = set(re.findall(r'(?:src=|href=)"([^"]+)"', text)) - {"data:,"}
    assert named and not any("//" in path for path in named)
    assert "default-src 'self'" in policy and "unsafe" not in policy and "起動しています" in text
    for path in named:
        first = await web.get(site.link + path)
        assert (first.status, first.headers["Content-Encoding"]) == (200, "gzip")
        again = await web.get(site.link + path, headers={"If-None-Match": first.headers["ETag"]})
        assert again.status == 304


async def test_pictures_and_sounds_are_served(site, web, tab):
    pictures = set(re.findall(r'src="(art/[^"]+)"', (await tab()).html()))
    assert {(await web.get(site.link + path)).content_type for path in pictures} == {"image/svg+xml"}
    for name in EFFECTS:
        with wave.open(io.BytesIO(await (await web.get(f"{folder(site)}sound/{name}.wav")).read())) as sound:
            assert any(sound.readframes(1000))


@pytest.mark.parametrize("path", ["server.sqlite", "site.py", "..%2fsite.py", "page.html", "art/none.svg"])
async def test_no_other_file_is_served(site, web, path):
    assert {(await web.get(place + path)).status for place in (site.link, folder(site))} == {404}


async def test_a_cookie_goes_only_to_its_own_server(site, rig):
    async with aiohttp.ClientSession(cookie_jar=(jar := aiohttp.CookieJar(unsafe=True))) as web:
        script = await web.get(f"{folder(site)}page.js")
        (cookie,) = script.cookies.values()
        assert cookie["httponly"] and jar.filter_cookies(script.url.with_name("ws"))
        rig.data = rig.data.with_name("another")
        await site.start()
        assert not any(jar.filter_cookies(URL(url)) for url in (site.link, f"{folder(site)}ws"))


async def test_without_tls_a_cookie_has_a_name_that_no_secure_one_blocks(site, web):
    await site.start(public_url="https://games.example/")
    script = f"{folder(site)}page.js"
    (secure,) = (await web.get(script, headers={"Host": "games.example"})).cookies.values()
    (clear,) = (await web.get(script)).cookies.values()
    assert secure["secure"] and not clear["secure"] and secure.key != clear.key


async def test_a_browser_with_both_cookies_has_the_seats_of_both(site, rig, tab):
    codes = []
    for cookie in "sp":
        client = await rig.client(secret=secret(cookie))
        await client.ask(Create(setup=Setup(game="zooloretto", seats=2, days_per_move=1, private=True)))
        codes.append(client.table.code)
    page = await tab(None, {"Cookie": f"meeple-seats={'s' * 32}; meeple-seats-http={'p' * 32}"})
    await page.until(lambda: all(code in page.html() for code in codes))


async def test_a_cookie_of_the_first_release_keeps_its_seat_with_its_issuer_alone(site, rig, web):
    await (await rig.client(secret=secret("m"))).ask(Create(setup=Setup(game="zooloretto", seats=2)))
    for old in ("m" * 32, "f" * 32):
        given = (await web.get(f"{folder(site)}page.js", headers={"Cookie": f"meeple={old}"})).cookies
        assert (given["meeple-seats-http"].value == old) == ("meeple" in given) == (old[0] == "m")


async def test_the_seats_of_a_cookies_extra_players_are_one_browsers(site, rig, tab):
    await site.start(password="sesame")
    codes = []
    for player in (2, 24):
        client = await rig.client(secret=secret("c", player), password="sesame")
        await client.ask(Create(setup=Setup(game="zooloretto", seats=2, days_per_move=1, private=True)))
        codes.append(client.table.code)
    page = await tab()
    for code in codes:
        await page.choose(f"table-{code}-0")
        await page.until(lambda code=code: page.page["table"] == code)
        assert site.hosting.site.tabs[0].lobby.client.table.seat == 0
        await page.send("go", None)


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Host": "elsewhere.example"}]
)
async def test_a_foreign_page_is_refused(site, tab, headers):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await tab(headers=headers)
    assert not site.hosting.site.tabs


async def test_the_public_url_is_let_in_through_a_proxy(site, tab):
    await site.start(public_url="https://games.example/meeple/")
    page = await tab(headers={"Origin": "https://games.example", "Host": "games.example"})
    assert page.choices() and not re.search(r'(src|href)="/', page.html())


async def test_a_stream_plays_and_ends_when_it_stops_answering(site, web, monkeypatch):
    own = {"Cookie": f"meeple-seats={'c' * 32}"}
    async with web.get(url := f"{folder(site)}stream/1", headers=own) as stream:
        assert (await web.post(url, data='["hello", {}]')).status == 404
        await web.post(url, data='["hello", {}]', headers=own)
        await until(lambda: site.hosting.site.tabs)
        monkeypatch.setattr("tui.web.channels.HEARTBEAT_SECONDS", 0.4)
        await web.post(url, data="", headers=own)
        lines = (await stream.read()).strip().splitlines()
    assert lines[0].startswith(b'["parts"') and lines[-1] == b'["end", "lost"]'


async def test_a_class_behind_one_address_gets_in(site, tab):
    for number in range(30):
        page = await tab(f"pupil{number:02}", AFAR, name=f"Pupil {number}")
        await page.until(lambda page=page: "online.new-table" in page.html())
    assert site.rig.server.lobby.head_count == 30 and Limits().visitors >= 500


async def test_visitors_are_limited_in_all_and_by_address(site, tab):
    await site.start(visitors=2, visitors_per_address=1)
    pages = [await tab(*each) for each in (("a", AFAR), ("b", AFAR), "c", "d")]
    assert [page.ended for page in pages] == [None, "full", None, "full"]
    await pages[0].socket.close()
    await until(lambda: not site.hosting.site.tabs[0].attended)
    assert (await tab("d")).ended is None


async def test_an_idle_tab_ends_when_its_room_is_needed(site, tab):
    await site.start(visitors=2, idle_visitor_seconds=0)
    busy, idle = await tab("a"), await tab("b")
    await busy.send("back")
    await tab("c")
    assert await idle.end() == "ended"
    assert [it.visitor.cookies[0][0] for it in site.hosting.site.tabs] == ["a", "c"]


async def test_a_visitor_needs_the_cookie(tab):
    assert (await tab(None)).ended == "cookie"


@pytest.mark.parametrize(
    "text", ["hello", '["quit"]', '["choose", 5]', '["step", "a", "b", 1e99]', "[" * 9000]
)
async def test_a_malformed_message_is_refused(tab, text):
    await (page := await tab()).socket.send_str(text)
    assert await page.end() == "input"


async def test_an_oversized_message_is_refused(tab):
    await (page := await tab()).socket.send_json(["go", "x" * MESSAGE_BYTES])
    await page.end()
    assert page.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_a_flood_is_slowed(site, tab):
    await site.start(keys=Rate(3, 10**6))
    page = await tab()
    await page.send("back")
    await page.socket.send_json(["choose", page.choices()[0][0], "settings"])
    await (await tab("d")).send("back")
    assert len(site.hosting.site.tabs[0].drafts) == 1 and site.hosting.site.tabs[0].attended
