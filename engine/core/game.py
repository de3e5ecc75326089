"""The base class of a game: how its states begin, and what a match needs to know to run it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar, cast

from engine.core.adviser import Adviser
from engine.core.errors import BadSetup
from engine.core.facts import Event
from engine.core.phrases import N_, Remark
from engine.core.protocols import Bot, Move, Seat, State

S = TypeVar("S", bound=State)
M = TypeVar("M", bound=Move)

Options = Mapping[str, Any]


class Game(ABC, Generic[S, M]):
    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    levels: ClassVar[tuple[str, ...]] = ("random",)
    """Its bots, weakest first. The engine supplies `random`."""
    dial: ClassVar[tuple[str, ...]] = ()
    """The bots at the whole settings of its dial of strength, weakest first. Between two, a CPU lapses."""
    rung_settings: ClassVar[tuple[float, ...]] = ()
    """Where on the dial each rung is, below the top one."""
    arena_options: ClassVar[Options] = {}
    """Options that CPU-only games get unless told otherwise."""
    rule_sets: ClassVar[Mapping[str, Options]] = {}
    """Sets of options, which the option `rules` chooses by name."""
    move_cap: ClassVar[int] = 100_000
    """The arena ends a game by score after this many moves."""

    @property
    def rungs(self) -> tuple[str, ...]:
        """Levels in even steps, weakest first. The last is its strongest bot."""
        return (*(f"rung{number + 1}" for number in range(len(self.rung_settings))), *self.dial[-1:])

    def has_level(self, name: str) -> bool:
        return name in self.levels or name in self.rungs

    @abstractmethod
    def start(self, players: int, options: Options | None = None) -> S: ...

    @abstractmethod
    def from_position(self, position: Any, players: int, options: Options | None = None) -> S: ...

    @abstractmethod
    def parse(self, text: str) -> M:
        """Read notation, in any letter case and spacing."""

    @abstractmethod
    def scores(self, state: S) -> Sequence[int]:
        """Each seat's score, were the game to end now."""

    def spell_out(self, options: Options | None) -> dict[str, Any]:
        """The options with a set's name replaced by its own, under the rest. `start` refuses a bad name."""
        given = dict(options or {})
        named = self.rule_sets.get(str(given.get("rules")).strip().lower())
        return given if named is None else {**named, **{key: given[key] for key in given if key != "rules"}}

    def variant(self, options: Options) -> dict[str, Any]:
        """The options that make this another game than the standard one. Records compare equal variants."""
        return self.spell_out(options)

    def merits(self, state: S) -> Sequence[tuple[int, ...]]:
        """What ranks each seat, tie-breaks included: greater is better, and equals share a place."""
        return [(score,) for score in self.scores(state)]

    def is_playing(self, state: S, seat: Seat) -> bool:
        """False for a seat that has been knocked out for good."""
        return True

    def begins_turn(self, before: S, after: S) -> bool:
        """Whether the move between these two states has brought on a new turn."""
        return (before.round, before.turn) != (after.round, after.turn)

    def win_chances(self, state: S) -> Sequence[float]:
        """An estimate for each seat, adding up to 1. By default, even among those still in."""
        seats = range(len(self.scores(state)))
        hopeful = state.winners or [seat for seat in seats if self.is_playing(state, seat)]
        return [(seat in hopeful) / len(hopeful) for seat in seats]

    def adviser(self) -> Adviser | None:
        """What rates moves and gives reasons for the coach. Without one, it goes by `win_chances` alone."""
        return None

    def tally(self, events: Iterable[Event], end: S) -> Sequence[Mapping[str, int]]:
        """Each seat's counts for the statistics, from all the events of a game and its last state."""
        return [{} for _ in self.scores(end)]

    def chance_kind(self, state: S) -> str:
        """What chance draws now, such as "dice". Each kind has its own seeded sequence."""
        return "chance"

    def make_bot(self, level: str, seed: int, temperament: str | None = None) -> Bot:
        """A bot of `dial` or `levels`, other than `random`, with one of the `TEMPERAMENTS` or none."""
        raise BadSetup(N_("{game} has no bot called {level:quoted}."), game=self.title, level=level)

    def floor_order(self, state: S) -> Sequence[Seat]:
        """Between turns, everyone who may act, in turn order from the seat to act. Otherwise empty."""
        return ()

    def is_offer(self, move: M) -> bool:
        """Whether another seat must answer the move. A match bounds how many a seat makes in a row."""
        return False

    def keeps_floor(self, move: M) -> bool:
        """Whether the mover is asked first afterwards, so that they can make a counter-offer."""
        return False

    def spoken_to(self, state: S, move: M) -> Seat | None:
        """The seat to which a CPU has something to say as it makes this move."""
        return None

    def talk(self, state: S, move: M, bot: Bot) -> Remark | None:
        """What the bot says to that seat, as "I" and "you"."""
        return None

    def lot(self, state: S) -> int | None:
        """A number for what is being auctioned now, if anything is."""
        return None

    def bid_up_to(self, state: S, most: int) -> M:
        """In an auction, the move of the seat to act if it would pay no more than this."""
        return self.fallback(state)

    def forced_move(self, state: S) -> M | None:
        """The move of the seat to act, if it has no other, listed or not, and nobody else may act."""
        moves: Sequence[Any] = state.legal_moves()
        return moves[0] if len(moves) == 1 and not self.floor_order(state) else None

    def fallback(self, state: S) -> M:
        """A move for the seat to act that brings the game forward, for one who has used up their bound."""
        return cast(M, state.legal_moves()[0])

    def time_call(self) -> M | None:
        """The move that calls time, if the game can be played against a clock."""
        return None

    def unlisted_move(self, state: S, rng: Random) -> M | None:
        """A random open-ended move of any seat, legal or not, such as a trade. Conformance tests try it."""
        return None

    def check_players(self, players: int) -> None:
        if type(players) is not int or players not in self.player_counts:
            raise BadSetup(
                N_("{game} is for {least} to {most} players, not {players}."),
                game=self.title,
                least=self.player_counts[0],
                most=self.player_counts[-1],
                players=players,
            )


AnyGame = Game[Any, Any]
