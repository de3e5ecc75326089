"""A league on the page."""

from engine.online.wire import requests
from tests.tui.web.wire import tab, web

__all__ = ["tab", "web"]


async def test_a_link_enters_a_league_and_leads_to_the_table_and_the_standings(tab, rig):
    ada, cleo = await rig.client(), await rig.client("Cleo")
    setup = requests.Setup(game="zooloretto", seats=3, days_per_move=2)
    await ada.ask(requests.OpenLeague(setup=setup, rounds=1, size=3, title="<i>Club"))
    ben = await tab(table=(code := ada.league.summary.code), name="Ben")
    await ben.sees("Ada invites you to a league")
    await ben.choose("submit")
    await ben.sees("2 of 3 entered")
    await ben.until(lambda: ben.page["table"] == code)
    assert "<i>Club" in ben.text() and "<i>Club" not in ben.html()

    await ben.choose("back")
    await ben.choose(f"league-{code}")
    await cleo.ask(requests.Enrol(code=code))
    await ben.sees("Go to my table")
    await ben.choose("main")
    await ben.until(lambda: "ask" in ben.parts)
    for client in (ada, cleo):
        await client.ask(requests.DropOut(code=code))
    await ben.choose("table.rematch")
    await ben.sees("Ben wins the league!")
    assert ben.text().count("dropped out") == 2
    await ben.choose("game-0")
    await ben.until(lambda: "ask" in ben.parts)
