"""A table's terms: the form that makes a table or changes them, and its rows as a list to read."""

from engine.core.registry import load_game
from engine.online.wire.requests import Configure, Create, Pace, Setup
from engine.online.wire.terms import DAYS
from tui.play.inputs import PickOne
from tui.play.installed import table_names
from tui.play.online.form import FormDraft
from tui.play.online.link import Link
from tui.play.online.turns import game_title
from tui.play.plugin import load_game_plugin
from tui.play.questions import Entry, Question
from tui.play.setup.rows import SetupRows
from tui.words.i18n import _, pgettext
from tui.words.line import Words
from tui.words.wording import say_n

DECISION_SECONDS = (15, 30, 45, 60, 90, 120, 300)
USUAL_SEATS = 3


class Terms(FormDraft):
    def __init__(self, link: Link, setup: Setup | None = None) -> None:
        self.link, self.is_new = link, setup is None
        self.games = [game for game in table_names() if game in link.client.welcome.games]
        self.private, self.seats = False, USUAL_SEATS
        self.seconds: float | None = None
        self.days: int | None = None
        self.pace: Pace = "normal"
        self._choose_game(setup.game if setup else next(iter(self.games or table_names())))
        if setup:
            load_game(setup.game).start(setup.seats, setup.options)
            self.seats, self.private = setup.seats, setup.private
            self.seconds, self.days, self.pace = setup.decision_seconds, setup.days_per_move, setup.pace
            self.choices.options = load_game(setup.game).spell_out(setup.options)
            self.choices.minutes, self.choices.random_first = setup.minutes, setup.random_first
            self.choices.finish_round = setup.finish_round or not setup.minutes

    def _choose_game(self, game: str) -> None:
        counts = load_game(game).player_counts
        self.game, self.choices = game, load_game_plugin(game).default_choices()
        self.game_rows = SetupRows(load_game(game), self.choices)
        self.game_rows.recall()
        self.seats = min(max(self.seats, counts[0]), counts[-1])

    def setup(self) -> Setup:
        self.game_rows.finish(self.seats)
        minutes = None if self.days else self.choices.minutes
        return Setup(
            game=self.game,
            seats=self.seats,
            options=self.choices.options,
            minutes=minutes,
            finish_round=bool(minutes and self.choices.finish_round) or None,
            random_first=self.choices.random_first,
            private=self.private,
            decision_seconds=None if self.days else self.seconds,
            days_per_move=self.days,
            pace=self.pace,
        )

    async def submit(self) -> None:
        await self.link.client.ask((Create if self.is_new else Configure)(setup=self.setup()))
        self.front.dismiss(self)

    def status(self) -> Words:
        return self.link.status()

    def question(self) -> Question:
        title, submit = (
            (_("New table"), _("Create the table")) if self.is_new else (_("Table options"), _("Apply"))
        )
        return self.form(
            "terms", title, _("You can change all of this until the game starts."), self.rows(), submit
        )

    def rows(self) -> list[Entry]:
        games = [(game, game_title(game)) for game in self.games]
        counts = [(count, str(count)) for count in load_game(self.game).player_counts]
        seats_help = _("Seats that no friend takes can be given to CPUs.")
        blurb = _(load_game_plugin(self.game).blurb)
        return [
            PickOne("game", _("Game"), games, self.game, self._choose_game, help=blurb),
            self.pick("seats", "seats", _("Seats"), counts, seats_help),
            *self._details(),
            *self.game_rows.rows(self.seats, timed=not self.days),
        ]

    def _details(self) -> list[PickOne]:
        limits = [(count, say_n("{count} second", "{count} seconds", count)) for count in DECISION_SECONDS]
        days = [(count, say_n("{count} day", "{count} days", count)) for count in DAYS]
        paces = [("slow", _("slow")), ("normal", pgettext("pace", "normal")), ("fast", _("fast"))]
        access = [(False, _("anyone")), (True, _("only with the code"))]
        unlisted = _("A private table is not listed in the lobby. Friends type its code.")
        waits = _(
            "The table waits for each player, connected or not, so nobody needs a whole evening. "
            "If a player misses the deadline, a CPU makes that one decision."
        )
        time_up = _("When a player's time is up, a CPU makes that one decision for them.")
        pauses = _("How long the CPUs wait between moves, so that everyone can follow.")
        seconds = self.pick(
            "time-per-decision", "seconds", _("Time per decision"), [(None, _("no limit")), *limits], time_up
        )
        return [
            self.pick("who-can-join", "private", _("Who can join"), access, unlisted),
            self.pick("days-per-move", "days", _("Days per move"), [(None, _("off")), *days], waits),
            *([] if self.days else [seconds]),
            self.pick("cpu-pace", "pace", _("CPU pace"), paces, pauses),
        ]

    def described(self) -> list[tuple[Words, Words]]:
        """All but the rules."""
        rows = [*(self.game_rows.clock_rows() if self.choices.minutes else []), *self._details()]
        rows = [row for row in rows if self.days or row.id != "days-per-move"]
        first = [(_("First player"), _("at random"))] if self.choices.random_first else []
        return [*first, *((row.label, row.words) for row in rows)]
