"""A listener shares a table with a full screen."""

import asyncio
import io
import os

from engine.online.wire import requests
from tests.engine.online.rig import rig, until
from tests.tui.online.friends import client_of, online
from tui.online.joining import Destination
from tui.online.plain import visit
from tui.plain.console import Console
from tui.players.profiles import Profile

__all__ = ["rig"]


async def test_from_the_lobby_to_the_record(rig, home):
    said = io.StringIO()

    async def hears(words):
        await until(lambda: words in said.getvalue())

    reading, writing = os.pipe()
    async with online(rig) as ada:
        with open(reading) as source, open(writing, "w", buffering=1) as keyboard:  # noqa: PTH123
            client = client_of(ada)
            await client.ask(requests.Create(setup=requests.Setup(game="zooloretto", seats=2)))
            ben = asyncio.create_task(
                visit(Destination(rig.address), Profile("ben", "Ben"), Console(source, said))
            )
            await hears("1 Zooloretto, ")
            keyboard.write("1\n\n\n")
            await until(lambda: all(client.table.chairs) and client.table.chairs[1].ready)
            await client.ask(requests.Start())
            await hears("round 1: Ada and Ben")
            keyboard.write("say " + "x" * 900 + "\nsay good luck\n")
            await ada.sees("good luck")
            await hears("1 to 200 characters")
            await client.ask(requests.Say(text="[b]thanks"))
            await hears("Ada: [b]thanks")
            keyboard.write("\n" * 500)
            while not client.game.match.over:
                await ada.until(lambda: ada.page.acting is not None or client.game.match.over)
                await ada.press("enter")
            await ben
    await hears("Play again?")
    assert "Saved as" in said.getvalue() and len([*home.glob("games/zooloretto-online-*.json")]) == 1


async def test_a_game_over_days_tells_what_was_missed_and_takes_a_limit_and_a_yes(rig):
    ada, ben = await rig.start(position={}, dice=["1 2"], days_per_move=2)
    await ben.ask(requests.Share())
    await rig.vanish(ben)
    await ada.play("0 roll")
    await ada.play("0 auction")
    await ada.ask(requests.Propose(what="last-round"))
    said, (reading, writing) = io.StringIO(), os.pipe()
    with open(reading) as source, open(writing, "w", buffering=1) as keyboard:  # noqa: PTH123
        destination = Destination(rig.address, ben.personal_code)
        visiting = asyncio.create_task(visit(destination, Profile("ben", "Ben"), Console(source, said)))
        keyboard.write("limit 90\nagree\n")
        await until(lambda: ada.match.header.last_round == 1)
        await ada.play("0 bid 50")
        keyboard.write("quit\n")
        await visiting
    assert ada.moves[-1] == "1 bid 60"
    assert "up for auction" in said.getvalue() and "Type agree or refuse." in said.getvalue()
