"""What the drafts of all decisions share."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.core.phrases import Refusal
from tui.play.asker import Asker
from tui.play.questions import Choice, Draft
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.zooloretto.play.outcome import Outcome
from tui.zooloretto.play.targets import Target
from zooloretto import Move, State, View


class DraftingAsker(Asker):
    """Remembers what a player has seen in a draft, so that the board does not show it happen again."""

    _foreseen: tuple[int, Sequence[Move], State] | None = None

    def play_on(self, state: State, drafted: Sequence[Move], *more: Move) -> None:
        start = self.session.shown
        self.play(*drafted, *more)
        self._foreseen = (start, drafted, state) if drafted else None

    def reset(self) -> None:
        self._foreseen = None

    def foreseen(self) -> State | None:
        """The state that the drafted moves lead to, until a move beyond them is told."""
        if self._foreseen is None:
            return None
        start, drafted, state = self._foreseen
        told = [move for _state, move in self.session.match.history[start : self.session.shown]]
        return state if told == drafted[: len(told)] else None


class Step(Draft):
    """One step of a decision. Each opens the next over itself, so going back is closing it."""

    topic: str
    """Its section of the rule book."""
    drafted: Sequence[Move] = ()
    """The moves that lead to its state, and are not yet played."""

    def __init__(self, asker: DraftingAsker, state: State, earlier: "Step | None" = None) -> None:
        self.asker, self.narrator, self.earlier = asker, asker.narrator, earlier
        self.state, self.view, self.seat = state, View(state), state.turn
        """The board as it would stand at this step."""
        self.outcomes: dict[str, Outcome] = {}
        """What each choice would bring at best, and the board after it, by the choice's id."""

    def verb(self, choice: Choice) -> Words:
        """For a button that confirms the choice, once it is singled out."""
        return _("Choose")

    def why_not(self, target: Target) -> Refusal | None:
        """For a thing on the board that no choice is about."""
        return None

    def told(self, plan: Outcome) -> list[Line]:
        return [self.narrator.move(self.state, move) for move in plan.moves]

    def offer(
        self, move: Move, run: Callable[[], object], targets: Sequence[Target], best: str = "", **more: Any
    ) -> Choice:
        """The choice of a move, whose id is its notation. The `best` says why, if another scores more."""
        outcome = self.outcomes[str(move)]
        patient = str(move) == best and any(it.points > outcome.points for it in self.outcomes.values())
        news = filter(None, [outcome.news(), styled(_("Best in the long run.") * patient, "dim")])
        more = {"label": self.narrator.move(self.state, move), "help": Line.join(" ", news), **more}
        return Choice(str(move), run, note=outcome.note(), targets=targets, **more)
