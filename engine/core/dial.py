"""One dial of strength for any game's CPUs, from its weakest level to its strongest."""

from typing import Any

from engine.core.chance import seeded_number
from engine.core.phrases import Remark
from engine.core.protocols import Bot, Explains, History, Move, Seat, State


class LapsingBot:
    """Plays a share of the turns as the weaker of two CPUs, so it misses good moves but plays no nonsense.

    A lapse lasts a whole turn, so that neither undoes the other's plan. It follows from the seed and the
    state alone, so a game that is resumed goes on as it would have.
    """

    silenced: frozenset[Seat] = frozenset()
    rounds_left: float | None = None

    def __init__(self, stronger: Bot, weaker: Bot, lapses: float, seed: int) -> None:
        self.stronger, self.weaker, self.lapses, self.seed = stronger, weaker, lapses, seed

    def playing(self, state: State) -> Bot:
        """The CPU that decides in this turn."""
        lapsed = seeded_number(self.seed, "lapse", state.round, state.turn) < self.lapses * 2**64
        bot = self.weaker if lapsed else self.stronger
        briefed: Any = bot
        briefed.silenced, briefed.rounds_left = self.silenced, self.rounds_left
        return bot

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        return self.playing(state).choose(state, seat, history)

    def explain(self, state: State, move: Move, history: History = ()) -> Remark | None:
        bot = self.playing(state)
        return bot.explain(state, move, history) if isinstance(bot, Explains) else None
