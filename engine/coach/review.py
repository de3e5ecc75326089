"""Where a game was won: each player's chances, the turning points, and the costliest decisions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

from engine.core.bots import load_bot
from engine.core.protocols import CHANCE, Move, Seat
from engine.match import Match
from engine.polling import Poll
from engine.stats.ratings import stand_in_moves

ADVISER = "hard"
TURNING_POINTS = 6
LEAST_SWING = 0.03
DECISIONS_EACH = 3
LEAST_COST = 0.01
MOST_MOVES_AHEAD = 60
_FIRST_PART = 0.25

Chances: TypeAlias = Sequence[Sequence[float]]
Fortunes: TypeAlias = Mapping[int, Sequence[float]]
"""By the index of each chance move, what it was worth to each seat."""


class TurningPoint(NamedTuple):
    """One turn, the moves from `start` up to `end`, and what it did to one seat's chance of winning."""

    start: int
    end: int
    seat: Seat
    before: float
    luck: float
    choice: float

    @property
    def after(self) -> float:
        return self.before + self.luck + self.choice


class Decision(NamedTuple):
    """The move at `at`, and the chance of winning that it left beside the one that the CPU's would have."""

    at: int
    seat: Seat
    played: Move
    advised: Move | None
    """None if the CPU would have done nothing."""
    chance: float
    advised_chance: float

    @property
    def cost(self) -> float:
        return self.advised_chance - self.chance


def turn_starts(match: Match) -> list[int]:
    """After how many moves each turn begins, from 0."""
    begins, total = match.game.begins_turn, len(match.history)
    return [0, *(at for at in range(1, total) if begins(match.history[at - 1][0], match.history[at][0]))]


class Review:
    """Empty until `work` has been run through. Its parts appear in the order in which they are listed."""

    def __init__(self, match: Match) -> None:
        self.match = match
        people = [seat for seat, player in enumerate(match.players) if player.level is None]
        self.seats = people or list(range(len(match.players)))
        """Whose decisions are judged: the people, or everyone in a game of CPUs."""
        self.chances: list[Sequence[float]] = []
        """After each number of moves, each seat's chance of winning."""
        self.turning_points: list[TurningPoint] = []
        self.luck: list[float] = []
        """For each seat, all that chance did to its chance of winning."""
        self.choice: list[float] = []
        self.decisions: list[Decision] = []
        self.done = False

    def work(self) -> Iterator[float]:
        """Yields the share that is done, after each small step."""
        match, total = self.match, len(self.match.history)
        adviser, seats = _Adviser(match), range(len(match.players))
        chances = [match.game.win_chances(match.state_at(0))]
        fortunes: dict[int, list[float]] = {}
        last_draw = max((at for at, (_, move) in enumerate(match.history) if move.seat == CHANCE), default=0)
        for at, (state, move) in enumerate(match.history):
            # Once chance has no more to say, playing the game out is surer than any estimate.
            ending = adviser.ending(state, move) if match.over and at >= last_draw else None
            if move.seat == CHANCE:
                expected = ending or adviser.outcome(state, move, foresee=False)
                fortunes[at] = [expected[seat] - chances[at][seat] for seat in seats]
            chances.append(ending or match.game.win_chances(match.state_at(at + 1)))
            adviser.history.append(match.history[at])
            yield _FIRST_PART * at / total
        self.turning_points = _turning_points(match, chances, fortunes)
        self.luck = [_split(chances, fortunes, seat, 0, total)[0] for seat in seats]
        self.choice = [_split(chances, fortunes, seat, 0, total)[1] for seat in seats]
        self.chances = chances
        adviser, absent, found = _Adviser(match), stand_in_moves(match), []
        for at, (state, move) in enumerate(match.history):
            if move.seat in self.seats and at not in absent:
                found.append(adviser.judge(state, move))
                yield _FIRST_PART + (1 - _FIRST_PART) * at / total
            adviser.history.append(match.history[at])
        self.decisions = [decision for seat in self.seats for decision in _costliest(match, found, seat)]
        self.done = True


def review(match: Match) -> Review:
    made = Review(match)
    for _ in made.work():
        pass
    return made


