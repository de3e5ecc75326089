"""Real servers and clients on loopback, on ports that the system chooses."""

import asyncio
import json
import socket
import sys
from contextlib import suppress
from math import inf
from pathlib import Path
from time import monotonic, time

import pytest
from websockets.asyncio.client import connect

from engine import load_bot
from engine.core import timing
from engine.core.errors import GameError
from engine.match import Match
from engine.online.client.client import Client
from engine.online.server import seating
from engine.online.server.listening import listening_socket
from engine.online.server.server import Server
from engine.online.wire import news, requests, terms
from engine.online.wire.address import Address
from engine.online.wire.limits import Limits, Rate
from engine.online.wire.refusals import Refused
from engine.record_file import record_data

PATIENCE = 120
NAMES = ["Ada", "Ben", "Cleo", "Dai"]
QUICK = Limits(
    double_tap_seconds=0,
    lobby_frame_seconds=0,
    keys=Rate(10**6, 1),
    pace=0,
    messages=Rate(10**6, 1),
    chat_per_address=Rate(10**6, 1),
    grace_seconds=10**4,
    greeting_seconds=PATIENCE,
    floor_seconds=10**4,
    sweep_seconds=0.02,
    unchecked_seconds=inf,
)
"""No pauses, and no deadline that a busy machine could run into."""


async def until(condition):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline, "The condition never came true."
        await asyncio.sleep(0.003)


async def refusal(work):
    """The code with which the server refuses it."""
    with pytest.raises(Refused) as caught:
        await work
    return caught.value.code


def closed_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        return bound.getsockname()[1]


class Player(Client):
    """A client that remembers what it hears, and can play by itself."""

    def __init__(self, *args, **named):
        super().__init__(*args, **named)
        self.heard = []
        self.listeners.append(self.heard.append)

    @property
    def match(self):
        return self.game.match

    @property
    def moves(self):
        return self.match.record().moves

    @property
    def asked(self):
        return self.game.status.asked

    @property
    def record(self):
        return record_data(self.match.record())

    @property
    def absences(self):
        return [(entry.seat, entry.why) for entry in self.match.header.handovers]

    def latest(self, kind):
        return next((message for message in reversed(self.heard) if isinstance(message, kind)), None)

    async def sync(self):
        """Hear everything that the server has sent so far."""
        await self.ask(requests.Kept(record="none"))

    async def play(self, *moves):
        await self.sync()
        await self.ask(requests.Play(at=len(self.match.history), moves=list(moves)))

    async def play_when_asked(self, *moves):
        await self.sync()
        await until(lambda: self.asked == self.game.seat)
        await self.play(*moves)

    def play_on(self):
        bot, tried = load_bot(self.match.game, "easy"), set()

        def respond(_message):
            game = self.game
            if not (self.connection and game and game.seat is not None and game.status.asked == game.seat):
                return
            match, moment = (
                game.match,
                (self.connection, game.id, len(game.match.history), *game.status.floor),
            )
            if moment not in tried:
                tried.add(moment)
                move = bot.choose(match.state, game.seat, match.history)
                if move is not None and match.game.is_offer(move):
                    move = match.game.fallback(match.state)
                self.send(requests.Play(at=len(match.history), moves=[str(move)]))

        self.listeners.append(respond)
        respond(None)


