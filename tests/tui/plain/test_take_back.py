"""A take-back, asked for and answered in plain text."""

from engine.online.wire import requests
from tests.engine.online.rig import rig, until
from tests.tui.plain.test_online import listening

__all__ = ["rig"]


async def test_a_listener_agrees_to_a_take_back(rig):
    rig.stage({}, ["1 2"])
    ada = await rig.client()
    await ada.ask(requests.Create(setup=requests.Setup(game="metropolis", seats=2)))
    async with listening(rig, ada.table.code) as ben:
        await until(lambda: all(ada.table.chairs))
        ben.type("\n")
        await until(lambda: ada.table.chairs[1].ready)
        await ada.ask(requests.Start())
        await ben.hears("Ada and Ben")
        await ben.hears("You have no decision to take back", after="undo")
        await ada.play_when_asked("0 roll")
        await ada.play("0 buy")
        await ada.ask(requests.Propose(what="take-back"))
        await ben.hears("Ada asks to take back their last decision.")
        await ben.hears("A decision was taken back.", after="agree")
        assert ada.moves == ["0 roll", "* dice 1 2"]