def _split(chances: Chances, fortunes: Fortunes, seat: Seat, start: int, end: int) -> tuple[float, float]:
    """Luck is what chance moves were worth if the CPU made the most of them. The rest is choice."""
    luck = sum(fortunes[at][seat] for at in range(start, end) if at in fortunes)
    return luck, chances[end][seat] - chances[start][seat] - luck


def _turning_points(match: Match, chances: Chances, fortunes: Fortunes) -> list[TurningPoint]:
    turns = []
    for start, end in pairwise([*turn_starts(match), len(match.history)]):
        swings = [abs(after - before) for before, after in zip(chances[start], chances[end], strict=True)]
        # It is told from the side of the player whose turn it was, unless it moved another's chance more.
        seat = match.state_at(start).turn
        seat = seat if swings[seat] >= 0.8 * max(swings) else swings.index(max(swings))
        if swings[seat] >= LEAST_SWING:
            turns.append((swings[seat], start, end, seat))
    return sorted(
        TurningPoint(start, end, seat, chances[start][seat], *_split(chances, fortunes, seat, start, end))
        for _swing, start, end, seat in sorted(turns, reverse=True)[:TURNING_POINTS]
    )


class _Adviser:
    """Judges a move by where the turn ends if the CPU plays the rest of it, in every seat."""

    def __init__(self, match: Match) -> None:
        self.game = game = match.game
        level = ADVISER if ADVISER in game.levels else game.levels[-1]
        self.bots = [load_bot(game, level) for _ in match.players]
        self.history: list[tuple[Any, Any]] = []

    def judge(self, state: Any, played: Any) -> Decision:
        seat = played.seat
        advised = self.bots[seat].choose(state, seat, self.history)
        if advised == played:
            return Decision(len(self.history), seat, played, advised, 0, 0)
        chance, advised_chance = (self.outcome(state, move, foresee=True)[seat] for move in (played, advised))
        return Decision(len(self.history), seat, played, advised, chance, advised_chance)

    def ending(self, state: Any, move: Move | None) -> Sequence[float] | None:
        """Each seat's share of the win, if the CPU ends the game from here with no chance move."""
        history = self.history.copy()
        for _ in range(MOST_MOVES_AHEAD):
            history.append((state, move))
            state = state.apply(move)
            if state.to_act in (CHANCE, None):
                break
            move = self._next_move(state, history)
        return self.game.win_chances(state) if state.to_act is None else None

    def _next_move(self, state: Any, history: list[tuple[Any, Any]]) -> Move | None:
        return Poll(self.game, state, history, [(state.to_act, self.bots[state.to_act])], False).answer()

    def outcome(self, state: Any, move: Move | None, *, foresee: bool) -> Sequence[float]:
        """With `foresee` it averages over the next chance move, so that the judgement holds no luck."""
        history, length = self.history, len(self.history)
        for _ in range(MOST_MOVES_AHEAD):
            if move is not None:
                history.append((state, move))
                state = state.apply(move)
                if self.game.begins_turn(history[-1][0], state):
                    foresee = False
                    break
            if state.to_act in (CHANCE, None):
                break
            move = self._next_move(state, history)
        if foresee and state.to_act == CHANCE:
            draws, weights = zip(*state.chances(), strict=True)
            outcomes = [self.outcome(state, draw, foresee=False) for draw in draws]
            chances: Sequence[float] = [fmean(column, weights) for column in zip(*outcomes, strict=True)]
        else:
            chances = self.game.win_chances(state)
        del history[length:]
        return chances


def _costliest(match: Match, decisions: Sequence[Decision], seat: Seat) -> list[Decision]:
    """A chance that is missed turn after turn, or a slip spread over several moves, is named once."""
    game, kept = match.game, dict[object, Decision]()
    for decision in sorted(decisions, key=lambda decision: -decision.cost):
        if decision.seat == seat and decision.cost >= LEAST_COST:
            state, advised = match.state_at(decision.at), decision.advised
            if advised and game.is_offer(advised):
                kept.setdefault(state.apply(advised).to_act, decision)
            elif advised and game.floor_order(state) and game.floor_order(state.apply(advised)):
                kept.setdefault(advised.verb, decision)
            else:
                kept.setdefault((state.round, state.turn, decision.played.verb), decision)
    return [*kept.values()][:DECISIONS_EACH]
