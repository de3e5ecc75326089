"""The table's frame in a browser: chat, pauses, proposals, and sizes."""

from playwright.async_api import expect

from engine.online.wire import requests
from engine.online.wire.limits import CHAT_LENGTH
from tests.engine.online.rig import until
from tests.tui.web.browser import DESKTOP, PHONE, choice, press

BOXES = """buttons => buttons.filter(it => it.checkVisibility())
  .map(it => ({id: it.dataset.choice, ...it.getBoundingClientRect().toJSON()}))"""


async def test_chat_counts_what_is_unread_and_keeps_a_line_that_is_too_long(visitors):
    ada, page = await visitors.play(size=PHONE)
    for text in ("one", "<b>two</b>"):
        await ada.ask(requests.Say(text=text))
    await expect(page.locator("#bar .badge")).to_have_text("2")
    await press(choice(page, "say"))
    await expect(page.locator("#sheet .speech").last).to_contain_text("<b>two</b>")
    await page.locator("#sheet input").fill(long := "x" * (CHAT_LENGTH + 3))
    await press(choice(page, "send"))
    await expect(page.locator("#sheet [role=alert]")).to_contain_text("Too long by 3")
    await expect(page.locator("#sheet input")).to_have_value(long)
    await page.locator("#sheet input").fill("three")
    await press(choice(page, "send"))
    await expect(page.locator("#sheet .own")).to_contain_text("three")
    await press(page.locator("#sheet [data-back]"))
    await expect(page.locator("#bar .badge")).to_have_count(0)


async def test_a_pause_and_a_proposal_are_answered_by_buttons_and_name_no_key(visitors):
    ada, page = await visitors.play(size=PHONE)
    await ada.ask(requests.Pause(on=True))
    await expect(page.locator("#notices")).to_have_text("● Ada asks for a pause.")
    await press(page.get_by_role("button", name="Agree to pause"))
    await expect(page.locator("#ask h2")).to_have_text("Paused")
    await press(choice(page, "pause"))
    await expect(page.locator("#ask")).not_to_contain_text("Paused")
    await ada.ask(requests.Propose(what="last-round"))
    await expect(page.locator(".notice").last).to_have_text("● Ada proposes that this round is the last.")
    await press(page.get_by_role("button", name="A proposal"))
    await press(choice(page, "yes"))
    await until(lambda: ada.match.header.last_round is not None)


async def test_buttons_are_large_and_in_view_and_news_moves_none(visitors):
    ada, page = await visitors.play(size=PHONE)
    ada.play_on()
    await page.wait_for_selector("#ask [data-obvious]")
    buttons = page.locator(":is(#ask .actions, #log) [data-choice], #bar [data-choice=menu]")
    for width, height in (PHONE, (360, 640), (844, 390), DESKTOP):
        await page.set_viewport_size({"width": width, "height": height})
        boxes = await buttons.evaluate_all(BOXES)
        assert len(boxes) >= 3
        assert [it for it in boxes if min(it["width"], it["height"]) < 44] == []
        assert [it for it in boxes if it["right"] > width or it["bottom"] > height] == []
        await ada.ask(requests.Say(text=f"{width} " * 30))
        await expect(page.locator("#log")).to_contain_text(f"{width} {width}")
        assert await buttons.evaluate_all(BOXES) == boxes
