"""Everyone's time at a table: their banks, their deadline and their days off."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from engine.core.protocols import Seat
from engine.online.client.mirror import Mirror
from engine.online.wire.limits import DAYS_OFF
from engine.online.wire.requests import Request, TakeDaysOff
from tui.play.inputs import Amount
from tui.play.online.timekeeping import days_words
from tui.play.questions import Choice, Draft, Entry, Question
from tui.play.running_game import RunningGame
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import clock_face, local_time, say

HURRY_SECONDS = 10


def time_to_decide(seconds: float) -> Line:
    """In days and hours, or hours and minutes."""
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    if hours >= 24:
        return say("{days}d {hours}h", days=hours // 24, hours=hours % 24)
    return say("{hours}h {minutes}m", hours=hours, minutes=minutes)


def _date_in(seconds: float) -> str:
    return local_time((datetime.now(UTC) + timedelta(seconds=seconds)).isoformat())


class Clocks:
    def __init__(self, session: RunningGame, game: Mirror) -> None:
        self.session, self.game = session, game

    def _deadline(self) -> dict[Seat, float]:
        """That of the one who is asked, unless their bank says it already."""
        asked, seconds = self.game.status.asked, self.game.seconds_to_decide()
        if asked is None or seconds is None or 0 < self.game.banks().get(asked, 0) < seconds + 1:
            return {}
        return {asked: seconds}

    def _words(self, seconds: float) -> Words:
        return time_to_decide(seconds) if self.session.over_days else clock_face(seconds)

    def brief(self) -> list[Words]:
        """The running clock comes first, so that a narrow bar never cuts it off."""
        shape, asked, parts = self.session.narrator.cast.shape, self.game.status.asked, list[Words]()
        banks, deadline = self.game.banks(), self._deadline()
        clocks = banks | deadline
        for seat in sorted(clocks, key=lambda seat: seat != asked):
            style = "bad" if clocks[seat] <= HURRY_SECONDS else "text" if seat == asked else "dim"
            time = styled(self._words(clocks[seat]), f"bold {style}" if seat == asked else style)
            if seat in deadline and banks.get(seat):  # The decision ends before the bank does.
                time = Line(clock_face(banks[seat]), "/", time)
            parts.append(Line(shape(seat), "\N{NO-BREAK SPACE}", time))
        for seat, seconds in self.game.seconds_off().items():
            until = say("{seat} off until {date}", seat=shape(seat), date=_date_in(seconds)[5:10])
            parts.append(styled(until, "gold"))
        return parts

    def deadline(self) -> list[Words]:
        tell = partial(self.session.narrator.say, N_("{seat:player} has {time} to move."))
        return [tell(seat=seat, time=self._words(seconds)) for seat, seconds in self._deadline().items()]

    def banks(self) -> list[Words]:
        tell = partial(self.session.narrator.say, N_("{seat:player} has {time} in the time bank."))
        return [tell(seat=seat, time=clock_face(seconds)) for seat, seconds in self.game.banks().items()]

    def days_off(self) -> list[Words]:
        tell = partial(self.session.narrator.say, N_("{seat:player} has days off until {date}."))
        return [tell(seat=seat, date=_date_in(seconds)) for seat, seconds in self.game.seconds_off().items()]

    def reminders(self) -> dict[object, Words]:
        """The banks are worth saying again each round, and when one is nearly or quite empty."""
        low = tuple((left < 60, not left) for left in self.game.status.banks or ())
        off = tuple(each.left if each.seconds else None for each in self.game.status.days_off or ())
        found = {("banks", self.game.match.state.round, low): self.banks(), ("off", off): self.days_off()}
        return {key: Line.join(" ", lines) for key, lines in found.items() if lines}

    def choices(self, send: Callable[[Request], object]) -> list[Choice]:
        if not (self.game.status.days_off and self.session.seats):
            return []
        ask = partial(TakingDaysOff, self, self.session.seats[0], send)
        return [Choice(N_("vacation"), ask, _("Days off"), help=_("take days off, as in: vacation 3"))]


@dataclass(eq=False)
class TakingDaysOff(Draft):
    clocks: Clocks
    seat: Seat
    send: Callable[[Request], object]
    days: int = 1

    def _take(self, days: int) -> None:
        self.send(TakeDaysOff(days=days))

    def question(self) -> Question:
        game = self.clocks.game
        left = next((off.left for seat, off in enumerate(game.status.days_off or ()) if seat == self.seat), 0)
        allowed, away = range(1, left + 1), game.seconds_off().get(self.seat)
        about = _(
            "Your deadline stands still on your days off, and the others see until when. You can still move."
        )
        stock = say("You can take {most} days off in a game, and have {left} left.", most=DAYS_OFF, left=left)
        entries: list[Entry] = []
        if left:
            label, wrong = _("Days off"), None if self.days in allowed else stock
            entries += [
                Amount("days", label, self.days, self.setter("days"), allowed, 1, days_words, then="ok"),
                Choice(
                    "ok",
                    partial(self._take, self.days),
                    _("Add these days") if away else _("Take these days off"),
                    why_not=wrong,
                    commits=True,
                    closes=True,
                ),
            ]
        if away:
            kept = _("Days that have not begun are kept.")
            entries.append(
                Choice("return", partial(self._take, 0), _("End my days off"), help=kept, closes=True)
            )
        lines = [about, stock, *self.clocks.days_off()]
        return Question("days-off", _("Days off"), lines, entries, "ok" if left else None)
