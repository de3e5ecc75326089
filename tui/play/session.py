"""Where a table's moves come from and go to: this machine, a server or a record."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.core.protocols import Move, Seat
from engine.match import Match
from tui.kit.form import Row
from tui.kit.keys import Action
from tui.kit.text import Words

if TYPE_CHECKING:
    from tui.table.page import Table
    from tui.table.view import TablePanel


class Session:
    """As it stands, a session only watches. After adding moves to `match`, call `table.wake()`."""

    table: "Table"
    """Set when the table is made."""
    assists = False
    """Whether undo and hints are open."""
    waits_for_screen = True
    """Whether play stops while a dialog or another page covers the table."""
    uses_files = True
    """Whether this user may reach the machine's files, profiles and statistics."""
    has_stand_ins = True
    """Whether a CPU can take a person's seat, so that they can rest or resign."""
    paused = False

    def __init__(self, match: Match) -> None:
        self.match = match

    @property
    def length(self) -> int:
        """How many moves the table should have shown. It animates its way up to this."""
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
        """The person here who is asked, once the table has caught up and `advance` has nothing."""
        seat = self.match.person_to_act
        return seat if seat in self.own_seats else None

    def opened(self) -> None:
        """The table is on the screen."""

    def closed(self) -> None:
        """The table has gone."""

    async def advance(self) -> bool:
        """The table has shown everything. Add a move if one comes by itself, and say whether one did."""
        return False

    def submit(self, moves: Sequence[Move]) -> None:
        """Play a person's moves as one decision: all of them, or none and a `GameError`."""
        raise GameError(N_("You are only watching this game."))

    def ask_floor(self, seat: Seat) -> None:
        """Stop for this person before the next first roll."""

    def give_up_floor(self, seat: Seat) -> None:
        """Let play go on."""

    def can_undo(self) -> bool:
        return False

    def undo(self) -> None:
        """Go back to a person's last decision."""

    def hinted(self) -> None:
        """A hint has been shown."""

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def rest(self, seat: Seat, resting: bool) -> None:
        """Hand a seat to a CPU for a while, or take it back."""

    def resign(self, seat: Seat) -> None:
        """Hand a seat to a CPU for good."""

    def seconds_left(self) -> float | None:
        clock = self.match.header.clock
        return None if clock is None else max(clock.limit - clock.used, 0)

    def speed(self) -> float | None:
        """A factor on all animation times that replaces the user's three speeds; 0 is instant."""
        return None

    def status(self) -> Words:
        """Its own part of the top bar."""
        return ""

    def panel(self) -> "TablePanel | None":
        """A panel of its own to show in place of the question, such as a replay's controls."""
        return None

    def actions(self) -> list[Action]:
        """Its own keys at the table."""
        return []

    def result_actions(self) -> list[Action]:
        """Its own buttons at the end, such as a rematch."""
        return []

    def menu_rows(self) -> list[Row]:
        """Its own rows in the game menu."""
        return []
