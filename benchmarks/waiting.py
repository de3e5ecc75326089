"""How long a person waits between their turns with three CPUs: `python -m benchmarks.waiting`.

The real table plays at the default speeds. Its pauses are added up in place of being slept, and the time that
the program itself takes is added to them. Turns of other players in which the person is asked count too.
"""

import asyncio
import os
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

from engine import load_bot, load_game
from engine.match import Match
from tui.app.app import MeepleApp
from tui.play.local import LocalSession
from tui.play.plugin import load_game_plugins
from tui.players.seating import seat_players
from tui.prefs.settings import settings
from tui.table.page import Table
from tui.table.playback import Playback

GAMES = {"metropolis": {"max_rounds": 25}, "zooloretto": {}}
SEEDS = range(3)


async def waits(name: str, seed: int) -> list[float]:
    """From a person's last decision in one turn to their first in the next."""
    game, paused, found = load_game(name), [0.0], []
    match = Match.new(game, seat_players(["Ada", "cpu", "cpu", "cpu"]), GAMES[name], seed=seed)
    table, person = Table(LocalSession(match, None)), load_bot(game, "normal")

    async def add_up(playback: Playback, seconds: float) -> None:
        paused[0] += 0 if playback.table.hurrying else seconds

    with patch.object(Playback, "_wait", add_up):
        async with MeepleApp(table).run_test(size=(80, 24)):
            since = decided_at = None
            while not match.over:
                table.panels.clear()
                table.wake()
                while table.playback.busy:
                    await asyncio.sleep(0.005)
                if table.acting is None:
                    continue
                now, own_turn = paused[0] + process_time(), match.state.turn == 0
                others_moved = any(state.turn for state, _move in match.history[decided_at:])
                if own_turn and since is not None and others_moved:
                    found.append(now - since)
                if move := person.choose(match.state, 0, match.history):
                    table.submit(move)
                else:
                    table.session.give_up_floor(0)
                    table.decided()
                if own_turn:
                    since, decided_at = paused[0] + process_time(), len(match.history)
    return found


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ["MEEPLE_HOME"] = home
        load_game_plugins()
        settings.override(volume=0)
        for name in GAMES:
            found = [seconds for seed in SEEDS for seconds in asyncio.run(waits(name, seed))]
            slowest = quantiles(found, n=10)[-1]
            print(f"{name}: median {median(found):.1f} s, 90% within {slowest:.1f} s, of {len(found)} waits")


if __name__ == "__main__":
    main()
