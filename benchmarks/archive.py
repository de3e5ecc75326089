"""How quickly the archive answers: a browser of 10,000 games, and a replay of 50,000 moves.

    uv run python -m benchmarks.archive

The real app runs at 120×40 with no terminal. Times are the process's CPU time, up to the finished frame.
A rebuild of the index starts other processes, whose time is shown beside it.
"""

import asyncio
import os
import tempfile
import tracemalloc
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from timeit import repeat

import click

from engine import load_game
from engine.match import Match
from engine.record import Player, new_id
from engine.record_file import open_match, record_text, write_record
from engine.storage.game_index import GameIndex
from tui.app.app import MeepleApp
from tui.archive.browser import SavedGamesPage
from tui.archive.ranking import RankingPage
from tui.play.archive.library import own_index
from tui.play.archive.saved import SavedGames
from tui.play.archive.standings import Ranking
from tui.play.latest import latest_unfinished
from tui.play.replay.session import ReplaySession
from tui.prefs.folders import games_folder
from tui.prefs.settings import settings
from tui.replay.table import ReplayTable

SIZE = (120, 40)
DISTINCT_GAMES = 40
JUMPS = 100


def show(what: str, seconds: float) -> None:
    click.echo(f"{what:<64}{seconds * 1000:>10,.1f} ms")


def best(work: Callable[[], object]) -> float:
    return min(repeat(work, "gc.enable()", timer=process_time, number=1, repeat=3))


def held_bytes(make: Callable[[], object]) -> int:
    tracemalloc.start()
    _kept = make()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held


def fill_shelf(count: int) -> None:
    """Finished games of both kinds. The moves repeat, but each has its own id and is read in full."""
    records = []
    for seed in range(DISTINCT_GAMES):
        game, options = (("metropolis", {"max_rounds": 30}), ("zooloretto", {}))[seed % 2]
        match = Match.new(load_game(game), [Player(name="CPU", kind="cpu:easy")] * 3, options, seed=seed)
        match.run()
        records.append(match.record())
    games_folder().mkdir()
    for number in range(count):
        date = (datetime(2025, 1, 1, tzinfo=UTC) + timedelta(hours=number)).isoformat()
        players = [Player(name=f"Player {(number + seat) % 7}") for seat in range(3)]
        keys = {"id": new_id(), "updated": date, "players": players}
        text = record_text(records[number % DISTINCT_GAMES].model_copy(update=keys))
        (games_folder() / f"{number}.json").write_text(text, "utf-8")


async def until(app: MeepleApp, condition: Callable[[], object]) -> float:
    while not condition():
        await asyncio.sleep(0.02)
    app.paint()
    return process_time()


def frame_seconds(app: MeepleApp, change: Callable[[], object]) -> float:
    start = process_time()
    change()
    app.paint()
    return process_time() - start


async def browse(count: int) -> None:
    fill_shelf(count)
    app = MeepleApp()
    async with app.run_test(size=SIZE):
        for index in ("no index", "its index"):
            start, began = process_time(), os.times()
            app.open_page(page := SavedGamesPage(SavedGames()))
            show(f"browser with {index}: first rows", await until(app, lambda: app.page.rows) - start)
            await until(app, lambda: not app.page.draft.loading)
            show(f"browser with {index}: all {len(page.rows):,} games", process_time() - start)
            if index == "no index":
                ended = os.times()
                show("  and in its other processes together", sum(ended[2:4]) - sum(began[2:4]))
                show("  by the clock", ended.elapsed - began.elapsed)
            page.close()
        app.open_page(page := SavedGamesPage(SavedGames()))
        await until(app, lambda: page.rows and not page.draft.loading)
        page.filtering = True
        typing = [frame_seconds(app, partial(page.typed, char, char)) for char in "zoo player 3"]
        show("browser: a key typed into the filter, slowest", max(typing))
        page.close()
        start = process_time()
        app.open_page(ranking := RankingPage(Ranking()))
        show("ranking", await until(app, lambda: ranking.draft.leagues) - start)
    files = sorted(games_folder().iterdir())[:: max(count // 400, 1) | 1]
    show(
        "yardstick: opening each game once, from a sample",
        best(lambda: [*map(open_match, files)]) * count / len(files),
    )
    show("finding that there is no game to continue", best(latest_unfinished))
    click.echo(f"memory of the index: {held_bytes(indexed) / 1e6:.1f} MB")


def indexed() -> GameIndex:
    game_index = own_index()
    for _ in game_index.refresh():
        pass
    return game_index


def long_game(moves: int) -> Match:
    """CPUs that make no offers seldom complete a colour, and then play on for ever."""
    for seed in range(100):
        match = Match.new(load_game("metropolis"), [Player(name="CPU", kind="cpu:easy")] * 4, seed=seed)
        for seat in range(4):
            match.bot(seat).silenced = frozenset(range(4))
        match.run(move_cap=moves)
        if len(match.history) == moves:
            return match
    raise click.ClickException(f"No game lasted {moves:,} moves.")


async def replay(moves: int, folder: Path) -> None:
    record, path = long_game(moves).record(), folder / "long.json"
    for length in (moves // 100, moves // 10, moves):
        part = record.model_copy(update={"moves": record.moves[:length]})
        show(f"record: saving {length:,} moves", best(partial(write_record, path, part)))
        show(f"record: reading and checking {length:,} moves", best(partial(open_match, path)))
        click.echo(f"memory of the match: {held_bytes(partial(open_match, path)) / 1e6:.1f} MB")
    match = open_match(path)
    app, rng = MeepleApp(), Random(0)
    async with app.run_test(size=SIZE):
        start = process_time()
        app.open_page(ReplayTable(session := ReplaySession(match)))
        show(
            "replay: then the first frame, with its chart", await until(app, lambda: session.chances) - start
        )
        jumps = {
            "to any move": lambda: session.go_to(rng.randrange(moves + 1)),
            "a round on or back": lambda: session.step(session.timeline.rounds, rng.choice((-1, 1))),
            "to a highlight": lambda: session.step(session.highlights, -1),
        }
        for name, jump in jumps.items():
            times = []
            for _ in range(JUMPS):
                session.go_to(rng.randrange(moves // 2, moves))
                app.paint()
                times.append(frame_seconds(app, jump))
            show(f"replay: a jump {name}, median of {JUMPS}", median(times))
            show(f"replay: a jump {name}, slowest", max(times))


@click.command(help=__doc__)
@click.option("--games", default=10_000, show_default=True, help="0 skips the browser.")
@click.option("--moves", default=50_000, show_default=True, help="0 skips the replay.")
def main(games: int, moves: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MEEPLE_HOME"] = folder
        settings.load()
        settings.override(volume=0)
        if moves:
            asyncio.run(replay(moves, Path(folder)))
        if games:
            asyncio.run(browse(games))


if __name__ == "__main__":
    main()
