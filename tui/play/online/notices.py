"""The channels of `serve --notify`, and the words of a notice, in the host's language."""

from collections.abc import Sequence
from hashlib import sha256
from string import punctuation

from engine.core.errors import GameError
from engine.core.protocols import Seat
from engine.online.wire.news import Summary
from tui.play.background import in_background
from tui.play.online.clocks import time_to_decide
from tui.play.online.sharing import table_link
from tui.play.online.turns import game_title
from tui.words.i18n import N_, _
from tui.words.wording import listed, say

_FULL_WIDTH = ord("！") - ord("!")
_INERT = str.maketrans(
    {mark: chr(ord(mark) + _FULL_WIDTH) for mark in punctuation if mark not in "'-"}
    | dict.fromkeys("@＠﹫", "（at）")
)
"""Each service has its own markup, links and mentions, and all are made of ASCII punctuation."""


class AppriseChannel:
    """A URL holds the service's token, so messages name it only by its place among the host's."""

    def __init__(self, url: str, number: int) -> None:
        try:
            import apprise
        except ImportError:
            raise GameError(
                N_("Apprise is not installed. Install Meeple with its extra: meeple[notify]")
            ) from None
        asset = apprise.AppriseAsset(async_mode=False, body_format=apprise.NotifyFormat.TEXT)
        self._apprise = apprise.Apprise(asset=asset)
        if not self._apprise.add(url):
            raise GameError(
                N_("URL {number} of --notify or MEEPLE_NOTIFY is not one that Apprise can use."),
                number=number,
            )
        self.id = sha256(url.encode(errors="replace")).hexdigest()[:16]
        self.name = f"URL {number} ({self._apprise[0].service_name})"

    async def send(self, text: str) -> bool:
        return bool(await in_background(lambda: self._apprise.notify(text, title="Meeple")))


class NoticeWords:
    def __init__(self, page: str | None, join_line: str) -> None:
        self._page, self._join_line = page, join_line

    def wait(self, table: Summary, seconds: float, near: bool) -> str:
        assert table.asked is not None
        template = (
            N_("{name} has only {time} left to move.") if near else N_("{name} is to move, within {time}.")
        )
        name = table.names[table.asked].translate(_INERT)
        return self._line(table, say(template, name=name, time=time_to_decide(seconds)))

    def result(self, table: Summary, winners: Sequence[Seat]) -> str:
        names = listed([table.names[seat].translate(_INERT) for seat in winners])
        return self._line(table, say("The game is won by {names}.", names=names))

    def _line(self, table: Summary, words: object) -> str:
        """A private table's code lets anyone in, so its players are led to the list of their own games."""
        if table.private:
            return f"{game_title(table.game)} ({_('private table')}): {words} {self._page or self._join_line}"
        way = table_link(self._page, table.code) if self._page else f"{self._join_line} {table.code}"
        return f"{game_title(table.game)}: {words} {way}"
