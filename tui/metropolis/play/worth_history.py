"""Each player's worth over the game, sampled so that a long game costs no more than a short one."""

from collections.abc import Sequence

from engine.core.protocols import State
from engine.match import Match

MOST_SAMPLES = 96


class WorthHistory:
    def __init__(self) -> None:
        self._known: dict[int, tuple[State, Sequence[int]]] = {}

    def up_to(self, match: Match, moves: int) -> list[Sequence[int]]:
        """A series for each seat. The stride only ever doubles, so that earlier samples serve again."""
        stride = 1 << (moves // MOST_SAMPLES).bit_length()
        known = {}
        for index in (*range(0, moves, stride), moves):
            state, sample = match.state_at(index), self._known.get(index)
            known[index] = sample if sample and sample[0] is state else (state, match.game.scores(state))
        self._known = known
        return list(zip(*(worths for _state, worths in known.values()), strict=True))
