from random import Random
from types import SimpleNamespace

import pytest

from tests.engine.online.rig import QUICK, rig
from tui.play.online.hosting import Hosting, HostOptions

__all__ = ["rig"]


@pytest.fixture(autouse=True)
def the_same_luck(monkeypatch):
    """In place of the system's generator, so that each run plays the same game."""
    monkeypatch.setattr("engine.match.secrets", SimpleNamespace(randbits=Random(1).getrandbits))


@pytest.fixture
async def host(rig):
    """Starts the rig's server with its browser front, on ports that the system chooses."""
    running = []

    async def start(password=None, public_url=None, **limits):
        options = HostOptions(port=0, password=password, web=True, public_url=public_url, data=rig.data)
        options.limits = QUICK._replace(**limits)
        running.append(hosting := Hosting(options))
        await hosting.start()
        rig.server, rig.port = hosting.server, hosting.addresses[0].port
        return hosting

    yield start
    for hosting in running:
        hosting.stop()
