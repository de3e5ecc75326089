"""Acting between turns (M15): asking for the floor, and passing the keyboard."""

from collections.abc import Callable
from functools import partial
from typing import cast

from engine.core.protocols import Move, Seat
from metropolis import State, View
from tui.play.asker import Asker
from tui.play.keys import Key
from tui.play.questions import Choice, Draft, Notice
from tui.play.running_game import RunningGame
from tui.words.i18n import N_, _

FLOOR = Key("metropolis.floor", "f", N_("Ask for the floor"))
WHO = Key("metropolis.who", "w", N_("Choose who acts"))

RECALLED_MOVES = 200


class FloorAsker(Asker):
    state: State

    def __init__(self, session: RunningGame) -> None:
        super().__init__(session)
        self._builders: set[Seat] = set()
        self._after_rolling: set[Seat] = set()
        """Those who asked for the floor when they were about to roll themselves."""
        self.opens_next: dict[Seat, Callable[[], Draft]] = {}
        """What opens when a person is next asked between turns: what they came for, or were doing."""

    @property
    def game(self) -> View:
        return View(self.state)

    @property
    def waiting(self) -> list[Seat]:
        """The people here for whom the table will stop."""
        asked = {*self.session.match.floor_requests, *self._after_rolling}
        return [seat for seat in self.session.seats if seat in asked]

    def play(self, *moves: Move) -> None:
        self.session.check(moves)
        self.opens_next.pop(int(moves[0].seat), None)
        super().play(*moves)

    def reset(self) -> None:
        match, shown = self.session.match, self.session.shown
        earlier = map(match.state_at, range(shown, max(shown - RECALLED_MOVES, -1), -1))
        gap = next((state for state in earlier if state.phase == "turn"), None)
        self._builders = set(View(cast(State, gap)).builders if gap and self.session.seats else ())
        self.opens_next.clear()
        self._after_rolling.clear()

    def move_told(self) -> None:
        """Stop the table for each person here who has just become able to build."""
        session, game = self.session, self.game
        if game.phase != "turn" or not session.seats:
            return
        builders = set(game.builders)
        for seat in session.seats:
            if seat == game.turn:
                if seat in session.match.floor_requests:
                    session.give_up_floor(seat)  # Whoever is about to roll is asked anyway.
            elif seat in (builders - self._builders) | self._after_rolling:
                self._after_rolling.discard(seat)
                session.ask_floor(seat)
        self._builders = builders

    def floor_choices(self) -> list[Choice]:
        seats, acting = self.session.seats, self.session.asking
        if not seats or self.session.match.over or self.state.phase == "order":
            return []
        floor = Choice(
            N_("floor"),
            partial(self.session.choose_seat, _("Who wants the floor?"), seats, self._toggle),
            _("Do not stop") if self.waiting == seats else _(FLOOR.name),
            _("floor"),
            help=_("act before the next player rolls; add a name"),
            key=FLOOR,
            # While a question is open, the footer's room is better spent on undo and the hint.
            listed=acting is None,
        )
        if acting is None or self.state.phase != "turn" or len(seats) == 1:
            return [floor]
        return [floor, Choice(WHO, partial(self._pass_keyboard, acting), brief=_("who acts"))]

    def ask_floor_for(self, business: Callable[["FloorAsker", Seat], Draft]) -> object:
        def ask(seat: Seat) -> None:
            self.opens_next[seat] = partial(business, self, seat)
            self._ask_floor(seat)

        return self.session.choose_seat(_("Who wants the floor?"), self.session.seats, ask)

    def play_on(self, seat: Seat) -> None:
        self.session.give_up_floor(seat)
        self.session.display.decided()

    def _ask_floor(self, seat: Seat) -> None:
        self.session.ask_floor(seat)
        self.session.display.wake()

    def _toggle(self, seat: Seat) -> Notice | None:
        if seat in self.waiting:
            self.opens_next.pop(seat, None)
            self._after_rolling.discard(seat)
            self.session.give_up_floor(seat)
            self.session.display.wake()
        elif (self.state.phase, self.state.turn) == ("turn", seat):
            self._after_rolling.add(seat)
            return Notice(self.say("The table will stop for {seats:players}.", seats=[seat]))
        else:
            self._ask_floor(seat)
        return None

    def _pass_keyboard(self, acting: Seat) -> None:
        """The next person here, in the order of play, acts."""
        following = next(seat for seat in self.game.others(acting) if seat in self.session.seats)
        for seat in self.waiting:
            self.session.give_up_floor(seat)
        (self.play_on if following == self.game.turn else self._ask_floor)(following)
