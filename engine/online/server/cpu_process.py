"""What a server's workers do. Each keeps its own copy of a game, so a question carries only the new moves."""

import os
import signal
import sys
from collections.abc import Sequence
from typing import Any

from engine.core.protocols import Seat
from engine.match import Match
from engine.polling import Briefing, Poll
from engine.record import Record
from engine.worker import Meanwhile

_matches: dict[str, Match] = {}


def prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server decides.
    sys.setswitchinterval(0.002)
    if hasattr(os, "nice"):
        os.nice(5)


def think(
    game: str,
    header: dict[str, Any] | None,
    moves: Sequence[str],
    seats: Sequence[Seat],
    *manner: *tuple[bool, bool, Briefing],
) -> Meanwhile:
    """In a thread, so that a quick question never queues behind an expert's."""
    if header:
        _matches[game] = Match(Record.model_validate(header))
    match = _matches[game]
    for text in moves:
        match.play(match.game.parse(text))
    bots = [(seat, match.bot(seat)) for seat in seats]
    return Meanwhile(Poll(match.game, match.state, match.history.copy(), bots, *manner).answer)


def forget(game: str) -> None:
    _matches.pop(game, None)
