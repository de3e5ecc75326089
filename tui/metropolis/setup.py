"""The set-up rows for a timed game (M21)."""

from tui.kit.form import Choice, Row
from tui.kit.wording import say_n
from tui.prefs.i18n import _
from tui.table.plugin import Choices

MINUTES = (5, 10, 15, 20, 30, 45, 60, 90, 120, 180)
ROUNDS = (3, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 200)
USUAL_MINUTES, USUAL_ROUNDS = 45, 30


def timing_rows(choices: Choices) -> list[Row]:
    def limit(minutes: float | None = None, rounds: int | None = None) -> None:
        choices.minutes = minutes
        choices.options.pop("max_rounds", None)
        if rounds:
            choices.options["max_rounds"] = rounds

    def choose_kind(kind: str) -> None:
        limit(USUAL_MINUTES if kind == "minutes" else None, USUAL_ROUNDS if kind == "rounds" else None)

    rounds = choices.options.get("max_rounds")
    rows: list[Row] = [
        Choice(
            _("Timed game"),
            [("off", _("off")), ("minutes", _("by the clock")), ("rounds", _("by rounds"))],
            "minutes" if choices.minutes else "rounds" if rounds else "off",
            choose_kind,
            help=_("A timed game ends with a count of worth. Otherwise the last player left wins."),
        )
    ]
    if choices.minutes:
        lengths = [(count, say_n("{count} minute", "{count} minutes", count)) for count in MINUTES]
        help_text = _("The clock stops while the game is paused or put away.")
        rows.append(Choice(_("Length"), lengths, choices.minutes, limit, help=help_text))
    elif rounds:
        lengths = [(count, say_n("{count} round", "{count} rounds", count)) for count in ROUNDS]
        help_text = _("In a round, everyone has one turn.")
        rows.append(Choice(_("Length"), lengths, rounds, lambda count: limit(rounds=count), help=help_text))
    return rows
