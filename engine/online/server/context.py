"""What all of a server's tables share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.online.server.cpu_pool import CpuPool
from engine.online.server.devices import Devices
from engine.online.server.guest import Guest
from engine.online.server.notices import Notices
from engine.online.server.ranking import Rankings
from engine.online.server.store import Store
from engine.online.wire.limits import Limits


class Context(NamedTuple):
    store: Store
    limits: Limits
    now: Callable[[], float]
    """The clock of every deadline. See `Uptime`."""
    cpus: CpuPool
    rankings: Rankings
    guests: Mapping[str, Guest]
    """Every connection."""
    devices: Devices
    notices: Notices
    tables_changed: Callable[[], None]
