"""One real server under the load of browsers: visitors at tables of two, each of whom taps every two seconds.

    uv run python -m benchmarks.web [--visitors 500] [--seconds 30]

Half of the tables play each game, from anywhere in it. Whoever is asked takes the obvious choice, or else one
at random. Their speed is `instant`, or the animations would not let them move so often. A tap's time runs
until the page has the frame that shows it. The visitors share this one process, so their own delays count
too. The exit status is 1 if a target is missed. Linux only.
"""

import argparse
import asyncio
import gc
import json
import os
import re
import statistics
import sys
import tempfile
import zlib
from pathlib import Path
from random import Random
from secrets import token_hex
from time import perf_counter, process_time

import aiohttp

from benchmarks.online import cpu_seconds, free_port, peak_megabytes, serving, store_games
from engine.online.server.listening import allow_open_files
from tui.web.visitor import secrets_in

SEATS, SECONDS_A_TAP = 2, 2
TARGET_SECONDS, TARGET_MEGABYTES, TARGET_BYTES, LEAST_LOAD = 0.1, 1, 200_000, 0.95
INSTANT = {"player_speed": "instant", "cpu_speed": "instant"}
CHOICE = re.compile(r'data-q="(\w+)" data-choice="([^"]+)"([^>]*)')


class Visitor:
    def __init__(self, cookie, code, news):
        self.cookie, self.code, self._news = cookie, code, news
        self.parts, self._answered = {}, asyncio.Event()

    async def enter(self, web, folder):
        cookie = {"Cookie": f"meeple-seats={self.cookie}"}
        self._socket = await web.ws_connect(f"{folder}ws", headers=cookie, compress=15)
        self._listening = asyncio.create_task(self._listen())
        await self.send("hello", {"tab": token_hex(8), "table": self.code, "settings": INSTANT})
        while "board" not in self.parts:
            self._news.clear()
            await self._news.wait()

    async def _listen(self):
        async for line in self._socket:
            kind, *values = json.loads(line.data)
            if kind == "parts":
                self.parts |= values[0]
                self._news.set()
            elif kind == "pong":
                self._answered.set()
            elif kind == "end":
                sys.exit(f"A visit was ended: {values[0]}")

    async def send(self, *message):
        self._answered.clear()
        await self._socket.send_json(message)
        await self._socket.send_json(["ping"])
        await self._answered.wait()

    def taps(self):
        """A sheet is closed, and after the result comes a rematch."""
        if self.parts["sheet"]:
            return [("back",)]
        region = self.parts["ask" if 'id="ask"' in self.parts["main"] else "main"]
        found = [it for it in CHOICE.findall(region) if "aria-disabled" not in it[2]]
        first = [it for it in found if "data-obvious" in it[2] or it[1].endswith("rematch")]
        moves = [it for it in found if "data-commits" in it[2] and "not-ready" not in it[1]]
        return [("choose", serial, id) for serial, id, _rest in first or moves]


class Table:
    def __init__(self, code, cookies):
        self._news, self._random = asyncio.Event(), Random(code)
        self.visitors = [Visitor(cookie, code, self._news) for cookie in cookies]

    async def play(self, first, end, times):
        """On a fixed schedule, so that a slow answer does not lighten the load."""
        due = first
        while due < end and perf_counter() < end:
            await asyncio.sleep(due - perf_counter())
            self._news.clear()
            if taps := [(visitor, tap) for visitor in self.visitors for tap in visitor.taps()]:
                (visitor, tap), sent = self._random.choice(taps), perf_counter()
                await visitor.send(*tap)
                times.append(perf_counter() - sent)
                due += SECONDS_A_TAP / SEATS
            else:
                await asyncio.wait([asyncio.create_task(self._news.wait())], timeout=1)


async def first_visit(web, link, folder, visitor):
    """The bytes of the page, all that it loads before a sound plays, and a table's first frame."""
    markup = "".join(visitor.parts.values())
    total, seen = len(zlib.compress(markup.encode(), 1)), set()
    wanted = {link, *(link + path for path in re.findall(r"art/\w+\.svg", markup))}
    while new := wanted - seen:
        for url in new:
            answer = await web.get(url)
            text = await answer.text()
            total += answer.content_length + sum(len(k) + len(v) + 4 for k, v in answer.raw_headers)
            wanted |= {link + path for path in re.findall(r'(?:src|href)="(\w+/[^"]+)"', text)}
            wanted |= {folder + name for name in re.findall(r'from "\./([^"]+)"', text)}
        seen |= new
    return total


async def measure(web, link, pid, tables, seconds):
    folder = link + re.search(r'src="(\w+/)page.js"', await (await web.get(link)).text())[1]
    gc.disable()  # Collecting the garbage of all visitors at once is a pause that no real one has.
    before, times = peak_megabytes(pid), []
    for first in range(0, len(tables), 10):
        await asyncio.gather(
            *(it.enter(web, folder) for table in tables[first:][:10] for it in table.visitors)
        )
    loaded = max([await first_visit(web, link, folder, table.visitors[0]) for table in tables[-2:]])
    start, server_before, own_before = perf_counter(), cpu_seconds(pid), process_time()
    offsets = (number / len(tables) * SECONDS_A_TAP / SEATS for number in range(len(tables)))
    await asyncio.gather(*(it.play(start + next(offsets), start + seconds, times) for it in tables))
    server, own = cpu_seconds(pid) - server_before, process_time() - own_before
    count = len(tables) * SEATS
    planned, each = count * seconds // SECONDS_A_TAP, (peak_megabytes(pid) - before) / count
    in_time = sum(time <= TARGET_SECONDS for time in times) / len(times)

    print(f"{count} visitors, {seconds} s: {len(times)} of {planned} taps")
    print(f"answered: {in_time:.1%} within 100 ms, half within {statistics.median(times) * 1000:.0f} ms")
    print(f"server: {each:.2f} MB for each visitor, {server / len(times) * 1000:.2f} ms of CPU per tap")
    print(f"share of one core: server {server / seconds:.0%}, visitors {own / seconds:.0%}")
    print(f"a first visit: {loaded / 1000:.0f} kB")
    print(f"the machine's load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    held = len(times) >= LEAST_LOAD * planned and in_time >= 0.95
    return held and each < TARGET_MEGABYTES and loaded < TARGET_BYTES


async def main(given):
    allow_open_files(given.visitors + 100)
    cookies = {}

    def new_secret():
        secret = secrets_in(cookie := token_hex(16))[0]
        cookies[secret] = cookie
        return secret

    with tempfile.TemporaryDirectory() as home:
        data, port = Path(home, "server.sqlite3"), free_port()
        stored = await store_games(data, given.visitors // SEATS, seats=SEATS, new_secret=new_secret)
        tables = [Table(code, map(cookies.get, secrets)) for code, secrets in stored]
        async with (
            serving(home, "--web-port", str(port), "--data", data) as (_address, pid, _seconds),
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as web,
        ):
            return await measure(web, f"http://127.0.0.1:{port}/", pid, tables, given.seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--visitors", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=30)
    sys.exit(not asyncio.run(main(parser.parse_args())))
