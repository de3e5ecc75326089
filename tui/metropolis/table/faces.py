"""What each square shows in one frame."""

from collections.abc import Collection
from typing import NamedTuple

from engine.core.protocols import Seat
from metropolis import SQUARES, View
from metropolis.model.board import JAIL
from tui.metropolis.table.motion import Motion


class SquareFace(NamedTuple):
    """All that one square shows."""

    square: int
    owner: Seat | None
    houses: int
    mortgaged: bool
    rent: int
    tokens: tuple[Seat, ...]
    prisoners: tuple[Seat, ...]
    lit: bool
    payment: int
    prize: int | None
    """The salary on GO, and any pot on Free Parking."""


def faces_of(game: View, motion: Motion, lit: Collection[int]) -> list[SquareFace]:
    standing: dict[int, tuple[Seat, ...]] = {}
    for seat in sorted(game.playing, key=lambda seat: seat != game.turn):
        if seat not in motion.jailed:
            standing[motion.at[seat]] = (*standing.get(motion.at[seat], ()), seat)
    prisoners = tuple(seat for seat in game.playing if seat in motion.jailed)
    paid_at, paid = motion.payment or (None, 0)
    prizes = {"go": game.rules.salary, "parking": motion.pot}
    faces = []
    for square in range(len(SQUARES)):
        printed, owner, houses, mortgaged = game.deed(square)
        rent = 0 if owner is None or printed.kind == "utility" else game.rent(square)
        tokens, held = standing.get(square, ()), prisoners if square == JAIL else ()
        payment = paid if square == paid_at else 0
        prize = prizes.get(printed.kind)
        faces.append(
            SquareFace(square, owner, houses, mortgaged, rent, tokens, held, square in lit, payment, prize)
        )
    return faces