class Rig:
    def __init__(self, folder, monkeypatch):
        self.data, self.monkeypatch = folder / "server.sqlite", monkeypatch
        self.server = self.process = None
        self.port = 0
        self.skipped = 0
        """The seconds by which the server's calendar is ahead. A running server counts them as time awake."""
        self._tasks, self._sockets = [], []

    @property
    def address(self):
        return Address("127.0.0.1", self.port)

    @property
    def tables(self):
        return self.server.lobby.tables.loaded

    async def serve(self, password=None, tls=None, **limits):
        """Start a server, on the same port and file as any before it."""
        bound = listening_socket("127.0.0.1", self.port)
        self.port = bound.getsockname()[1]
        self.server = Server(self.data, password, QUICK._replace(**limits), lambda: time() + self.skipped)
        await self.server.listen(bound, tls)

    async def serve_in_process(self):
        script = Path(__file__).with_name("serve.py")
        self.process = await asyncio.create_subprocess_exec(
            sys.executable, script, str(self.port), self.data, stdout=asyncio.subprocess.PIPE
        )
        self.port = int(await self.process.stdout.readline())

    async def kill(self):
        if self.server:
            self.server.close()
        if self.process:
            self.process.kill()
            await self.process.wait()
        self.server = self.process = None

    async def client(self, name="Ada", address=None, **named):
        if not (self.server or self.process):
            await self.serve()
        client = Player(address or self.address, requests.Who(name=name), **named)
        await client.connect()
        client.running = asyncio.create_task(client.run())
        self._tasks.append(client.running)
        return client

    async def vanish(self, client):
        """The client is gone, and does not reconnect."""
        client.running.cancel()
        await asyncio.wait([client.running])

    async def come_back(self, client):
        again = await self.client(client.who.name, secret=client.secret)
        await again.ask(requests.Enter(code=again.welcome.table or client.table.code))
        return again

    async def raw(self, hello=True, **named):
        """A bare connection."""
        connection = await connect(self.address.url, proxy=None, open_timeout=PATIENCE, **named)
        self._sockets.append(connection)
        if hello:
            await connection.send(json.dumps({"type": "hello", "version": 1, "who": {"name": "Raw"}}))
            assert json.loads(await connection.recv())["type"] == "welcome"
        return connection

    async def gather(self, game="metropolis", people=2, cpus=(), **setup):
        """People who are seated and ready, the first of them the creator."""
        clients = [await self.client(name) for name in NAMES[:people]]
        creator = clients[0]
        await creator.ask(requests.Create(setup=requests.Setup(game=game, seats=people + len(cpus), **setup)))
        for client in clients[1:]:
            for request in (requests.Enter(code=creator.table.code), requests.Sit(), requests.Ready()):
                await client.ask(request)
        for level in cpus:
            await creator.ask(requests.AddCpu(who=requests.Who(name="CPU"), level=level))
        return clients

    async def start(self, game="metropolis", people=2, cpus=(), position=None, dice=(), **setup):
        self.stage(position, dice)
        clients = await self.gather(game, people, cpus, **setup)
        await clients[0].ask(requests.Start())
        for client in clients:
            await client.sync()
        return clients

    async def spectator(self, of):
        client = await self.client("Sam")
        await client.ask(requests.Enter(code=of.table.code))
        return client

    def stage(self, position=None, dice=()):
        """Games of the server in this process begin from a position, and its first throws are these."""
        new_match, chance_move, throws = seating.new_match, Match.chance_move, list(dice)

        def from_position(setup, players):
            header = new_match(setup, players).header
            return Match(header.model_copy(update={"position": position}))

        def loaded(match):
            move = chance_move(match)
            return match.game.parse(f"* dice {throws.pop(0)}") if throws and move.verb == "dice" else move

        self.monkeypatch.setattr(timing, "LEAST_MINUTES", 0)
        self.monkeypatch.setattr(terms, "LEAST_DECISION_SECONDS", 0)
        if position is not None:
            self.monkeypatch.setattr(seating, "new_match", from_position)
        self.monkeypatch.setattr(Match, "chance_move", loaded)

    async def close(self):
        for task in self._tasks:
            task.cancel()
            with suppress(asyncio.CancelledError, GameError):
                await task
        for connection in self._sockets:
            connection.transport.abort()
        await self.kill()
        await asyncio.sleep(0.01)


async def finish(*clients):
    """Play to the end, and return the record, which must be the same for everyone."""
    for client in clients:
        client.play_on()
    await until(lambda: all(client.game.finished for client in clients))
    final = clients[0].latest(news.Finished).record
    assert [client.record for client in clients] == [final] * len(clients)
    return final


@pytest.fixture
async def rig(tmp_path, monkeypatch, caplog):
    made = Rig(tmp_path, monkeypatch)
    yield made
    await made.close()
    crashes = [
        entry for entry in caplog.get_records("call") if entry.exc_info or "CPU failed" in entry.message
    ]
    assert not crashes, caplog.text
