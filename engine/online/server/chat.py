"""The chat of one table, or of the lobby. Its latest lines are stored."""

from collections import deque
from collections.abc import Iterable
from time import time_ns

from engine.core.protocols import Seat
from engine.match import Match
from engine.online.server.guest import Guest
from engine.online.server.store import Store
from engine.online.wire.limits import CHAT_LINES
from engine.online.wire.news import Chat, ChatLine


class ChatLog:
    """An aside is what a spectator says during a game. Asides never push the players' lines out."""

    def __init__(self, store: Store, code: str = "") -> None:
        self._store, self._code = store, code
        self._lines: dict[bool, deque[ChatLine]] = {False: deque(), True: deque()}
        self.latest = 0
        for text, aside in store.chat(code):
            self._lines[aside].append(line := ChatLine.model_validate_json(text))
            self.latest = line.number

    def add(
        self, name: str, seat: Seat | None, text: str, hearers: Iterable[Guest], match: Match | None = None
    ) -> None:
        aside = seat is None and match is not None
        game, at = (match.header.id, len(match.history)) if match else (None, None)
        # Numbered by the time, so that they grow even past those of a server that stored none.
        self.latest = max(time_ns() // 10**6, self.latest + 1)
        line = ChatLine(number=self.latest, name=name, seat=seat, text=text, game=game, at=at)
        (lines := self._lines[aside]).append(line)
        self._store.add_chat(self._code, line.number, line.model_dump_json(exclude_none=True), aside)
        if len(lines) > CHAT_LINES:
            self._store.drop_chat(self._code, lines.popleft().number)
        news = Chat(lines=[line]).text()
        for guest in hearers:
            guest.send(news)

    def repeat_for(self, guest: Guest, asides: bool = True) -> None:
        lines = sorted([*self._lines[False], *(self._lines[True] if asides else ())], key=lambda x: x.number)
        if lines:
            guest.send(Chat(lines=lines[-CHAT_LINES:], earlier=True))
