"""One real server under load, with TLS and durable moves: tables of four clients, and games on the disk.

    uv run python benchmarks/online.py [--tables 1000] [--waiting 10000] [--seconds 30] [--chat 0]

Half of the tables play each game. They begin anywhere in it, each makes a move every two seconds, and a
finished game is followed by a rematch. A move's time runs from sending it until all four clients have
taken it in. The clients share this one process, so their own delays count too. The exit status is 1 if a
target is missed. Linux only.
"""

import argparse
import asyncio
import gc
import os
import socket
import statistics
import sys
import tempfile
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from secrets import token_hex
from time import perf_counter, process_time

from engine import load_bot, load_game
from engine.match import Match
from engine.online.client.client import Client
from engine.online.server.guest import LOCAL
from engine.online.server.listening import allow_open_files, listening_socket
from engine.online.server.seating import Seating
from engine.online.server.server import Server
from engine.online.wire import requests
from engine.online.wire.address import Address
from engine.online.wire.limits import Limits, Rate
from engine.online.wire.proof import person_id
from engine.record import Player

MEEPLE = Path(sys.executable).with_name("meeple")
GAMES = ("metropolis", "zooloretto")
SEATS = 4
MOVES_A_SECOND = 0.5
TARGET_SECONDS, TARGET_MEGABYTES, TARGET_START_SECONDS = 0.1, 500, 5
LEAST_LOAD = 0.98
"""A run that made a smaller share of the planned moves did not hold the load."""


class Table:
    def __init__(self, address, code, secrets):
        self.code, self.games_finished = code, 0
        self.clients = [Client(address, requests.Who(name="Player"), secret=secret) for secret in secrets]
        self._heard, self._running = asyncio.Event(), []

    async def gather(self):
        for client in self.clients:
            await client.connect()
            client.listeners.append(lambda _message: self._heard.set())
            self._running.append(asyncio.create_task(client.run()))
        await asyncio.gather(*(client.ask(requests.Enter(code=self.code)) for client in self.clients))
        await self._until_all(lambda game: game.status.asked is not None)
        self._bot = load_bot(self.clients[0].game.match.game, "easy")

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


async def measure(address, pid, stored, seconds):
    tables, count = [Table(address, *each) for each in stored], len(stored)
    # Collecting the garbage of thousands of clients at once is a pause that no real client has.
    gc.disable()
    for first in range(0, count, 20):
        await asyncio.gather(*(table.gather() for table in tables[first : first + 20]))
    start, server_before, own_before = perf_counter(), cpu_seconds(pid), process_time()
    plays = [
        table.play(start + number / count / MOVES_A_SECOND, start + seconds)
        for number, table in enumerate(tables)
    ]
    times = [each for table_times in await asyncio.gather(*plays) for each in table_times]
    server, own = cpu_seconds(pid) - server_before, process_time() - own_before
    percentiles, megabytes = statistics.quantiles(times, n=100), peak_megabytes(pid)
    planned = round(count * MOVES_A_SECOND * seconds)

    print(f"{count} tables, {count * SEATS} clients, {seconds} s")
    print(f"moves: {len(times)} of {planned}, in which {sum(t.games_finished for t in tables)} games ended")
    shown = [f"{share}% within {percentiles[share - 1] * 1000:.1f} ms" for share in (50, 95, 99)]
    print(f"answered: {', '.join(shown)}, all within {max(times) * 1000:.0f} ms")
    print(f"server: {megabytes:.0f} MB at its peak, {server / len(times) * 1000:.2f} ms of CPU per move")
    print(f"share of one core: server {server / seconds:.0%}, clients {own / seconds:.0%}")
    print(f"the machine's load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return (
        percentiles[94] <= TARGET_SECONDS
        and megabytes < TARGET_MEGABYTES
        and len(times) >= LEAST_LOAD * planned
    )


