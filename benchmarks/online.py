"""One real server under load: tables of four clients, each table making two moves a second.

    uv run python benchmarks/online.py [--tables 200] [--seconds 120]

Half of the tables play each game, and a finished game is followed by a rematch. A move's time runs from
sending it until all four clients have taken it in. The clients share this one process, so their own
delays count too. The exit status is 1 if a target is missed. Linux only.
"""

import argparse
import asyncio
import gc
import os
import socket
import statistics
import sys
import tempfile
from pathlib import Path
from time import perf_counter, process_time

from engine import load_bot
from engine.online.client.client import Client
from engine.online.server.listening import allow_open_files
from engine.online.wire import requests
from engine.online.wire.address import Address

MEEPLE = Path(sys.executable).with_name("meeple")
GAMES = ("metropolis", "zooloretto")
SEATS = 4
MOVES_A_SECOND = 2
TARGET_SECONDS, TARGET_MEGABYTES = 0.1, 300
LEAST_LOAD = 0.98
"""A run that made a smaller share of the planned moves did not hold the load."""


class Table:
    def __init__(self, address, game):
        self.game, self.games_finished = game, 0
        self.clients = [Client(address, requests.Who(name=f"Player {seat + 1}")) for seat in range(SEATS)]
        self._heard, self._running = asyncio.Event(), []

    async def gather(self):
        for client in self.clients:
            await client.connect()
            client.listeners.append(lambda _message: self._heard.set())
            self._running.append(asyncio.create_task(client.run()))
        creator, *others = self.clients
        await creator.ask(requests.Create(setup=requests.Setup(game=self.game, seats=SEATS)))
        for client in others:
            await client.ask(requests.Enter(code=creator.table.code))
            await client.ask(requests.Sit())
        await self._start()
        self._bot = load_bot(creator.game.match.game, "easy")

    async def _start(self):
        creator, *others = self.clients
        for client in others:
            await client.ask(requests.Ready())
        await creator.ask(requests.Start())
        await self._until_all(lambda game: game and not game.finished and game.status.asked is not None)

    async def _until_all(self, condition):
        while not all(condition(client.game) for client in self.clients):
            self._heard.clear()
            await self._heard.wait()

    async def move(self):
        """Returns the seconds that it took."""
        seat = self.clients[0].game.status.asked
        match = self.clients[seat].game.match
        at, move = len(match.history), self._bot.choose(match.state, seat, match.history)
        if match.game.is_offer(move):
            move = match.game.fallback(match.state)
        sent = perf_counter()
        await self.clients[seat].ask(requests.Play(at=at, moves=[str(move)]))
        await self._until_all(lambda game: len(game.match.history) > at)
        seconds = perf_counter() - sent
        if match.over:
            await self._rematch()
        return seconds

    async def _rematch(self):
        await self._until_all(lambda game: game.finished)
        self.games_finished += 1
        for client in self.clients:
            await client.ask(requests.Kept(record=client.game.id))
        await self._start()

    async def play(self, first, end):
        """On a fixed schedule, so that a slow answer does not lighten the load."""
        times = []
        while (due := first + len(times) / MOVES_A_SECOND) < end and perf_counter() < end:
            await asyncio.sleep(due - perf_counter())
            times.append(await self.move())
        return times


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024 / 10**6


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as bound:
        return bound.getsockname()[1]


async def measure(address, pid, count, seconds):
    tables = [Table(address, GAMES[number % len(GAMES)]) for number in range(count)]
    for table in tables:
        await table.gather()
    # Collecting the garbage of hundreds of clients at once is a pause that no real client has.
    gc.disable()
    start, server_before, own_before = perf_counter(), cpu_seconds(pid), process_time()
    plays = [
        table.play(start + number / count / MOVES_A_SECOND, start + seconds)
        for number, table in enumerate(tables)
    ]
    times = [each for table_times in await asyncio.gather(*plays) for each in table_times]
    server, own = cpu_seconds(pid) - server_before, process_time() - own_before
    percentiles, megabytes = statistics.quantiles(times, n=100), peak_megabytes(pid)
    planned = count * MOVES_A_SECOND * seconds

    print(f"{count} tables, {count * SEATS} clients, {seconds} s")
    print(f"moves: {len(times)} of {planned}, in which {sum(t.games_finished for t in tables)} games ended")
    shown = [f"{share}% within {percentiles[share - 1] * 1000:.1f} ms" for share in (50, 95, 99)]
    print(f"answered: {', '.join(shown)}, all within {max(times) * 1000:.0f} ms")
    print(f"server: {megabytes:.0f} MB at its peak, {server / len(times) * 1000:.2f} ms of CPU per move")
    print(f"share of one core: server {server / seconds:.0%}, clients {own / seconds:.0%}")
    return (
        percentiles[94] <= TARGET_SECONDS
        and megabytes < TARGET_MEGABYTES
        and len(times) >= LEAST_LOAD * planned
    )


async def main(count, seconds):
    allow_open_files(count * SEATS + 100)
    address = Address("127.0.0.1", free_port())
    with tempfile.TemporaryDirectory() as home:
        server = await asyncio.create_subprocess_exec(
            *(MEEPLE, "serve", "--port", str(address.port)),
            env=os.environ | {"MEEPLE_HOME": home, "MEEPLE_PASSWORD": ""},
            stdout=asyncio.subprocess.PIPE,
        )
        if not await server.stdout.readline():
            sys.exit("The server did not start.")
        try:
            return await measure(address, server.pid, count, seconds)
        finally:
            server.terminate()
            await server.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=120)
    given = parser.parse_args()
    met = asyncio.run(main(given.tables, given.seconds))
    print("targets met" if met else "a target was missed")
    sys.exit(not met)
