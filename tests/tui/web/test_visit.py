"""A visit in a real browser: its history, its memory, and the ways to the server."""

import asyncio
import hmac
import json
from contextlib import suppress

import pytest
from playwright.async_api import expect

from engine.online.wire import requests
from tests.engine.online.rig import until
from tests.tui.web.browser import PHONE, choice, press, settled

MY_TURN = {"turn": 1}


async def table_of(client, game="zooloretto"):
    await client.ask(requests.Create(setup=requests.Setup(game=game, seats=2)))
    return client.table.code


def line(page):
    return page.locator('[data-input="text"]:not([inert] *):visible')


async def says(page, text, listener):
    await line(page).fill(text)
    await line(page).press("Enter")
    await until(lambda: text in [it.text for it in listener.chat])
    await expect(line(page)).to_have_value("")


async def test_back_escape_and_a_tap_outside_close_a_sheet_and_forward_returns_to_the_table(visitors, rig):
    code = await table_of(await rig.client())
    page = await visitors.join(None, PHONE)
    await page.locator('[data-input="code"]').first.fill(code)
    await page.keyboard.press("Enter")
    await expect(page).to_have_url(at_table := f"{visitors.site.link}?table={code}")
    sheet, room = page.get_by_role("dialog"), page.locator("#room")
    for close in (page.go_back, lambda: page.keyboard.press("Escape"), lambda: page.touchscreen.tap(5, 5)):
        await press(choice(page, "online.invite"))
        await expect(sheet).to_be_visible()
        await close()
        await expect(sheet).to_have_count(0)
        await page.wait_for_function("() => history.state.length === 2")
        assert page.url == at_table and await room.is_visible()

    await page.go_back()
    await expect(sheet).to_contain_text("Leave")
    await page.wait_for_function("() => history.state.length === 3")
    await press(choice(page, "yes"))
    await expect(room).to_have_count(0)
    await page.wait_for_function("() => history.state.length === 1")
    assert page.url == visitors.site.link
    await page.go_forward()
    await expect(page.get_by_role("heading", name="Ada invites you")).to_be_visible()
    await expect(page).to_have_url(at_table)


async def test_escape_closes_a_trade_and_a_reload_keeps_it(visitors):
    _ada, page = await visitors.play(position=MY_TURN)
    await press(choice(page, "metropolis.trade"))
    await press(page.locator('#ask [data-step="1"]').first)
    offered = await (cash := page.locator("#ask input").first).input_value()
    await page.reload()
    await settled(page)
    assert await cash.input_value() == offered != "0"
    await page.keyboard.press("Escape")
    await expect(choice(page, "roll")).to_be_visible()


async def test_a_half_written_line_and_the_seat_outlive_a_reload_and_a_restart(visitors, site, rig):
    ada, page = await visitors.play("zooloretto", PHONE, position=MY_TURN)
    await press(choice(page, "say"))
    await line(page).fill("good lu")
    await settled(page)
    await page.reload()
    await expect(line(page)).to_have_value("good lu")

    await rig.vanish(ada)
    site.stop()
    await expect(page.locator("#cover")).to_contain_text("The connection is lost")
    await line(page).fill("good luck")
    await site.start()
    ada = await rig.come_back(ada)
    await settled(page)
    await expect(line(page)).to_have_value("good luck")
    await line(page).press("Enter")
    await until(lambda: ada.chat)
    assert [(it.name, it.seat, it.text) for it in ada.chat] == [("Ben", 1, "good luck")]


async def test_two_games_in_two_tabs_are_one_players(visitors, rig):
    ada, first = await visitors.play("zooloretto", position=MY_TURN)
    cleo = await rig.client("Cleo")
    second = await visitors.open(await table_of(cleo, "metropolis"), device=first.context)
    await expect(second.locator("[autocomplete=nickname]")).to_have_value("Ben")
    await press(choice(second, "submit"))
    await says(second, "second", cleo)
    await says(first, "first", ada)
    assert [(it.name, it.text) for it in (*ada.chat, *cleo.chat)] == [("Ben", "first"), ("Ben", "second")]

    home = await visitors.open(device=first.context)
    for friend in (ada, cleo):
        await expect(home.locator(f"#game-{friend.table.code}")).to_be_visible()


async def test_the_seat_settings_and_name_that_the_last_release_left_carry_over(visitors, site, rig):
    cookie, ada = "b" * 32, await rig.client()
    ben = await rig.client("Ben", secret=hmac.new(cookie.encode(), b"2", "sha256").hexdigest())
    for request in (requests.Enter(code=(code := await table_of(ada))), requests.Sit()):
        await ben.ask(request)
    await rig.vanish(ben)
    left = {"settings": {"language": "ja", "theme": "light"}, "name": "Benji", "character": "", "token": ""}
    origin = {"origin": site.link[:-1], "localStorage": [{"name": site.link, "value": json.dumps(left)}]}
    device = await visitors.device(storage_state={"cookies": [], "origins": [origin]})
    folder = f"/{rig.server.lobby.store.server_id()}"
    await device.add_cookies(
        [{"name": "meeple-seats", "value": cookie, "domain": "127.0.0.1", "path": folder}]
    )

    page = await visitors.open(code, device=device)
    await says(page, "back again", ada)
    assert ada.chat[-1].seat == 1
    root = "[document.documentElement.lang, document.documentElement.dataset.theme]"
    assert await page.evaluate(root) == ["ja", "light"]
    assert json.loads(await page.evaluate("link => localStorage[link]", site.link))["name"] == "Benji"


async def test_names_and_chat_stay_text(visitors):
    name, text = "<b>&lt;</b>", '"><img src=x onerror=alert(1)><u id=main>{{7*7}}'
    ada, page = await visitors.play("zooloretto", position=MY_TURN, name=name)
    await says(page, text, ada)
    await expect(page.locator("#chat")).to_contain_text(f"{name}: {text}")
    assert await page.locator("img[src=x], u, b:text-is('<')").count() == 0


@pytest.fixture
async def proxy(site):
    """Serves the site under /meeple/ alone, as the docs' nginx does. It may refuse WebSockets."""

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()

    async def forward(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            server.paths.append(path := head.split()[1].decode())
            if path.startswith("/meeple/") and (server.upgrades or not path.endswith("/ws")):
                down, up = await asyncio.open_connection("127.0.0.1", site.port)
                up.write(head.replace(b"/meeple/", b"/", 1).replace(b"keep-alive", b"close"))
                await asyncio.gather(pipe(reader, up), pipe(down, writer))
            else:
                writer.write(b"HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n")
        writer.close()

    server = await asyncio.start_server(forward, "127.0.0.1", 0)
    server.paths = []
    await site.start(public_url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/meeple/")
    yield server
    server.close()


@pytest.mark.parametrize("sockets", [True, False])
async def test_a_game_works_under_a_proxys_prefix_even_if_it_refuses_websockets(proxy, visitors, sockets):
    proxy.upgrades = sockets
    ada, page = await visitors.play("zooloretto", position=MY_TURN)
    await page.reload()
    await says(page, "こんにちは", ada)
    await press(page.locator("#ask [data-obvious]"))
    await until(lambda: ada.moves)
    assert [path for path in proxy.paths if not path.startswith("/meeple/")] == []
    assert any("/stream/" in path for path in proxy.paths) != sockets
