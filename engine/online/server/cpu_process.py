"""The process in which a server's CPUs think. It reads questions and writes answers, as lines of JSON.

It keeps its own copy of each game, so a question carries only the new moves. Each question gets a thread,
so a quick one never queues behind an expert's. It ends when its input does, as when the server is killed.
"""

import json
import os
import signal
import sys
import threading
import traceback
from typing import Any

from engine.core.errors import GameError
from engine.match import Match
from engine.polling import Briefing, Poll
from engine.record import Record

_writing = threading.Lock()


def _reply(**answer: Any) -> None:
    with _writing:
        print(json.dumps(answer), flush=True)


def _answer(number: int, poll: Poll) -> None:
    try:
        move = poll.answer()
    except GameError:
        _reply(number=number, fault=traceback.format_exc()[-4000:])
    else:
        _reply(number=number, move=None if move is None else str(move))


def _poll(match: Match, question: dict[str, Any]) -> Poll:
    for text in question["moves"]:
        match.play(match.game.parse(text))
    bots = [(seat, match.bot(seat)) for seat in question["seats"]]
    between_turns, offers_only = question["manner"]
    briefing = Briefing(frozenset(question["silenced"]), question["rounds_left"])
    return Poll(match.game, match.state, match.history.copy(), bots, between_turns, offers_only, briefing)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server decides.
    sys.setswitchinterval(0.002)
    if hasattr(os, "nice"):
        os.nice(5)
    matches: dict[str, Match] = {}
    for line in sys.stdin:
        question = json.loads(line)
        if "number" not in question:
            matches.pop(question["game"], None)
            continue
        if "header" in question:
            matches[question["game"]] = Match(Record.model_validate(question["header"]))
        poll = _poll(matches[question["game"]], question)
        threading.Thread(target=_answer, args=(question["number"], poll), daemon=True).start()
    os._exit(0)


if __name__ == "__main__":
    main()
