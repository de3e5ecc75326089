"""A client's copy of a game. It draws no chance and asks no bot: it plays what the server announces."""

from time import monotonic
from typing import Any

from engine.core.protocols import Seat
from engine.match import Match
from engine.online.wire.news import GameSoFar, Status, Update
from engine.record_file import record_from_data


class Mirror:
    def __init__(self, game: GameSoFar) -> None:
        self.match = Match(record_from_data(game.record))
        self.seat: Seat | None = None
        self.finished = False
        """Whether the server's final record has come."""
        self.resume(game)

    @classmethod
    def of_finished(cls, record: dict[str, Any], seat: Seat | None) -> "Mirror":
        mirror = cls(GameSoFar(record=record, seat=seat, status=Status()))
        mirror.finished = True
        return mirror

    @property
    def id(self) -> str | None:
        return self.match.header.id

    def resume(self, game: GameSoFar) -> None:
        self._adopt(game.record)
        self.seat, self.highest_bid = game.seat, game.highest_bid
        self.seen, self.heard = game.seen, game.heard
        self.lapses = dict(game.lapses or {})
        self._set_status(game.status)

    def finish(self, record: dict[str, Any]) -> None:
        self._adopt(record)
        self.finished = True
        self._set_status(Status())

    def update(self, update: Update) -> None:
        match = self.match
        if update.at != len(match.history):
            raise ValueError("The update does not follow the last one.")
        self._check_seats(*(entry.seat for entry in update.handovers))
        if update.lapse:
            self.lapses[update.at] = update.lapse
        for text in update.moves:
            lot = match.game.lot(match.state)
            match.play(match.game.parse(text))
            if lot != match.game.lot(match.state):
                self.highest_bid = None
        if update.handovers:
            match.amend(handovers=[*match.header.handovers, *update.handovers])
        self._set_status(update.status)

    def seconds_to_decide(self) -> float | None:
        seconds = self.status.seconds
        return None if seconds is None else max(seconds - self._since_status(), 0)

    def banks(self) -> dict[Seat, float]:
        """The seconds that each person has left."""
        status, players = self.status, self.match.players
        running = max(self._since_status() - (status.uncharged or 0), 0)
        return {
            seat: max(bank - running * (seat == status.asked), 0)
            for seat, bank in enumerate((status.banks or [])[: len(players)])
            if players[seat].level is None
        }

    def seconds_off(self) -> dict[Seat, float]:
        """Until each who has days off is back."""
        since, seats = self._since_status(), (self.status.days_off or [])[: len(self.match.players)]
        return {
            seat: off.seconds - since for seat, off in enumerate(seats) if off.seconds and off.seconds > since
        }

    def seconds_of_game(self) -> float | None:
        clock = self.match.header.clock
        if clock is None:
            return None
        used = clock.used if self.status.clock is None else self.status.clock + self._since_status()
        return max(clock.limit - used, 0)

    def _since_status(self) -> float:
        return 0 if self.status.paused else monotonic() - self._status_at

    def _adopt(self, data: dict[str, Any]) -> None:
        """Keep the same match where the record only continues it, so that a table can animate on."""
        record, match = record_from_data(data), self.match
        known = match.record().moves
        same = all(
            getattr(record, key) == getattr(match.header, key) for key in ("game", "players", "options")
        )
        if (
            same
            and record.moves[: len(known)] == known
            and (record.result is None or record.result.reason == "rules")
        ):
            for text in record.moves[len(known) :]:
                match.play(match.game.parse(text))
            match.amend(**{key: value for key, value in record if key not in ("moves", "result")})
        else:
            self.match = Match(record)

    def _check_seats(self, *seats: Seat | None) -> None:
        if any(seat is not None and seat >= len(self.match.players) for seat in seats):
            raise ValueError("There is no such seat.")

    def _set_status(self, status: Status) -> None:
        self._check_seats(self.seat, status.asked, *status.floor, *status.pausing)
        self._check_seats(*(status.open_proposal.agreed if status.open_proposal else ()))
        self.status, self._status_at = status, monotonic()
        self.match.floor_requests = status.floor.copy()
