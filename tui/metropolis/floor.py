"""Acting between turns (M15): asking for the floor, passing the keyboard, and stopping for a builder."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import State, View
from tui.kit.keys import Action, Key
from tui.prefs.i18n import N_, _

if TYPE_CHECKING:
    from tui.table.page import Table

FLOOR = Key("metropolis.floor", "f", N_("Ask for the floor"))
WHO = Key("metropolis.who", "w", N_("Choose who acts"))

RECALLED_MOVES = 200


class Floor:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.reset()

    def reset(self) -> None:
        self.errands: dict[Seat, Callable[[], object]] = {}
        """What opens when a person is next asked between turns: what they came for, or were doing."""
        match, shown = self.table.match, self.table.session.shown
        earlier = map(match.state_at, range(shown, max(shown - RECALLED_MOVES, -1), -1))
        gap = next((state for state in earlier if state.phase == "turn"), None)
        self._builders = set(View(gap).builders if gap and self.table.session.seats else ())

    def watch(self, state: State) -> None:
        """Stop the table for each person here who has just become able to build."""
        table, seats = self.table, self.table.session.seats
        if state.phase != "turn" or not seats:
            return
        builders = set(View(state).builders)
        for seat in seats:
            if seat == state.turn:
                if seat in table.match.floor_requests:
                    table.session.give_up_floor(seat)  # Whoever is about to roll is asked anyway.
            elif seat in builders - self._builders:
                table.ask_floor(seat)
        self._builders = builders

    @property
    def waiting(self) -> list[Seat]:
        """The people here for whom the table will stop."""
        return [seat for seat in self.table.match.floor_requests if seat in self.table.session.seats]

    def actions(self) -> list[Action]:
        table, seats = self.table, self.table.session.seats
        if not seats or table.match.over or table.state.phase == "order":
            return []
        if table.acting is not None and table.state.phase == "turn":
            return [Action(WHO, self._pass_keyboard, brief=_("who acts"))] if len(seats) > 1 else []
        choose = partial(table.commands.choose_seat, _("Who wants the floor?"), seats, self._toggle)
        label = _("Do not stop") if self.waiting == seats else ""
        # While a question is open, the footer's room is better spent on undo and the hint.
        return [Action(FLOOR, choose, label, _("floor"), listed=table.acting is None)]

    def ask_for(self, errand: Callable[[Seat], object]) -> None:
        def ask(seat: Seat) -> None:
            self.errands[seat] = partial(errand, seat)
            self.table.ask_floor(seat)

        self.table.commands.choose_seat(_("Who wants the floor?"), self.table.session.seats, ask)

    def _toggle(self, seat: Seat) -> None:
        if seat in self.table.match.floor_requests:
            self.errands.pop(seat, None)
            self.table.session.give_up_floor(seat)
        else:
            self.table.ask_floor(seat)

    def _pass_keyboard(self) -> None:
        """The next person here, in the order of play, acts."""
        table, game = self.table, View(self.table.state)
        if table.acting is None:
            return
        following = next(seat for seat in game.others(table.acting) if seat in table.session.seats)
        for seat in self.waiting:
            table.session.give_up_floor(seat)
        if following == game.turn:
            table.give_up_floor(following)
        else:
            table.ask_floor(following)
