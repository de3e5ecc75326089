"""What a truck is worth to a player: the one figure that the table shows."""

from collections.abc import Sequence

from engine.core.protocols import Seat
from zooloretto.bots.advice import Worth
from zooloretto.bots.plans import Plan, highest_scoring
from zooloretto.chapters.scoring import score
from zooloretto.chapters.trucks import unload
from zooloretto.model.tiles import Tile
from zooloretto.state import State


def top_plan(state: State, seat: Seat, tiles: Sequence[Tile]) -> Plan:
    """The way to unload these tiles that scores most at once, and earns most of those."""
    hand, coins = unload(tuple(sorted(tiles)))
    plan = highest_scoring(state.zoos[seat], hand, state.setup.boxed)
    return plan._replace(earned=plan.earned + coins)


def top_worth(state: State, seat: Seat, tiles: Sequence[Tile]) -> Worth:
    """Unlike a CPU's plan, it changes only with the tiles and the seat's own zoo."""
    plan = top_plan(state, seat, tiles)
    return Worth(score(plan.zoo) - score(state.zoos[seat]), plan.earned)
