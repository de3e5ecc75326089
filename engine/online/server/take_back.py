"""Which decision a player may take back, and what is left open at the table afterwards."""

from engine.core.protocols import CHANCE, Seat
from engine.match import Match
from engine.online.server.journal import Pending


def last_decision(match: Match, pending: Pending, seat: Seat) -> int | None:
    """The index of its first move, unless chance has come since or a CPU has the seat."""
    at = pending.decisions.get(seat)
    since = [] if at is None else [move.seat for _, move in match.history[at:]]
    return at if since[:1] == [seat] and CHANCE not in since and seat in match.people else None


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
