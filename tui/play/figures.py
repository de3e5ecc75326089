"""What a game adds to the statistics and the ranking. As it stands, it suits a game that counts nothing."""

from collections.abc import Callable, Mapping

from engine.stats.careers import Career
from tui.words.i18n import N_
from tui.words.line import Words


class Figures:
    best_score = N_("Best score")

    def score(self, score: float) -> str:
        """A score, or an average of them."""
        return f"{score:,.1f}".removesuffix(".0")

    def records(self) -> Mapping[str, tuple[str, Callable[[int], str]]]:
        """Keys of the game's tally that are worth a record: a name marked with `N_`, and how it reads."""
        return {}

    def rows(self, career: Career) -> list[tuple[Words, Words]]:
        """The game's own figures, as names and values."""
        return []

    def favourites(self, career: Career) -> list[tuple[Words, Words]]:
        """More rows, for where the game's statistics are not drawn."""
        return []
