"""The chat of one table, or of the lobby."""

from collections import deque
from collections.abc import Iterable
from time import time_ns

from engine.core.protocols import Seat
from engine.online.server.guest import Guest
from engine.online.wire.news import Chat, ChatLine

KEPT_LINES = 40


class Talk:
    def __init__(self) -> None:
        self._lines: deque[ChatLine] = deque(maxlen=KEPT_LINES)

    def add(self, name: str, seat: Seat | None, text: str, hearers: Iterable[Guest]) -> None:
        # Numbered by the time, so that they still grow after a restart.
        number = max(time_ns() // 10**6, self._lines[-1].number + 1 if self._lines else 0)
        self._lines.append(ChatLine(number=number, name=name, seat=seat, text=text))
        news = Chat(lines=[self._lines[-1]]).text()
        for guest in hearers:
            guest.send(news)

    def repeat_for(self, guest: Guest) -> None:
        if self._lines:
            guest.send(Chat(lines=[*self._lines]))
