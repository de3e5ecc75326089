"""The CPU player, of any level."""

from collections.abc import Callable

from engine.core.adviser import Adviser
from engine.core.phrases import Remark
from engine.core.protocols import History, Seat
from zooloretto.bots.simple import choosing as simple
from zooloretto.bots.styles import Style
from zooloretto.moves import Move
from zooloretto.state import State


class ZooBot:
    def __init__(self, style: Style, seed: int, adviser: Callable[[], Adviser]) -> None:
        self.style, self.seed, self.adviser = style, seed, adviser

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        if state.to_act != seat:
            return None
        if not self.style.learned:
            return simple.choose(state, self.style, self.seed, history)
        from zooloretto.bots.learned import choosing as learned  # numpy is slow to load

        return learned.choose(state, self.style, history)

    def explain(self, state: State, move: Move, history: History = ()) -> Remark | None:
        return self.adviser().explain(state, move)
