"""How the online screens look."""

from types import SimpleNamespace

import pytest

from engine.online.server import tables
from engine.online.wire import requests
from engine.online.wire.address import Address
from engine.online.wire.requests import AddCpu, Create, Say, Setup, Who
from tests.tui.driver import SIZES, running
from tests.tui.online.friends import caught_up, online
from tui.online.forms import OnlineForm
from tui.online.host_page import HostingPage
from tui.play.online.host_form import HostForm, RunningServer
from tui.play.online.joining import JoinForm

pytestmark = pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
GREETING = "Good evening, everyone. Who is for a quick one?"
KEYS = {
    "lobby": "",
    "code": "c",
    "ranking": "escape r",
    "new-table": "escape n",
    "waiting": "escape enter",
    "chat": "/ h i",
}
"""Each screen, and the keys that lead to it from the one before."""


async def test_the_ways_in(host, snapshot, size):
    hosting = await host()
    hosting.addresses, hosting.links = (
        [Address.read(f"192.168.1.20+{'3f9a' * 8}")],
        ["https://192.168.1.20:7655/"],
    )
    hosting.private = False
    hosting._browser_tls = SimpleNamespace(fingerprint="3f9a" * 8)
    for name, page in {
        "connect": OnlineForm(JoinForm()),
        "host": OnlineForm(HostForm()),
        "hosting": HostingPage(RunningServer(hosting)),
    }.items():
        async with running(page, size) as user:
            assert user.picture() == snapshot(name=name)


async def test_the_lobby(rig, monkeypatch, snapshot, size):
    codes = iter(["panda-4827", "gorilla-1066"])
    monkeypatch.setattr(tables, "new_code", lambda taken: next(codes))
    ada, ben = await rig.start(dice=["6 5", "2 1", "4 6", "1 3", "6 5", "2 1"], options={"max_rounds": 1})
    await ada.play("0 roll")
    await ben.play("1 roll")
    await ben.ask(requests.Ready())
    await ada.ask(requests.Start())
    dai = await rig.client("Dai")
    for request in (
        requests.Introduce(who=Who(name="Dai", character="fox")),
        Say(text=GREETING),
        Create(setup=Setup(game="zooloretto", seats=5, decision_seconds=60)),
        AddCpu(who=Who(name="Sage", character="owl", token="star"), level="hard"),
        Say(text=GREETING),
    ):
        await dai.ask(request)

    async with online(rig, "Cleo", size=size) as user:
        user.page.draft.link.invitation = "192.168.1.20:7654"
        for name, keys in KEYS.items():
            await user.press(*keys.split())
            await caught_up(user)
            assert user.picture() == snapshot(name=name)
        await user.press("escape")
        await dai.ask(requests.Leave())
        await caught_up(user)
        assert user.picture() == snapshot(name="creator")
