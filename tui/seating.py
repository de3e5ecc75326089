"""Turns the seats named on the command line into a record's players."""

from collections.abc import Sequence

from engine.errors import BadSetup
from engine.record import Player, read_kind
from engine.validation import validated
from tui.kit.wording import say


def default_seats(count: int) -> tuple[str, ...]:
    return (str(say("Player {number}", number=1)), *["cpu"] * (count - 1))


def seat_players(seats: Sequence[str]) -> list[Player]:
    players: list[Player] = []
    for seat in seats:
        data = {"name": seat.strip()}
        if seat.partition(":")[0].strip().lower() == "cpu":
            number = 1 + sum(player.level is not None for player in players)
            data = {"name": f"CPU {number}", "kind": read_kind(seat)}
        players.append(validated(Player, data, BadSetup))
    return players
