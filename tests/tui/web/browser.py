"""Visitors in the Chromium on PATH, which can resolve no name and uses no proxy."""

import shutil

from playwright.async_api import expect

from tests.engine.online.rig import PATIENCE

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-sync", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DESKTOP, PHONE = (1280, 800), (390, 844)
UNHURRIED = """{
  let now = 0;
  performance.now = () => now;
  onpointerdown = onkeydown = () => {
    now += window.pause ?? 1000;
  };
}"""
"""The page drops hasty taps. By this clock `window.pause` passes before each, on any machine."""
PATIENT = """{
  const [later, timeout] = [setTimeout, AbortSignal.timeout.bind(AbortSignal)];
  window.setTimeout = (run, wait) => later(run, wait >= 2000 ? wait * 50 : wait);
  AbortSignal.timeout = (wait) => timeout(wait * 50);
}"""
"""So that the page does not take a busy machine for a lost network."""

expect.set_options(timeout=PATIENCE * 1000)


async def settled(page):
    """The page shows the answer to all that it has sent."""
    await page.wait_for_selector("html:not([data-busy]) #cover[hidden]", state="attached")


async def press(target):
    """Taps a locator on a phone, or clicks it, and waits for the answer."""
    touch = await target.page.evaluate("navigator.maxTouchPoints")
    await (target.tap() if touch else target.click())
    await settled(target.page)


def choice(page, id):
    """The button of a choice: in the sheet, if one is open."""
    return page.locator(f'[data-choice="{id}"]:not([inert] *):visible').first


def obvious(page):
    return page.locator("[data-obvious]:not([inert] *):visible").first
