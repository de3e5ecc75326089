"""One connection to a server. The person behind it may have others."""

from functools import partial
from secrets import token_hex

from engine.online.server.database import Database
from engine.online.wire.connection import Connection
from engine.online.wire.limits import Limits
from engine.online.wire.news import News, Refusal
from engine.online.wire.refusals import Refused
from engine.online.wire.requests import Who

LOCAL = "local"
"""The address of whoever connects from the server's own machine."""


class Guest:
    who: Who
    device = ""
    """The id of the connection's secret."""
    player = ""
    """The same, unless a personal code has made this a device of somebody else."""
    person = ""
    """Whichever of the two it goes by at its table."""
    others_waiting = 0
    """How many of their other tables need them, as they were last told."""
    league: str | None = None
    """The code of the one that they follow."""

    def __init__(self, connection: Connection, address: str, limits: Limits, disk: Database) -> None:
        self.connection, self.address, self._limits = connection, address, limits
        self.id, self._disk = token_hex(16), disk
        self.offered: set[str] = set()
        """The ids of the records that this connection has been sent."""
        self.dismissed = False

    def send(self, news: News | str) -> None:
        """It leaves once all that it may tell of is on the disk. A slow reader holds up nobody."""
        self._disk.when_stored(partial(self._write, news if isinstance(news, str) else news.text()))

    def _write(self, text: str) -> None:
        if self.check_reading():
            self.connection.send(text)

    def check_reading(self) -> bool:
        if self.connection.unread > self._limits.unread_bytes:
            self.dismiss(Refused.of("not-reading"), final=False)
        return not self.dismissed

    def refuse(self, refusal: Refused, request_id: int | None = None) -> None:
        self.send(Refusal(id=request_id, code=refusal.code, values=refusal.values))

    def warn(self, refusal: Refused, request_id: int | None = None) -> None:
        """A refusal that does not wait for the disk."""
        self._write(Refusal(id=request_id, code=refusal.code, values=refusal.values).text())

    def dismiss(self, refusal: Refused, final: bool = True) -> None:
        """Say why, and hang up."""
        if not self.dismissed:
            self.dismissed = True
            self.connection.send(Refusal(code=refusal.code, values=refusal.values, final=final).text())
            self.connection.close(refusal.code)
