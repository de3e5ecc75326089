"""A league, from its form to its final standings."""

import pytest

from engine.online.wire import requests
from tests.engine.online.rig import until
from tests.tui.online.friends import caught_up, client_of, online, reaches
from tui.online.league import LeaguePage
from tui.online.lobby import LobbyPage
from tui.play.replay.session import ReplaySession
from tui.table.page import Table


async def test_a_league_is_opened_played_and_replayed(rig):
    async with online(rig) as ada:
        client = client_of(ada)
        await ada.press("l", "enter")
        terms = ada.page.question
        terms["game"].change("zooloretto")
        terms["title"].change("[b]Fridays")
        terms["rounds"].change(1)
        await ada.click("Open the league")
        await reaches(ada, LeaguePage)
        await ada.press("enter")
        assert "needs 3 entrants" in ada.text
        await ada.press("c", "up", "enter")
        await (ben := await rig.client("Ben")).ask(requests.Enrol(code=client.league.summary.code))
        await ada.sees("[b]Fridays  3 of 32 entered")
        await ada.press("enter", "y")
        await ada.sees("The table waits for Ben")

        await ben.ask(requests.Enter(code=ben.league.table))
        await reaches(ada, Table)
        await ben.ask(requests.Resign())
        await client.ask(requests.Resign())
        await ada.sees("Standings")
        await ada.press("m")
        await ada.sees("wins the league!")
        assert client.league.standings[0].points == 12 and ada.sheet.overflow == []

        await ada.press("enter")
        await ada.until(lambda: isinstance(ada.page.draft, ReplaySession))
        assert ada.page.draft.match.header.id == client.league.games[0].record


async def test_a_code_enters_a_league_which_the_lobby_then_lists_until_one_drops_out(rig):
    async with online(rig) as ada:
        setup = requests.Setup(game="metropolis", seats=2, private=True)
        await (ben := await rig.client("Ben")).ask(requests.OpenLeague(setup=setup, rounds=2))
        await ada.press("c")
        await ada.type(ben.league.summary.code.upper())
        await ada.press("enter")
        await ada.sees("2 of 32 entered")
        await ada.press("escape")
        await reaches(ada, LobbyPage)
        await caught_up(ada)
        await ada.click("Metropolis league")
        await reaches(ada, LeaguePage)
        await ada.press("u", "y")
        await ada.sees("Enter the league")
        await until(lambda: [row.player.name for row in ben.league.standings] == ["Ben"])


@pytest.mark.parametrize(("bank", "seconds"), [(None, 120), ((600, 5), None)])
async def test_a_time_bank_takes_the_place_of_the_usual_limit(rig, bank, seconds):
    async with online(rig) as ada:
        await ada.press("l", "enter")
        ada.page.question["time-bank"].change(bank)
        assert ada.page.draft.question()["time-per-decision"].value == seconds
        await ada.press("enter")
        await reaches(ada, LeaguePage)
        assert client_of(ada).league.setup.decision_seconds == seconds
