"""Where a game's moves come from and go to, and how far they have been told."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from engine.core.errors import GameError
from engine.core.facts import Event
from engine.core.phrases import N_, Remark
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.record import Why
from tui.play.logbook import Logbook
from tui.play.narrator import Narrator
from tui.play.questions import Choice, Draft, Front, Notice, Prompt, menu
from tui.play.table_keys import HIGHEST_BID
from tui.play.talk import TableTalk
from tui.prefs.settings import settings
from tui.words.i18n import _
from tui.words.line import Line, Words, folded, styled
from tui.words.wording import say, time_left, whole_number

if TYPE_CHECKING:
    from tui.play.online.chat import Chat


class Display(Front, Protocol):
    """What shows a session: the table, or lines of text."""

    @property
    def halted(self) -> bool:
        """Whether the CPUs and the clock must wait."""

    @property
    def topic(self) -> str:
        """The section of the rule book for this moment."""

    def quit(self) -> None:
        """End the program."""

    def wake(self) -> None:
        """There may be something new to show or to ask."""

    def decided(self) -> None:
        """A person here has answered, so their question and whatever they had opened over it are gone."""

    def jump(self) -> None:
        """Show the game as it is now, without the moves that led there."""

    def flash(self, words: Words) -> None:
        """A notice that goes by itself."""


class RunningGame(Draft):
    """As it stands, it only watches. After adding moves to `match`, call `display.wake()`."""

    display: Display
    """Set by whatever shows it."""
    assists = False
    """Whether undo and hints are open."""
    waits_for_screen = True
    """Whether play stops while a dialog or another page covers the table."""
    has_stand_ins = True
    """Whether a CPU can take a person's seat, so that they can rest or resign."""
    over_days = False
    """Whether the table waits days for each move, and so has no clock and no pause."""
    has_keys = True
    """Whether a sentence may say what to press or to type."""
    paused = False
    chat: "Chat | None" = None

    def __init__(self, match: Match, narrator: Narrator) -> None:
        self.match, self.narrator = match, narrator
        self.logbook = Logbook(match, narrator)
        self.shown = self.length
        """How many moves have been told, the one in motion included."""
        self.asking: Seat | None = None
        """The person here who is being asked."""
        self.last_asked: Seat | None = None
        self.speech: tuple[Seat, Callable[[], Line]] | None = None
        """What a CPU has said since the last move."""
        self.highest_bids: dict[Seat, int] = {}
        """Up to which the table bids for a person here, in the auction that is being told."""
        self._talk = TableTalk(narrator)

    @property
    def uses_files(self) -> bool:
        """Whether this user may reach the machine's files, profiles and statistics."""
        return settings.writable

    @property
    def over(self) -> bool:
        """Whether the result is due."""
        return self.match.over and self.shown == len(self.match.history)

    def reason_shown(self) -> Remark | None:
        """The coach's reason that is being read."""
        return None

    def named(self, kind: str) -> list[Any]:
        """What that reason names of one kind, such as "square", for the board to light up."""
        return reason.targets(kind) if (reason := self.reason_shown()) else []

    @property
    def settled(self) -> bool:
        """False while a server has yet to answer a decision from here."""
        return True

    @property
    def length(self) -> int:
        """How many moves there are to tell."""
        return len(self.match.history)

    @property
    def own_seats(self) -> list[Seat]:
        """The seats of the people at this keyboard, resting or not."""
        return []

    @property
    def seats(self) -> list[Seat]:
        """Those of `own_seats` that are still in the game and played by their person."""
        match = self.match
        return [
            seat
            for seat in self.own_seats
            if seat in match.people and match.game.is_playing(match.state, seat)
        ]

    @property
    def resting(self) -> list[Seat]:
        """Those of `own_seats` that a CPU plays until their person is back."""
        match = self.match
        return [seat for seat in self.own_seats if seat not in match.people and seat not in match.resigned()]

    @property
    def own_seat(self) -> Seat:
        """Whom "me" means."""
        seats = [self.last_asked, *self.own_seats, self.match.state_at(self.shown).turn]
        return next(seat for seat in seats if seat is not None)

    def you_mark(self, seat: Seat) -> Line:
        """What follows the name on the card of the only person here. Empty for any other seat."""
        word = _("you")
        if self.own_seats != [seat] or self.narrator.cast.name(seat).casefold() == word:
            return Line()
        return Line(" ", styled(word, "bold gold"))

    def choose_seat(self, title: Words, seats: Sequence[Seat], chosen: Callable[[Seat], object]) -> object:
        """For a choice to return: asks which of the people here is meant, unless there is only one."""
        label = self.narrator.cast.label
        choices = [Choice(f"seat-{seat}", partial(chosen, seat), label(seat)) for seat in seats]
        return menu(title, choices) if seats[1:] else chosen(seats[0])

    def acting(self) -> Seat | None:
        """The person here who is asked, once everything is told and `advance` has nothing."""
        seat = self.match.person_to_act
        return seat if seat in self.own_seats else None

    # Telling

    def begin_telling(self) -> int:
        """Go on to the next move, and return its index."""
        self.shown, self.speech = self.shown + 1, None
        return self.shown - 1

    def event_told(self, index: int, event: Event) -> None:
        talking = settings.table_talk and self.speed() is None and not self.speech
        if talking and (said := self._talk.about(self.match, index, event)):
            self.speak(*said)

    def speak(self, seat: Seat, words: Callable[[], Line]) -> None:
        self.speech = seat, words
        self.logbook.note(self.shown - 1, partial(self.narrator.quote, seat, words))

    def speed(self) -> float | None:
        """A factor on all animation times that replaces the user's three speeds; 0 is instant."""
        return None

    def status(self) -> Words:
        return ""

    def status_line(self) -> Line:
        """The status, who rests, and the time left."""
        resting = [] if self.match.over else [*map(self.narrator.cast.shape, self.resting)]
        parts = [self.status(), Line("☾ ", *resting) if resting else ""]
        if self.match.header.last_round is not None and not self.match.over:
            parts.append(styled(_("last round"), "bold bad"))
        elif (seconds := self.seconds_left()) is not None:
            parts.append(styled(time_left(seconds), "bold bad" if seconds < 60 else "text"))
        return Line.join("  ", filter(None, parts))

    def seconds_left(self) -> float | None:
        clock = self.match.header.clock
        return clock.left if clock else None

    # Playing

    async def advance(self) -> bool:
        """Everything is told. Add a move if one comes by itself, and say whether one did."""
        return False

    def submit(self, moves: Sequence[Move], asked: bool = True) -> None:
        """Play a person's moves as one decision: all of them, or none and a `GameError`."""
        raise GameError(N_("You are only watching this game."))

    def check(self, moves: Sequence[Move]) -> None:
        state = self.match.state_at(self.shown)
        for move in moves:
            state = state.apply(move)

    def bid_up_to(self, seat: Seat, lot: int, most: int | None) -> None:
        """Answer for this person until the auction of this lot ends, or with None no longer."""
        game, state = self.match.game, self.match.state_at(self.shown)
        if most is None or lot != game.lot(state):
            self.highest_bids.pop(seat, None)
            return
        self.highest_bids[seat] = most
        if seat == state.to_act and (move := game.bid_up_to(state, most)):
            self.submit([move])
            self.display.decided()

    def highest_bid(self, seat: Seat) -> int | None:
        return self.highest_bids.get(seat)

    def limit_words(self, seat: Seat) -> Words:
        most = self.highest_bid(seat)
        return "" if most is None else say("Your highest bid: {bid}", bid=self.narrator.score(most))

    def limit_choice(self, seat: Seat) -> Choice:
        lot, most = self.match.game.lot(self.match.state), self.highest_bid(seat)

        def leave(text: str) -> Notice | None:
            asked = seat == self.asking
            self.bid_up_to(seat, lot or 0, whole_number(folded(text)) if text else None)
            return None if asked else Notice(self.limit_words(seat) or _("You have no highest bid now."))

        ask = _(
            "Meeple bids for you, one step at a time, up to this sum. "
            "0 stays out, and an empty line takes your bid back."
        )
        left = "" if most is None else str(most)
        return Choice(
            N_("limit"),
            partial(Prompt, _(HIGHEST_BID.name), ask, leave, left, 12, optional=True),
            self.limit_words(seat),
            key=HIGHEST_BID,
            help=_("leave a highest bid, as in: limit 200; with no sum, take it back"),
            why_not=_("No auction is under way.") if lot is None else None,
        )

    def ask_floor(self, seat: Seat) -> None:
        """Stop for this person before the next first roll."""

    def give_up_floor(self, seat: Seat) -> None:
        """Let play go on."""

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def pause_asked(self) -> bool:
        """Whether another person waits for those here to agree to a pause."""
        return False

    def hand_over(self, seat: Seat, why: Why) -> None:
        """Let a person `rest`, come `back` or `resign`."""

    def stop_and_count(self) -> None:
        """End the game as soon as its rules allow."""

    def last_round(self) -> None:
        """End it after this round."""

    def add_minutes(self, minutes: int) -> None:
        """Lengthen the clock, or start one."""
