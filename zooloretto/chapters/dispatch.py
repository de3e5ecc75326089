"""Phases and moves: who may act, with which verbs, and which chapter of the rules each verb belongs to."""

from collections.abc import Callable, Sequence
from typing import Final

from engine.core.phrases import Refusal
from zooloretto import refusals as no
from zooloretto.chapters import money, placing, trucks
from zooloretto.events import Log
from zooloretto.moves import Move
from zooloretto.state import Phase, State

Check = Callable[[State, Move], Refusal | None]
Effect = Callable[[State, Move, Log], State]

_VERBS: Final[dict[str, tuple[Phase, Check, Effect]]] = {
    "draw": ("turn", trucks.why_not_draw, trucks.draw),
    "tile": ("tile", trucks.why_not_turn_over, trucks.turn_over),
    "load": ("load", trucks.why_not_load, trucks.load),
    "take": ("turn", trucks.why_not_take, trucks.take),
    "place": ("place", placing.why_not_place, placing.place),
    **dict.fromkeys(money.ACTIONS, ("turn", money.why_not_pay_for, money.pay_for)),
}
EFFECTS: Final = {verb: effect for verb, (_, _, effect) in _VERBS.items()}


def _turn_moves(state: State) -> Sequence[Move]:
    found = trucks.draw_and_takes(state)
    if state.coins[state.turn]:
        found += money.actions(state)
    return found


LISTS: Final[dict[Phase, Callable[[State], Sequence[Move]]]] = {
    "turn": _turn_moves,
    "tile": lambda state: (),
    "load": trucks.loads,
    "place": placing.placements,
    "over": lambda state: (),
}


def why_not(state: State, move: Move) -> Refusal | None:
    if type(move) is not Move or move.verb not in _VERBS:
        return no.NotAMove()
    phase, check, _ = _VERBS[move.verb]
    if phase == state.phase and move.seat == state.to_act:
        return check(state, move)
    return why_not_now(state, move.seat, move.verb)


def why_not_now(state: State, seat: object, verb: str) -> Refusal | None:
    """Why it is not the moment for this seat to use this verb, whatever the arguments."""
    if state.phase == "over":
        return no.GameIsOver()
    if state.phase == "tile":
        return None if verb == "tile" and seat == state.to_act else no.TileComesFirst()
    if verb == "tile":
        return no.NobodyIsDrawing()
    if seat != state.turn:
        if isinstance(seat, int) and 0 <= seat < len(state.took) and state.took[seat] is not None:
            return no.SittingOut(seat)
        return no.NotYourTurn(state.turn)
    if _VERBS[verb][0] == state.phase:
        return None
    if state.phase == "load":
        return no.LoadFirst(state.hand[0])
    if state.phase == "place":
        return no.PlaceFirst()
    return no.NothingToLoad() if verb == "load" else no.NothingToPlace()


def why_none(state: State, verb: str) -> Refusal | None:
    """Why the player whose turn it is has no move with this verb, or None if there is one."""
    if verb not in _VERBS:
        return no.NotAMove()
    if refusal := why_not_now(state, state.to_act, verb):
        return refusal
    if verb == "tile" or any(move.verb == verb for move in state.legal_moves()):
        return None
    if verb in money.ACTIONS:
        return money.why_none(state, verb)
    return no.NoRoomOnTrucks() if verb == "draw" else no.TrucksAreEmpty()
