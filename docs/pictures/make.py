"""Takes the docs' pictures from the running app: `uv run python docs/pictures/make.py`. It needs Chromium."""

import asyncio
import os
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import async_playwright

from engine import load_game
from engine.match import Match
from engine.online.client.client import Client
from engine.online.wire import requests
from metropolis import LOTS
from tests.tui.web.browser import CHROMIUM, FLAGS, PHONE, choice, settled
from tui.app.app import MeepleApp
from tui.play.local import LocalSession
from tui.play.online.hosting import Hosting, HostOptions
from tui.play.online.sharing import table_link
from tui.play.replay.session import ReplaySession
from tui.players.seating import seat_players
from tui.prefs.settings import settings
from tui.replay.svg import sheet_svg
from tui.replay.table import ReplayTable
from tui.table.page import Table

SIZE = (120, 40)


def a_city_worth_seeing(position):
    built = {deed["owner"] for deed in position["deeds"].values() if deed["houses"] >= 2}
    on_a_lot = position["players"][0]["at"] in LOTS
    return position["phase"] == "buy" and on_a_lot and len(built) >= 2 and not position["out"]


def a_zoo_worth_seeing(position):
    animals = sum(len(pen["animals"]) for pen in position["zoos"][0]["enclosures"])
    loaded = {tile.partition(":")[0] for truck in position["trucks"] for tile in truck or ()}
    return position["phase"] == "load" and animals >= 12 and len(loaded) >= 5


PICTURES = [("metropolis", 3, a_city_worth_seeing), ("zooloretto", 2, a_zoo_worth_seeing)]


def moment(game, cpus, wanted):
    """The first seeded game in which the first seat, played by a CPU so far, is asked in such a position."""
    for seed in count(1):
        match = Match.new(load_game(game), seat_players(["Player 1", *["cpu"] * cpus]), seed=seed)
        match.hand_over(0, "rest")
        while not match.over and len(match.history) < 1000:
            if match.state.to_act == 0 and wanted(match.state.position()):
                return match
            match.play(match.next_move())
    return None


def lost_game():
    """An `easy` CPU stands in for the person, who loses to `expert`."""
    match = Match.new(load_game("zooloretto"), seat_players(["cpu:easy", "cpu:expert"]), seed=1)
    match.run()
    match.amend(players=seat_players(["Player 1", "cpu:expert"]))
    return match


async def draw(name, table, size, ready):
    app = MeepleApp(table)
    async with app.run_test(size=size) as pilot:
        while not ready(app.page):
            await pilot.pause()
        app.paint()
        svg = sheet_svg(app.sheet_widget.sheet, table.match.game.title)
    Path(__file__).with_name(f"{name}.svg").write_text(svg, "utf-8")


async def phone_picture(match):
    """A server on this machine goes on with the match, and Chromium takes the first seat by its link."""
    hosting = Hosting(HostOptions(port=0, web=True))
    await hosting.start()
    client = Client(hosting.own, requests.Who(name=match.players[0].name))
    await client.connect()
    listening = asyncio.create_task(client.run())
    try:
        await client.ask(
            requests.Create(setup=requests.Setup(game=match.game.name, seats=len(match.players)))
        )
        for cpu in match.players[1:]:
            await client.ask(requests.AddCpu(who=requests.Who(name=cpu.name), level=cpu.level))
        under_way = Match(match.record().model_copy(update={"handovers": []}))
        with patch("engine.online.server.seating.new_match", return_value=under_way):
            await client.ask(requests.Start())
        await client.ask(requests.Share())
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
            phone = {
                "viewport": {"width": PHONE[0], "height": PHONE[1]},
                "is_mobile": True,
                "has_touch": True,
            }
            page = await browser.new_page(**phone, device_scale_factor=2, locale="en", color_scheme="dark")
            await page.goto(table_link(hosting.links[0], client.personal_code))
            await choice(page, "buy").wait_for()
            await settled(page)
            return await page.screenshot(animations="disabled")
    finally:
        listening.cancel()
        hosting.stop()


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["MEEPLE_HOME"] = home
        settings.override(language="en", volume=0)
        for game, cpus, wanted in PICTURES:
            table = Table(LocalSession(moment(game, cpus, wanted), None))
            asyncio.run(draw(game, table, SIZE, lambda page: page.acting is not None))
        replay = ReplayTable(ReplaySession(lost_game(), review=True))
        asyncio.run(draw("review", replay, (80, 24), lambda page: page is not replay and page.review.done))
        png = asyncio.run(phone_picture(moment(*PICTURES[0])))
        Path(__file__).with_name("phone.png").write_bytes(png)


if __name__ == "__main__":
    main()
