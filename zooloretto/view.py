"""A typed, read-only view of a state, for bot writers and tables. Nothing here changes a game."""

from typing import NamedTuple

from engine.core.facts import Event
from engine.core.phrases import Refusal
from engine.core.protocols import Actor, Seat
from engine.core.views import of_state
from zooloretto.chapters import dispatch, placing, rounds, scoring
from zooloretto.chapters.scoring import ScoreLine
from zooloretto.events import EnclosureFilled, TieBreak, YoungBorn
from zooloretto.formats import position
from zooloretto.model.tiles import BAG_TILES, END_PILE, Tile, Tiles
from zooloretto.model.zoo import COSTS, PLOTS, Enclosure, Place, Plot
from zooloretto.moves import Move
from zooloretto.state import Phase, State


class TruckView(NamedTuple):
    number: int
    spaces: int
    tiles: Tiles
    """Empty once it is taken."""
    room: int
    taken: bool
    taken_by: Seat | None
    """None if it is in the middle, or was already gone in a position that did not name its taker."""


class ZooView(NamedTuple):
    seat: Seat
    coins: int
    sitting_out: bool
    enclosures: tuple[Enclosure, ...]
    unopened: tuple[Plot, ...]
    """The expansions that this zoo may still open."""
    barn: Tiles
    score: int


class Preview(NamedTuple):
    """What a move does at once for the player who makes it."""

    points: int
    coins: int
    """Earned less paid."""
    births: tuple[YoungBorn, ...]
    filled: tuple[Place, ...]
    events: tuple[Event, ...]
    after: State


class View:
    """Everything that a player at the table can see or work out. Making one costs nothing."""

    __slots__ = ("_state",)

    players: int = of_state("setup.players")
    boxed: bool = of_state("setup.boxed")
    species: tuple[str, ...] = of_state("setup.species")
    """Those in play, in the order of Z1."""
    phase: Phase = of_state("phase")
    to_act: Actor | None = of_state("to_act")
    turn: Seat = of_state("turn")
    round: int = of_state("round")
    hand: Tiles = of_state("hand")
    """The tile to load, or the tiles still to place."""

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def last_round(self) -> bool:
        return rounds.is_last_round(self._state)

    @property
    def trucks(self) -> tuple[TruckView, ...]:
        state = self._state
        rows = zip(state.setup.truck_spaces, state.trucks, position.taken_by(state), strict=True)
        return tuple(
            TruckView(number, spaces, (), 0, True, taker)
            if tiles is None
            else TruckView(number, spaces, tiles, spaces - len(tiles), False, None)
            for number, (spaces, tiles, taker) in enumerate(rows)
        )

    def zoo(self, seat: Seat) -> ZooView:
        state = self._state
        zoo = state.zoos[seat]
        unopened = PLOTS[len(zoo.enclosures) : state.setup.most_enclosures]
        out = state.took[seat] is not None
        return ZooView(seat, state.coins[seat], out, zoo.enclosures, unopened, zoo.barn, scoring.score(zoo))

    @property
    def zoos(self) -> tuple[ZooView, ...]:
        return tuple(map(self.zoo, range(self.players)))

    @property
    def unseen(self) -> dict[Tile, int]:
        """How many of each tile in play are in the two piles, zeros included."""
        counts = zip(BAG_TILES, self._state.bag, strict=True)
        return {tile: count for tile, count in counts if self._state.setup.in_play(tile)}

    @property
    def draw_pile(self) -> int:
        return sum(self._state.bag) - self.end_pile

    @property
    def end_pile(self) -> int:
        return min(sum(self._state.bag), END_PILE)

    @property
    def scores(self) -> tuple[int, ...]:
        return scoring.scores(self._state)

    def score_lines(self, seat: Seat) -> tuple[ScoreLine, ...]:
        return scoring.score_lines(self._state.zoos[seat])

    @property
    def leaders(self) -> tuple[Seat, ...]:
        """Who would win if the game ended now."""
        return scoring.leaders(self._state)

    @property
    def tie_break(self) -> TieBreak:
        """How the leaders were told apart from others with their score: "none", "coins" or "shared"."""
        return scoring.tie_break(self._state)

    @property
    def costs(self) -> dict[str, int]:
        """The money actions of this game by verb, with their cost in coins."""
        return {verb: cost for verb, cost in COSTS.items() if verb != "shift" or self.boxed}

    def moves(self, verb: str) -> list[Move]:
        """The legal moves with this verb."""
        return [move for move in self._state.legal_moves() if move.verb == verb]

    def why_not(self, move: Move) -> Refusal | None:
        return self._state.why_not(move)

    def why_none(self, verb: str) -> Refusal | None:
        """Why no move with this verb, such as "draw" or "swap", is legal now. None if one is."""
        return dispatch.why_none(self._state, verb)

    def places_for(self, seat: Seat, tile: Tile) -> list[Place]:
        """Where an animal or a stall would fit in that seat's zoo, the barn last."""
        return placing.places_for(self._state.zoos[seat], tile)

    def preview(self, move: Move) -> Preview:
        """Raises `IllegalMove` as `apply` does. Taking a truck shows its coins, but no tile is placed yet."""
        before, seat = self._state, self._state.turn
        after, events = before.step(move)
        return Preview(
            scoring.score(after.zoos[seat]) - scoring.score(before.zoos[seat]),
            after.coins[seat] - before.coins[seat],
            tuple(event for event in events if isinstance(event, YoungBorn)),
            tuple(event.place for event in events if isinstance(event, EnclosureFilled)),
            tuple(events),
            after,
        )
