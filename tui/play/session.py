"""Where a game's moves come from and go to, and how far they have been told."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from engine.core.errors import GameError
from engine.core.facts import Event
from engine.core.phrases import N_
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.record import Why
from tui.play.advice import reason_to_give
from tui.play.logbook import Logbook
from tui.play.plugin import load_game_plugin
from tui.play.questions import Front
from tui.play.talk import TableTalk
from tui.players.cast import Cast
from tui.prefs.settings import settings
from tui.words.line import Line, Words

SPEED_FACTORS = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}


class Display(Front, Protocol):
    """What shows a session: the table, or lines of text."""

    @property
    def halted(self) -> bool:
        """Whether the CPUs and the clock must wait."""

    def wake(self) -> None:
        """There may be something new to show or to ask."""

    def decided(self) -> None:
        """A person here has answered, so their question and whatever they had opened over it are gone."""

    def jump(self) -> None:
        """Show the game as it is now, without the moves that led there."""

    def flash(self, words: Words) -> None:
        """A notice that goes by itself."""


class Session:
    """As it stands, a session only watches. After adding moves to `match`, call `display.wake()`."""

    display: Display
    """Set by whatever shows it."""
    assists = False
    """Whether undo and hints are open."""
    waits_for_screen = True
    """Whether play stops while a dialog or another page covers the table."""
    uses_files = True
    """Whether this user may reach the machine's files, profiles and statistics."""
    has_stand_ins = True
    """Whether a CPU can take a person's seat, so that they can rest or resign."""
    over_days = False
    """Whether the table waits days for each move, and so has no clock and no pause."""
    paused = False

    def __init__(self, match: Match) -> None:
        self.match = match
        plugin = load_game_plugin(match.game.name)
        self.narrator = plugin.narrator(Cast(match.players))
        self.logbook = Logbook(match, self.narrator)
        self.shown = self.length
        """How many moves have been told, the one in motion included."""
        self.speech: tuple[Seat, Callable[[], Line]] | None = None
        """What a CPU has said since the last move."""
        self.highest_bids: dict[Seat, int] = {}
        """Up to which the table bids for a person here, in the auction that is being told."""
        self.asker = plugin.asker(self)
        self._talk = TableTalk(self.narrator)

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

    def acting(self) -> Seat | None:
        """The person here who is asked, once everything is told and `advance` has nothing."""
        seat = self.match.person_to_act
        return seat if seat in self.own_seats else None

    def opened(self) -> None:
        """The game is being shown."""

    def closed(self) -> None:
        """It is shown no longer."""

    # Telling

    def catch_up(self) -> None:
        """Count everything as told, though the history may have been rewritten."""
        self.shown, self.speech = self.length, None
        self.logbook.forget(self.match)
        self.highest_bids.clear()
        self.asker.reset()

    def begin_telling(self) -> int:
        """Go on to the next move, and return its index."""
        self.shown, self.speech = self.shown + 1, None
        return self.shown - 1

    def event_told(self, index: int, event: Event) -> None:
        talking = settings.table_talk and self.speed() is None and not self.speech
        if talking and (said := self._talk.about(self.match, index, event)):
            self.speak(*said)

    async def move_told(self, index: int) -> bool:
        """A CPU says why it makes a person here an offer, or refuses theirs. True if it has."""
        if self.match.game.lot(self.match.state_at(index)) != self.match.game.lot(self.asker.state):
            self.highest_bids.clear()
        self.asker.move_told()
        if remark := await reason_to_give(self.match, index, self.seats):
            self.speak(int(self.match.history[index][1].seat), partial(self.narrator.tell, remark))
        return remark is not None

    def speak(self, seat: Seat, words: Callable[[], Line]) -> None:
        self.speech = seat, words
        self.logbook.note(self.shown - 1, partial(self.narrator.quote, seat, words))

    def speed(self) -> float | None:
        """A factor on all animation times that replaces the user's three speeds; 0 is instant."""
        return None

    def status(self) -> Words:
        return ""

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

    def bid_up_to(self, seat: Seat, most: int) -> None:
        """Answer for this person until the auction ends."""
        self.highest_bids[seat] = most

    def move_unasked(self, seat: Seat) -> bool:
        """Play for a person's highest bid, or a forced move if they want that. True if it has."""
        most = self.highest_bids.get(seat)
        game, state = self.match.game, self.asker.state
        move = None if most is None else game.bid_up_to(state, most)
        if move := move or (game.forced_move(state) if settings.play_forced_moves else None):
            self.submit([move], asked=False)
        return move is not None

    def ask_floor(self, seat: Seat) -> None:
        """Stop for this person before the next first roll."""

    def give_up_floor(self, seat: Seat) -> None:
        """Let play go on."""

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def hand_over(self, seat: Seat, why: Why) -> None:
        """Let a person `rest`, come `back` or `resign`."""

    def stop_and_count(self) -> None:
        """End the game as soon as its rules allow."""

    def last_round(self) -> None:
        """End it after this round."""

    def add_minutes(self, minutes: int) -> None:
        """Lengthen the clock, or start one."""
