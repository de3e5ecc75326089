"""The pages away from the table, in a browser."""

import json

from playwright.async_api import expect

from engine.online.wire import requests
from tests.engine.online.rig import until
from tests.tui.web.browser import PHONE, choice, obvious, press


async def table_of(client, game="metropolis", **terms):
    await client.ask(requests.Create(setup=requests.Setup(game=game, seats=2, **terms)))
    return client.table.code


async def test_an_invitation_names_its_host_and_game_and_asks_for_the_password(site, visitors):
    await site.start(password="sesame")
    ada = await site.rig.client("<b>Ada</b>", password="sesame")
    page = await visitors.open(await table_of(ada, private=True), PHONE)
    await expect(page.locator("h1")).to_have_text("<b>Ada</b> invites you to Metropolis")

    await page.locator("[autocomplete=nickname]").fill("Ben")
    for password, seated in (("wrong", False), ("sesame", True)):
        await page.get_by_label("Password").fill(password)
        await press(obvious(page))
        await expect(page.locator("#room" if seated else "#notices > *")).to_be_visible()
        await ada.sync()
        assert bool(ada.table.chairs[1]) == seated
    assert ada.table.chairs[1].player.name == "Ben"

    await press(choice(page, "online.invite"))
    await expect(page.locator("#sheet .qr")).to_be_visible()
    await expect(page.locator("#sheet [data-copy]").first).to_have_attribute(
        "data-copy", f"{site.link}?table={ada.table.code}"
    )


async def test_the_home_has_waiting_games_first_and_keeps_a_downloaded_one(site, visitors):
    page = await visitors.join(None, PHONE)
    ada, codes = await site.rig.client(), []
    for asked in ("Ada", "Ben", "nobody"):
        codes.append(code := await table_of(ada, "zooloretto", days_per_move=3))
        await press(choice(page, "lobby"))
        await page.get_by_placeholder("A code or a link").fill(f"{site.link}?table={code}")
        await press(choice(page, "online.code"))
        await press(choice(page, "ready"))
        await until(lambda: ada.table.chairs[1] and ada.table.chairs[1].ready)
        await press(choice(page, "back"))
        await ada.ask(requests.Start())
        if asked == "Ben":
            await ada.ask(requests.Rest())
        elif asked == "nobody":
            await ada.ask(requests.Resign())
    await press(choice(page, "home"))

    cards = page.locator("button.game")
    await expect(cards).to_contain_text(["Your move", "Waiting for", "No. 1"])
    await expect(cards.first).to_have_id(f"game-{codes[1]}")

    await press(cards.last)
    async with page.expect_download() as download:
        await press(page.get_by_role("button", name="Download").first)
    assert json.loads((await (await download.value).path()).read_text("utf-8"))["result"]["winners"] == [1]
    lobby = site.rig.server.lobby
    (ben,) = {guest.device for guest in lobby.guests.values() if guest.who.name == "Ben"}
    await until(lambda: not lobby.store.owed(ben))
    again = await visitors.open(device=page.context)
    await expect(again.locator("button.game").last).to_contain_text("No. 1")
    await press(again.locator("button.game").last)
    await expect(again.get_by_role("button", name="Review").first).to_be_visible()


async def test_a_new_tab_shows_the_home_though_a_game_is_running(visitors):
    ada, page = await visitors.play("zooloretto")
    again = await visitors.open(device=page.context)
    await press(again.locator(f"#game-{ada.table.code}"))
    await expect(again.locator("#ask")).to_be_visible()
