"""Which decision a player may take back, and what is left open at the table afterwards."""

from engine.core.protocols import CHANCE, Seat
from engine.match import Match
from engine.online.server.journal import Pending


def last_decision(match: Match, pending: Pending, seat: Seat) -> int | None:
    """The index of its first move, unless chance has come since or a CPU has the seat."""
    at, history = pending.decisions.get(seat, -1), match.history
    if not (seat in match.people and 0 <= at < len(history) and history[at][1].seat == seat):
        return None
    return None if any(history[index][1].seat == CHANCE for index in range(at, len(history))) else at


def who_may_take_back(match: Match, pending: Pending) -> list[Seat]:
    return [seat for seat in pending.decisions if last_decision(match, pending, seat) is not None]


def take_back(match: Match, pending: Pending, seat: Seat, at: int) -> Pending:
    """The player's highest bid goes too, or it would decide for them at once."""
    lot = match.game.lot(match.state)
    match.undo(at)
    bids = pending.highest_bids if lot == match.game.lot(match.state) else {}
    left = {
        "proposal": None,
        "deadline": None,
        "highest_bids": {other: most for other, most in bids.items() if other != seat},
        "decisions": {other: index for other, index in pending.decisions.items() if index < at},
        "lapses": {index: lapse for index, lapse in pending.lapses.items() if index < at},
    }
    return pending.model_copy(update=left)