async def store_games(data, count, days_per_move=None, seats=SEATS, new_secret=token_hex):
    """Games that stand anywhere from their start to near their end. Returns each one's code and secrets."""
    server, stored = Server(data), []
    for number in range(count):
        setup = requests.Setup(game=GAMES[number % len(GAMES)], seats=seats, days_per_move=days_per_move)
        secrets = [new_secret() for _ in range(seats)]
        seating = Seating(setup=setup, creator=person_id(secrets[0]))
        seating.configure(setup)
        for seat, person in enumerate(map(person_id, secrets)):
            seating.sit(person, requests.Who(name=f"Player {seat + 1}"), seat)
            seating.occupant(person).ready = True
        table = server.lobby.tables.create(seating, LOCAL)
        table.start()
        match, whole = table.referee.match, whole_game(setup.game, seats)
        at = (len(whole.history) - 5) * number // count
        match.history, match.state = whole.history[:at], whole.state_at(at)
        table.referee.tick()
        stored.append((table.code, secrets))
        if number % 500 == 499:
            server.lobby.tables.close()
            await server.lobby.store.stored()
    server.close()
    return stored


@cache
def whole_game(name, seats):
    players = [Player(name=str(seat), kind="cpu:easy") for seat in range(seats)]
    (match := Match.new(load_game(name), players, seed=1)).run()
    return match


@asynccontextmanager
async def serving(home, *flags):
    """The server's address and process id."""
    port, began = free_port(), perf_counter()
    server = await asyncio.create_subprocess_exec(
        *(MEEPLE, "serve", "--port", str(port), *flags),
        env=os.environ | {"MEEPLE_HOME": home, "MEEPLE_PASSWORD": ""},
        stdout=asyncio.subprocess.PIPE,
    )
    if not await server.stdout.readline():
        sys.exit("The server did not start.")
    try:
        seconds, cpu = perf_counter() - began, cpu_seconds(server.pid)
        await asyncio.sleep(2 * Limits().sweep_seconds)
        print(f"  started in {seconds:.2f} s ({cpu:.2f} s of CPU), in {peak_megabytes(server.pid):.0f} MB")
        yield Address.read(f"127.0.0.1:{port}"), server.pid, seconds
    finally:
        server.terminate()
        await server.wait()


async def chat(home, count):
    """In this process, since a server of its own would hold a client to the rate."""
    unlimited = Rate(10**9, 1)
    limits = Limits(messages=unlimited, chat=unlimited, chat_per_address=unlimited)
    (stored,) = await store_games(data := Path(home, "chat.sqlite3"), 1)
    server = Server(data, limits=limits)
    await server.listen(bound := listening_socket("127.0.0.1", 0))
    await (table := Table(Address(*bound.getsockname()), *stored)).gather()
    for lines in (count // 10, count - count // 10):
        began = process_time()
        for number in range(lines):
            await table.clients[number % SEATS].ask(requests.Say(text=f"{number:80}."))
        each, size = (process_time() - began) / lines * 1000, data.stat().st_size // 1000
        print(f"{lines} lines: {each:.2f} ms of CPU each, {peak_megabytes('self'):.0f} MB, {size} kB file")
    server.close()


async def main(given):
    allow_open_files(given.tables * SEATS + 100)
    with tempfile.TemporaryDirectory() as home:
        if given.chat:
            await chat(home, given.chat)
            return True
        print("with no games:")
        async with serving(home):
            (data,) = Path(home).rglob("server.sqlite3")
        await store_games(data, given.waiting, days_per_move=14)
        live = await store_games(data, given.tables)
        print(
            f"with {given.waiting + given.tables} games, in a file of {data.stat().st_size / 10**6:.0f} MB:"
        )
        async with serving(home) as (address, pid, start_seconds):
            held = await measure(address, pid, live, given.seconds)
            return held and start_seconds < TARGET_START_SECONDS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--waiting", type=int, default=10_000)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--chat", type=int, default=0, help="only say so many lines at one table")
    sys.exit(not asyncio.run(main(parser.parse_args())))
