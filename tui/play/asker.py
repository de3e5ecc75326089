"""What a player is asked, and what they can answer. Every front shows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.core.errors import GameError, IllegalMove
from engine.core.protocols import Move, Seat
from tui.play.inputs import Text
from tui.play.keys import Key
from tui.play.questions import Asking, Choice, Draft, Question
from tui.play.running_game import RunningGame
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded


@dataclass(eq=False)
class Lookup(Draft):
    """Tells in words what a table shows at a glance."""

    tell: Callable[[str], Sequence[Words]]
    asks: bool
    text: str = ""

    def question(self) -> Question:
        name = Text("name", "", self.text, self.setter("text"))
        return Question("lookup", "", self.tell(folded(self.text)), [name] * self.asks)


class Asker:
    """A game's questions and queries. As it stands, it lists the legal moves and the scores."""

    def __init__(self, session: RunningGame) -> None:
        self.session, self.narrator, self.say = session, session.narrator, session.narrator.say

    @property
    def state(self) -> Any:
        return self.session.match.state_at(self.session.shown)

    def ask(self, seat: Seat) -> Draft:
        """The decision of a person here who is to act or holds the floor."""

        def question() -> Question:
            moves = [self.choice(str(move), move) for move in self.state.legal_moves(seat)]
            title = self.say("{seat:player}: your move", seat=seat)
            return Question("move", title, [], moves, moves[0].id if moves else None)

        return Asking(question)

    def play(self, *moves: Move) -> None:
        """As one decision. An illegal move changes nothing, and raises."""
        self.session.submit(moves)
        self.session.display.decided()

    def choice(self, name: str | Key, *moves: Move, label: Words = "", **more: Any) -> Choice:
        """It plays the moves, or says why it cannot."""
        try:
            self.session.check(moves)
        except IllegalMove as error:
            more.setdefault("why_not", self.narrator.tell(error.reason))
        label = label or ("" if isinstance(name, Key) else self.narrator.move(self.state, moves[0]))
        return Choice(name, partial(self.play, *moves), label, **{"commits": True, **more})

    def read_move(self, seat: Seat, text: str) -> Move:
        """Notation, in which the seat may be left out."""
        game = self.session.match.game
        move: Move = game.parse(text if text[:1].isdigit() or text[:1] == "*" else f"{seat} {text}")
        if move.seat not in self.session.seats:
            raise GameError(N_("That move is not yours to make."))
        return move

    def move_told(self) -> None:
        """The state has moved on by one move."""

    def reset(self) -> None:
        """The game has jumped, as on opening or after an undo."""

    def choices(self) -> list[Choice]:
        """The game's own, at any moment, such as asking for the floor."""
        return []

    def query(
        self, name: str, help: str, run: Callable[[Seat, str], Sequence[Words]], asks: bool = False
    ) -> Choice:
        """The texts are marked with `N_`. `run` gets the reader's seat and, if it `asks`, what they name."""

        def tell(text: str) -> Sequence[Words]:
            try:
                return run(self.session.own_seat, text)
            except GameError as error:
                return [self.narrator.tell(error)]

        return Choice(name, partial(Lookup, tell, asks), _(name), help=_(help))

    def queries(self) -> list[Choice]:
        return [self.query(N_("scores"), N_("everyone's score"), lambda _seat, _text: self.scores())]

    def scores(self) -> list[Words]:
        scores, narrator = self.session.match.game.scores(self.state), self.narrator
        ranked = sorted(range(len(scores)), key=lambda seat: -scores[seat])
        return [Line(narrator.cast.label(seat), " ", narrator.score(scores[seat])) for seat in ranked]

    def seat_named(self, name: str, default: Seat) -> Seat:
        """By the start of a name."""
        names = [self.narrator.cast.name(seat) for seat in range(len(self.session.match.players))]
        found = [seat for seat, full in enumerate(names) if folded(full) == name] or [
            seat for seat, full in enumerate(names) if folded(full).startswith(name)
        ]
        if name and len(found) != 1:
            raise GameError(N_("Name one of the players: {names:list}."), names=names)
        return found[0] if name else default
