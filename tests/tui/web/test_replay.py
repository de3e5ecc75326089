"""From a finished game to its review, a second try, the analysis and a trial, by taps."""

import asyncio

from playwright.async_api import expect

from engine.match import Match
from engine.online.server import seating
from engine.online.wire import requests
from tests.engine.blunders import deeds, scripted
from tests.tui.web.browser import PHONE, choice, obvious, press

TWO_ORANGES = {"deeds": deeds(1, 16, 18, 1, 5, 12, 26) | deeds(0, 19)}
SALE = ["0 offer 1 give cash:530 get 1,5,12,16,18,26", "1 accept"]


async def finished(visitors, record, size=PHONE, **options):
    """The server goes on with the record, and Ada resigns at once."""
    new_match = seating.new_match

    def under_way(setup, players):
        played = {"position": record.position, "moves": record.moves}
        return Match(new_match(setup, players).header.model_copy(update=played))

    rig = visitors.site.rig
    rig.monkeypatch.setattr(seating, "new_match", under_way)
    ada, ben = await rig.client("Ada"), await rig.client("Ben")
    await ada.ask(requests.Create(setup=requests.Setup(game=record.game, seats=2)))
    for request in (requests.Enter(code=ada.table.code), requests.Sit(), requests.Ready()):
        await ben.ask(request)
    await ada.ask(requests.Start())
    await ben.ask(requests.Share())
    page = await visitors.open(ben.personal_code, size, **options)
    await page.wait_for_selector("#ask", state="attached")
    await ada.ask(requests.Resign())
    return page


async def test_a_slip_is_reviewed_tried_again_analysed_and_played_out(visitors):
    page = await finished(visitors, scripted(TWO_ORANGES, *SALE).record())
    await press(choice(page, "table.review"))
    slip = page.locator(".moment", has_text="Better").filter(has_text="Decline")
    await expect(slip).to_contain_text("serious")
    await expect(page.locator(".lesson").first).to_contain_text("points")

    await press(slip.get_by_role("button", name="Try again"))
    await expect(page.locator("#practice")).to_contain_text("a better move than this: Accept")
    await press(page.get_by_role("button", name="Accept"))
    await expect(page.locator("#ask")).to_contain_text("There is better")
    await press(obvious(page))
    await press(page.get_by_role("button", name="Decline"))
    await expect(page.locator("#ask h2")).to_have_text("Right")
    await press(obvious(page))

    await press(slip.get_by_role("button", name="see it"))
    await expect(choice(page, "played")).to_contain_text("Accept")
    await expect(page.locator(".plot.lit")).to_have_count(3)  # The reason names orange.
    await press(obvious(page))
    await expect(page.locator("#bar")).to_contain_text("Trying out")
    await press(choice(page, "leave"))

    await press(choice(page, "analyse"))
    await page.get_by_role("slider").fill("0")
    await expect(page.locator("#ask h2")).to_contain_text("Move 0 of")
    await press(choice(page, "move-on"))
    await expect(page.get_by_role("slider")).to_have_value("1")
    await press(choice(page, "replay.play"))
    await expect(choice(page, "result")).to_be_visible()
    assert visitors.site.rig.server.coach._worker.alive


async def test_a_replay_opens_before_its_chances_are_known(visitors, monkeypatch):
    async def never(*_args):
        await asyncio.Event().wait()

    monkeypatch.setattr("tui.play.replay.session.think", never)
    page = await finished(visitors, scripted(TWO_ORANGES, *SALE).record())
    await press(choice(page, "table.replay"))
    await expect(page.locator("#ask h2")).to_contain_text("Move 0 of")
