"""One visitor's copy of the app, in a process and a throw-away home of its own."""

import asyncio
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from time import monotonic

from engine.online.wire.limits import Bucket, Limits
from engine.storage.textfiles import MAX_BYTES
from tui.online.web.channels import Channel
from tui.online.web.visit import INPUT, Visit

COMMAND = [sys.executable, "-P", "-m", "tui.app.visitor"]
_PASSED_ON = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
"""All that a visitor's process inherits of the host's environment."""


class VisitorProcess:
    def __init__(self, visit: Visit, limits: Limits) -> None:
        self.home = tempfile.mkdtemp(prefix="meeple-visitor-")
        self.visit, self._limits = visit.model_copy(update={"home": self.home}), limits
        self.environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        self.environment |= {"PYTHONUTF8": "1", "MEEPLE_HOME": self.home}
        self.process: asyncio.subprocess.Process | None = None
        self.last_input = monotonic()
        self._ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    async def run(self, page: Channel) -> str:
        """Until either side ends. Returns the word that tells the page why."""
        pipe, tasks = asyncio.subprocess.PIPE, []
        try:
            self.process = process = await asyncio.create_subprocess_exec(
                *COMMAND,
                stdin=pipe,
                stdout=pipe,
                env=self.environment,
                limit=MAX_BYTES,
                start_new_session=True,
            )
            assert process.stdin
            process.stdin.write(self.visit.model_dump_json().encode() + b"\n")
            work = (self._pass_input(page, process.stdin), self._pass_output(process, page))
            tasks = [*map(asyncio.create_task, work)]
            for task in tasks:
                task.add_done_callback(lambda _task: self.end("ended"))
            await self._ended
        finally:
            for task in tasks:
                task.cancel()
            self.end("ended")
        await asyncio.wait(tasks)
        await process.communicate()
        return self._ended.result()

    def end(self, why: str) -> None:
        """It has nothing to save."""
        if not self._ended.done():
            self._ended.set_result(why)
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill()
        shutil.rmtree(self.home, ignore_errors=True)

    async def _pass_input(self, page: Channel, app: asyncio.StreamWriter) -> None:
        allowance = Bucket(self._limits.keys)
        try:
            while True:
                line = await page.receive()
                # A finger can be quick, so too much input is slowed down and not refused.
                while not allowance.take():
                    await asyncio.sleep(allowance.wait())
                checked = INPUT.validate_json(line)
                self.last_input = monotonic()
                app.write(INPUT.dump_json(checked) + b"\n")
                await app.drain()
        except ValueError:
            self.end("input")
        except OSError:
            self.end("lost")

    async def _pass_output(self, process: asyncio.subprocess.Process, page: Channel) -> None:
        assert process.stdout
        with suppress(ConnectionError):
            async for line in process.stdout:
                await page.send(line.decode())
            # Killing a process that has just ended would take its exit status from asyncio, which complains.
            await process.wait()
