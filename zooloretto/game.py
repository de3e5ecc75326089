"""Zooloretto as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.core.adviser import Adviser
from engine.core.facts import Event
from engine.core.game import Game, Options
from engine.core.phrases import N_
from engine.core.protocols import Bot
from zooloretto.chapters import rounds, scoring
from zooloretto.formats import notation
from zooloretto.moves import Move
from zooloretto.options import PLAYER_COUNTS, read_setup
from zooloretto.state import State


class Zooloretto(Game[State, Move]):
    name = "zooloretto"
    title = N_("Zooloretto")
    player_counts = PLAYER_COUNTS
    levels = ("random", "easy", "normal", "hard", "expert")
    dial = ("beginner", *levels[1:])
    rung_settings = (0.45, 1, 1.55, 1.82, 2.04, 2.23, 2.41, 2.58, 2.73, 2.87, 3)
    # A game takes under 700 moves unless players buy and swap in a circle (Z10).
    move_cap = 5_000

    def start(self, players: int, options: Options | None = None) -> State:
        self.check_players(players)
        return rounds.new_game(read_setup(players, options))

    def from_position(self, position: Any, players: int, options: Options | None = None) -> State:
        from zooloretto.formats.position_reader import read

        self.check_players(players)
        return read(position, read_setup(players, options))

    def variant(self, options: Options) -> dict[str, Any]:
        """The species differ only in name."""
        return {"boxed": True} if options.get("boxed") else {}

    def parse(self, text: str) -> Move:
        return notation.parse(text)

    def scores(self, state: State) -> Sequence[int]:
        return scoring.scores(state)

    def merits(self, state: State) -> Sequence[tuple[int, ...]]:
        return scoring.merits(state)

    def begins_turn(self, before: State, after: State) -> bool:
        return after.phase == "turn"

    def win_chances(self, state: State) -> Sequence[float]:
        from zooloretto.bots.advice import win_chances

        return win_chances(state)

    def adviser(self) -> Adviser:
        from zooloretto.coach.adviser import ZooAdviser

        return ZooAdviser(self)

    def tally(self, events: Iterable[Event], end: State) -> Sequence[Mapping[str, int]]:
        from zooloretto.formats.tally import tally

        return tally(events, end)

    def chance_kind(self, state: State) -> str:
        return "tile"

    def make_bot(self, level: str, seed: int, temperament: str | None = None) -> Bot:
        from zooloretto.bots.player import ZooBot
        from zooloretto.bots.styles import style_of

        return ZooBot(style_of(level, temperament), seed, self.adviser)


GAME = Zooloretto()
