"""The form that opens a league: its own terms, and those of its tables."""

from collections.abc import Callable
from dataclasses import replace

from engine.online.wire.limits import LEAGUE_DECISION_SECONDS, LEAGUE_ENTRANTS, LEAGUE_ROUNDS
from engine.online.wire.requests import OpenLeague
from engine.record import MAX_NAME
from tui.play.inputs import PickOne
from tui.play.online.link import Link
from tui.play.online.terms import Terms
from tui.play.questions import Entry, Question
from tui.words.i18n import _
from tui.words.line import Words
from tui.words.wording import say


class LeagueTerms(Terms):
    def __init__(self, link: Link, show_league: Callable[[], None]) -> None:
        super().__init__(link)
        self._show_league = show_league
        self.title, self.rounds, self.size = "", 3, LEAGUE_ENTRANTS[-1]

    async def submit(self) -> None:
        title = self.title.strip() or None
        await self.link.client.ask(
            OpenLeague(setup=self.setup(), rounds=self.rounds, size=self.size, title=title)
        )
        self._show_league()

    def question(self) -> Question:
        helps: dict[str, Words] = {
            "seats": _("The size to aim at. With odd numbers, some tables differ, and nobody sits out."),
            "who-can-join": _("A private league is not listed in the lobby. Friends type its code."),
            "time-per-decision": say(
                "A CPU makes a late decision. With no other limit, a league allows {count} seconds.",
                count=LEAGUE_DECISION_SECONDS,
            ),
        }
        shown = [it for it in self.rows() if it.id != "first-player"]  # The league decides that.
        game, *others = (replace(it, help=helps.get(it.id, it.help)) for it in shown)
        for row in others:
            if isinstance(row, PickOne) and row.id == "time-per-decision" and not self.time.bank:
                # The server supplies this limit, so it goes by itself when a bank is chosen.
                row.listing = [(it.value, it.words) for it in row.options if it.value]
                row.value = row.value or LEAGUE_DECISION_SECONDS
        rounds, sizes = ([(it, str(it)) for it in counts] for counts in (LEAGUE_ROUNDS, LEAGUE_ENTRANTS))
        full = _("It starts by itself when it is full, or sooner if you say so. You can add CPUs next.")
        rows: list[Entry] = [
            game,
            self.text("title", _("Name"), _("You may leave it empty."), limit=MAX_NAME, optional=True),
            self.pick("rounds", "rounds", _("Rounds"), rounds, _("Everyone plays one game in each round.")),
            self.pick("size", "size", _("Most entrants"), sizes, full),
            *others,
        ]
        about = _("These terms hold for every game, and cannot be changed later.")
        return self.form("terms", _("New league"), about, rows, _("Open the league"))
