"""A game in progress as a draft: who is asked, and all else that a person can do at the table."""

from collections.abc import Callable
from functools import partial

from engine.core.protocols import Seat
from engine.match import Match
from engine.stats.careers import RatingChange
from engine.stats.ratings import rated_places
from tui.play import routes
from tui.play.absence import summary
from tui.play.advice import words_for
from tui.play.background import in_background
from tui.play.books import RuleBook
from tui.play.ending import AddTime, rating_line, result_lines
from tui.play.game_menu import GameMenu
from tui.play.keys import BACK
from tui.play.logbook import Log
from tui.play.plugin import load_game_plugin
from tui.play.questions import Asking, Choice, Draft, Question, confirm, message
from tui.play.routes import lazily
from tui.play.running_game import RunningGame
from tui.play.table_keys import HELP, LEAVE, LOG, PAUSE, REPLAY, REST, REVIEW
from tui.players.cast import Cast
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import time_left

SPEED_FACTORS = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}


class Session(RunningGame):
    def __init__(self, match: Match) -> None:
        plugin = load_game_plugin(match.game.name)
        super().__init__(match, plugin.narrator(Cast(match.players)))
        self.asked: Draft | None = None
        """The decision of `asking`, or the result."""
        self.ratings: dict[Seat, RatingChange] = {}
        self._left_at: dict[Seat, int] = {}
        self.asker = plugin.asker(self)

    # Telling and asking

    def catch_up(self) -> None:
        """Count everything as told, though the history may have been rewritten."""
        self.shown, self.speech = self.length, None
        self.logbook.forget(self.match)
        self.highest_bids.clear()
        self.stop_asking()
        self.asker.reset()

    async def move_told(self, index: int) -> bool:
        """A CPU says why it makes a person here an offer, or refuses theirs. True if it has."""
        if self.match.game.lot(self.match.state_at(index)) != self.match.game.lot(self.asker.state):
            self.highest_bids.clear()
        self.asker.move_told()
        if words := await words_for(self.match, index, self.seats, self.narrator):
            self.speak(int(self.match.history[index][1].seat), words)
        return words is not None

    def move_unasked(self, seat: Seat) -> bool:
        """Play for a person's highest bid, a pass if they cannot bid, or any forced move if they want that.

        True if it has.
        """
        most = self.highest_bids.get(seat)
        game, state = self.match.game, self.asker.state
        move = None if most is None else game.bid_up_to(state, most)
        forced = settings.play_forced_moves or game.lot(state) is not None
        if move := move or (game.forced_move(state) if forced else None):
            self.submit([move], asked=False)
        return move is not None

    def stop_asking(self) -> None:
        self.asking = self.asked = None

    def ask_next(self) -> bool:
        """All is told and nothing comes by itself, so set `asked`. True if a move was played unasked."""
        if self.over:
            if self.asked is None or self.asking is not None:
                self.asking, self.asked = None, Asking(self.result)
                self.ended()
        elif (seat := self.acting()) != self.asking:
            self.stop_asking()
            if seat is not None:
                if self.move_unasked(seat):
                    return True
                self.asking = self.last_asked = seat
                self.asked = self.asker.ask(seat)
        return False

    # What a kind of session adds

    def instead(self) -> Draft | None:
        """Shown in place of `asked`, such as a replay's controls. It is the same object while it lasts."""
        return None

    def introduction(self) -> list[Words]:
        """For a front that shows nothing at a glance, as it opens."""
        return []

    def farewell(self) -> list[Words]:
        """For the same front, as it closes."""
        return []

    def reminders(self) -> dict[object, Words]:
        """What a front with no status line says once, by what makes it worth saying again."""
        return {}

    def waiting_lines(self) -> list[Words]:
        """For the same front, while nobody here is asked."""
        return []

    def side_choices(self) -> list[Choice]:
        """Those of `choices` that also stand among a question's buttons."""
        return []

    def menu_choices(self) -> list[Choice]:
        """Its own rows of the game menu."""
        return []

    def unsaved(self, go: Callable[[], object]) -> Draft | None:
        """What to ask before leaving, if something would be lost. It calls `go` if all is well."""
        return None

    def resumed(self) -> None:
        """Whatever covered the table has closed."""

    # Choices. The id of each is also a word that can be typed.

    def question(self) -> Question:
        """All that can be done besides answering."""
        found = [*self.asker.queries(), *self.menu_rows(), *self.resignation(), *self.choices()]
        return Question("table", _(self.match.game.title), (), [*{it.id: it for it in found}.values()])

    def choices(self) -> list[Choice]:
        """Those at hand. Of two with one key, the first has it."""
        playing, found = self.own_seats and not self.match.over, self.asker.choices()
        if playing and self.resting:
            found.append(Choice(N_("rest"), self._rest, _("come back"), key=REST))
        found += [
            Choice(
                N_("rules"),
                self.rule_book,
                key=HELP,
                help=_("the rules for this moment; add a chapter's number"),
            ),
            Choice(N_("log"), self.log, key=LOG, help=_("earlier events; add a number of moves")),
        ]
        if playing and not self.over_days:
            about = _("stop the clock, or go on")
            found.append(Choice(N_("pause"), self._pause, key=PAUSE, help=about, listed=False))
        if playing and self.has_stand_ins and self.seats and not self.resting:
            about = _("let a CPU play for you until you come back")
            found.append(Choice(N_("rest"), self._rest, key=REST, help=about, listed=False))
        if (seconds := self.seconds_left()) is not None:
            found.append(Choice(N_("time"), partial(message, "", [time_left(seconds)]), _("the time left")))
        return [
            *self.side_choices(),
            *found,
            Choice(N_("menu"), partial(GameMenu, self, self._whole_menu), _("menu"), key=BACK),
        ]

    @property
    def _may_step_out(self) -> bool:
        return bool(self.seats) and self.has_stand_ins and not self.match.over

    def menu_rows(self) -> list[Choice]:
        pause = [] if self.over_days else [Choice("pause", self._pause, _("Pause"))]
        rest = Choice("rest", self._rest, Line(_("Rest mode"), " ☾"))
        return [*([*pause, rest] if self._may_step_out else []), *self.menu_choices()]

    def _whole_menu(self) -> list[Choice]:
        return [
            Choice("rules", self.rule_book, _("How to play")),
            *self.menu_rows(),
            *self.resignation(),
            *routes.menu_choices(self.uses_files),
            Choice("leave", self.leave, _("Leave the table")),
            Choice("quit", self.quit, _("Quit")),
        ]

    def rule_book(self) -> Draft:
        return RuleBook(self.match.game.name, self.display.topic, self.match.header.options)

    def log(self) -> Draft:
        own = (at for at in reversed(range(self.shown)) if self.match.history[at][1].seat in self.own_seats)
        return Log(self.logbook, self.shown, next(own, None))

    def _pause(self) -> None:
        self.toggle_pause()
        self.display.wake()

    def leave(self) -> Draft | None:
        if (question := self.unsaved(self.leave)) is None:
            self.display.dismiss(self)
        return question

    def quit(self) -> Draft | None:
        if (question := self.unsaved(self.quit)) is None:
            self.display.quit()
        return question

    def go_on_to(self, draft: Draft) -> None:
        self.display.open(draft, instead_of=self)

    # Resting and resigning

    @property
    def asleep(self) -> bool:
        """Whether everyone here is resting."""
        return bool(self._left_at and self.resting and not self.seats)

    def _rest(self) -> object:
        def toggle(seat: Seat) -> Draft | None:
            if seat in self.resting:
                return self.come_back([seat])
            self._left_at[seat] = self.shown
            self.hand_over(seat, "rest")
            self.display.jump()
            return None

        return self.choose_seat(_("Who rests, or comes back?"), [*self.resting, *self.seats], toggle)

    def come_back(self, seats: list[Seat]) -> Draft:
        since = min(self._left_at.pop(seat, self.shown) for seat in seats)
        for seat in [] if self.match.over else seats:
            self.hand_over(seat, "back")
        self.display.jump()
        return message(_("While you were away"), summary(self, since))

    def resignation(self) -> list[Choice]:
        def resign(seat: Seat) -> None:
            self.hand_over(seat, "resign")
            self.display.jump()

        def warn(seat: Seat) -> Draft:
            template = N_(
                "{seat:player} ranks last. If the game goes on, a CPU takes the seat. This is final."
            )
            return confirm(
                _("Resign"), [self.narrator.say(template, seat=seat)], _("Resign"), partial(resign, seat)
            )

        ask = partial(self.choose_seat, _("Who resigns?"), self.seats, warn)
        return [Choice(N_("resign"), ask, _("Resign"), help=_("give up"))] if self._may_step_out else []

    # The end

    def ending_choices(self) -> list[Choice]:
        """The ways to end on time. Online, each is a proposal."""
        match, name = self.match, _("Stop and count")
        if match.over or match.time_called:
            return []
        warning = _("The game ends as soon as it can, and the scores decide. This is final.")
        stop = partial(confirm, name, [warning], name, self.stop_and_count)
        found = [Choice(N_("stop"), stop, name, help=_("end the game now, and count"))]
        if match.header.last_round is None:
            found.append(
                Choice(N_("last"), self.last_round, _("Last round"), help=_("make this the last round"))
            )
        if match.game.time_call() and not self.over_days:
            ask = partial(
                AddTime, _("Add time") if match.header.clock else _("Play on for"), self.add_minutes
            )
            found.append(Choice(N_("minutes"), ask, _("Add time"), help=_("add time, as in: minutes 10")))
        return found

    def ended(self) -> None:
        """The result has come."""
        if self.own_seats and self.uses_files and rated_places(self.match):
            self.display.spawn(self._look_up_ratings())

    async def _look_up_ratings(self) -> None:
        self.ratings = await in_background(partial(lazily("archive.library:own_rating_changes"), self.match))

    def gains(self) -> list[Words]:
        """What the result means beyond this game."""
        return [rating_line(self.ratings, self.narrator.cast)] if self.ratings else []

    def result_choices(self) -> list[Choice]:
        watch = partial(lazily("replay.session:ReplaySession"), self.match, readers=self.own_seats)
        return [Choice(REVIEW, partial(watch, review=True)), Choice(REPLAY, watch)]

    def result(self) -> Question:
        """Nothing is obvious, since a player may still be tapping Enter when the game ends."""
        lines = result_lines(self.match, self.narrator)
        choices = [*self.result_choices(), Choice(LEAVE, self.leave)]
        return Question("result", _("Result"), [*lines, *self.gains()], choices)
