"""Acting between turns (M15): asking for the floor, and passing the keyboard."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from metropolis import View
from tui.play.keys import Key
from tui.play.questions import Choice
from tui.words.i18n import N_, _

if TYPE_CHECKING:
    from tui.table.page import Table

FLOOR = Key("metropolis.floor", "f", N_("Ask for the floor"))
WHO = Key("metropolis.who", "w", N_("Choose who acts"))


class Floor:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.reset()

    def reset(self) -> None:
        self.opens_next: dict[Seat, Callable[[], object]] = {}
        """What opens when a person is next asked between turns: what they came for, or were doing."""

    @property
    def waiting(self) -> list[Seat]:
        """The people here for whom the table will stop."""
        return [seat for seat in self.table.match.floor_requests if seat in self.table.session.seats]

    def actions(self) -> list[Choice]:
        table, seats = self.table, self.table.session.seats
        if not seats or table.match.over or table.state.phase == "order":
            return []
        if table.acting is not None and table.state.phase == "turn":
            return [Choice(WHO, self._pass_keyboard, brief=_("who acts"))] if len(seats) > 1 else []
        choose = partial(table.commands.choose_seat, _("Who wants the floor?"), seats, self._toggle)
        label = _("Do not stop") if self.waiting == seats else ""
        # While a question is open, the footer's room is better spent on undo and the hint.
        return [Choice(FLOOR, choose, label, _("floor"), listed=table.acting is None)]

    def ask_for(self, opener: Callable[[Seat], object]) -> None:
        def ask(seat: Seat) -> None:
            self.opens_next[seat] = partial(opener, seat)
            self.table.ask_floor(seat)

        self.table.commands.choose_seat(_("Who wants the floor?"), self.table.session.seats, ask)

    def _toggle(self, seat: Seat) -> None:
        if seat in self.table.match.floor_requests:
            self.opens_next.pop(seat, None)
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
