"""A table's terms: the form that makes a table or changes them, and its rows as a list to read."""

from engine.core.registry import load_game
from engine.online.wire.requests import Configure, Create, Pace, Setup
from tui.play.inputs import PickOne
from tui.play.installed import table_names
from tui.play.online.form import FormDraft
from tui.play.online.link import Link
from tui.play.online.timekeeping import TimeRows
from tui.play.online.turns import game_title
from tui.play.plugin import load_game_plugin
from tui.play.questions import Entry, Question
from tui.play.setup.rows import SetupRows
from tui.words.i18n import _, pgettext
from tui.words.line import Words

USUAL_SEATS = 3


class Terms(FormDraft):
    def __init__(self, link: Link, setup: Setup | None = None) -> None:
        self.link, self.is_new = link, setup is None
        self.games = [game for game in table_names() if game in link.client.welcome.games]
        self.private, self.seats = False, USUAL_SEATS
        self.time = TimeRows(setup)
        self.pace: Pace = "normal"
        self._choose_game(setup.game if setup else next(iter(self.games or table_names())))
        if setup:
            load_game(setup.game).start(setup.seats, setup.options)
            self.seats, self.private = setup.seats, setup.private
            self.pace = setup.pace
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
        minutes = None if self.time.days else self.choices.minutes
        return Setup(
            game=self.game,
            seats=self.seats,
            options=self.choices.options,
            minutes=minutes,
            finish_round=bool(minutes and self.choices.finish_round) or None,
            random_first=self.choices.random_first,
            private=self.private,
            pace=self.pace,
            **self.time.terms(),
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
            self._access_row(),
            *self.time.rows(),
            self._pace_row(),
            *self.game_rows.rows(self.seats, timed=not self.time.days),
        ]

    def _access_row(self) -> PickOne:
        access = [(False, _("anyone")), (True, _("only with the code"))]
        unlisted = _("A private table is not listed in the lobby. Friends type its code.")
        return self.pick("who-can-join", "private", _("Who can join"), access, unlisted)

    def _pace_row(self) -> PickOne:
        paces = [("slow", _("slow")), ("normal", pgettext("pace", "normal")), ("fast", _("fast"))]
        pauses = _("How long the CPUs wait between moves, so that everyone can follow.")
        return self.pick("cpu-pace", "pace", _("CPU pace"), paces, pauses)

    def described(self) -> list[tuple[Words, Words]]:
        """All but the rules."""
        rows = [*(self.game_rows.clock_rows() if self.choices.minutes else []), self._access_row()]
        first = [(_("First player"), _("at random"))] if self.choices.random_first else []
        pace = self._pace_row()
        return [
            *first,
            *((row.label, row.words) for row in rows),
            *self.time.described(),
            (pace.label, pace.words),
        ]
