"""The rows of a form that say how a table keeps time."""

from functools import partial
from typing import Any

from engine.online.wire.requests import Setup
from engine.online.wire.terms import DAYS, LEAST_DECISION_SECONDS
from tui.play.inputs import PickOne
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import say, say_n

DECISION_SECONDS = (15, 30, 45, 60, 90, 120, 300)
BANKS: dict[tuple[float, float], str] = {
    (180, 3): N_("blitz, {minutes} min"),
    (600, 5): N_("brisk, {minutes} min"),
    (1200, 10): N_("steady, {minutes} min"),
    (2400, 20): N_("calm, {minutes} min"),
}
"""By the seconds for the game, and those for each decision."""


def days_words(count: int) -> Line:
    return say_n("{count} day", "{count} days", count)


def _minutes(seconds: float) -> str:
    return f"{round(seconds / 60, 1):g}"


class TimeRows:
    def __init__(self, setup: Setup | None = None) -> None:
        self.days = setup.days_per_move if setup else None
        self.seconds = setup.decision_seconds if setup else None
        self.bank = (
            (setup.bank_seconds, setup.increment_seconds or 0) if setup and setup.bank_seconds else None
        )

    def terms(self) -> dict[str, Any]:
        """The keys of a `Setup`."""
        if self.days:
            return {"days_per_move": self.days}
        bank, added = self.bank or (None, None)
        return {"decision_seconds": self.seconds, "bank_seconds": bank, "increment_seconds": added}

    def rows(self) -> list[PickOne]:
        waits = _(
            "The table waits for each player, connected or not, so nobody needs a whole evening. "
            "If a player misses the deadline, a CPU makes that one decision."
        )
        days: list[tuple[int | None, Words]] = [
            (None, _("off")),
            *((count, days_words(count)) for count in DAYS),
        ]
        over_days = PickOne(
            "days-per-move", _("Days per move"), days, self.days, self._set("days"), help=waits
        )
        return [over_days] if self.days else [over_days, self._bank_row(), self._decision_row()]

    def described(self) -> list[tuple[Words, Words]]:
        """What holds, with a bank in figures."""
        rows = [row for row in self.rows() if row.value or (row.id == "time-per-decision" and not self.bank)]
        return [(row.label, self._bank_figures() if row.id == "time-bank" else row.words) for row in rows]

    def _set(self, name: str) -> partial[None]:
        return partial(setattr, self, name)

    def _bank_figures(self) -> Line:
        bank, added = self.bank or (0, 0)
        return say("{minutes} min + {seconds} s", minutes=_minutes(bank), seconds=f"{added:g}")

    def _bank_row(self) -> PickOne:
        banks = [(bank, say(name, minutes=_minutes(bank[0]))) for bank, name in BANKS.items()]
        about: Words = _("Each player has their own clock for the whole game, as in chess.")
        if self.bank:
            banks += [] if self.bank in BANKS else [(self.bank, self._bank_figures())]
            about = say(
                "Each player has {minutes} minutes for the whole game, and each decision adds {added} "
                "seconds. Once that is used up, a decision gets {assured} seconds, and then a CPU makes it.",
                minutes=_minutes(self.bank[0]),
                added=f"{self.bank[1]:g}",
                assured=f"{max(self.bank[1], LEAST_DECISION_SECONDS):g}",
            )
        return PickOne(
            "time-bank", _("Time bank"), [(None, _("off")), *banks], self.bank, self._set("bank"), help=about
        )

    def _decision_row(self) -> PickOne:
        limits = [(count, say_n("{count} second", "{count} seconds", count)) for count in DECISION_SECONDS]
        return PickOne(
            "time-per-decision",
            _("Time per decision"),
            [(None, _("no limit")), *limits],
            self.seconds,
            self._set("seconds"),
            help=_("When a player's time is up, a CPU makes that one decision for them."),
        )
