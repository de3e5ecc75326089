"""One visitor's copy of the app, in a process and a throw-away home of its own."""

import asyncio
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from typing import Any

from pydantic import BaseModel
from textual_serve.app_service import AppService

from engine.record import Player

VISIT = "MEEPLE_VISIT"
COMMAND = [sys.executable, "-P", "-m", "tui.app.visitor"]
_PASSED_ON = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
"""All that a visitor's process inherits of the host's environment."""


class Visit(BaseModel):
    host: str
    port: int
    secret: str
    address: str
    language: str
    has_password: bool
    seated_as: Player | None = None
    host_process: int = 0
    home: str = ""


class VisitorProcess(AppService):
    def __init__(self, visit: Visit, **wiring: Any) -> None:
        super().__init__("", **wiring)
        self.home = tempfile.mkdtemp(prefix="meeple-visitor-")
        self.visit = visit.model_copy(update={"host_process": os.getpid(), "home": self.home})

    def _build_environment(self, width: int = 80, height: int = 24) -> dict[str, str]:
        return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | {
            "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            "PYTHONUTF8": "1",
            "COLUMNS": str(width),
            "ROWS": str(height),
            "MEEPLE_HOME": self.home,
            "XDG_DOWNLOAD_DIR": self.home,
            VISIT: self.visit.model_dump_json(),
        }

    async def _open_app_process(self, width: int = 80, height: int = 24) -> asyncio.subprocess.Process:
        """Without the library's shell in between, so that the process can be ended."""
        pipe, environment = asyncio.subprocess.PIPE, self._build_environment(width, height)
        self._process = await asyncio.create_subprocess_exec(
            *COMMAND,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=environment,
            cwd=self.home,
            start_new_session=True,
        )
        self._stdin = self._process.stdin
        return self._process

    async def ended(self) -> None:
        """Wait until the app's output ends."""
        if self._task:
            await asyncio.wait([self._task])

    def kill(self) -> None:
        """It has nothing to save."""
        if self._task:
            self._task.cancel()
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
        shutil.rmtree(self.home, ignore_errors=True)

    async def reap(self) -> None:
        if self._process:
            await self.ended()
            await self._process.communicate()
        await self._download_manager.cancel_app_downloads(self.app_service_id)
