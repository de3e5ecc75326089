"""Starts the speaker's process, and passes it the sounds to play."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from queue import Empty, Full, Queue
from time import monotonic

READY = "ready"
STALE_SECONDS = 0.4
"""A sound that has waited longer than this no longer goes with what is on the screen."""

_ROOT = str(Path(__file__).parents[2])
# Not `-m`, which would import from the folder that the user happens to be in.
_START = f"import sys; sys.path.append({_ROOT!r}); from tui.sound.speaker import main; main()"


class SpeakerStatus(Enum):
    STARTING = auto()
    READY = auto()
    NO_DEVICE = auto()
    REMOTE = auto()
    """Over SSH or in a browser, where the speaker is not the player's."""


class SpeakerLink:
    def __init__(self, command: Sequence[str] = (sys.executable, "-P", "-c", _START)) -> None:
        self._command = command
        self._status: SpeakerStatus | None = None
        self._waiting: Queue[tuple[float, str] | None] = Queue(16)

    def status(self) -> SpeakerStatus:
        if any(os.environ.get(name) for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")):
            return SpeakerStatus.REMOTE
        if self._status is None:
            self._status = SpeakerStatus.STARTING
            threading.Thread(target=self._run, daemon=True).start()
        return self._status

    def send(self, name: str, volume: int) -> None:
        with suppress(Full):
            self._waiting.put_nowait((monotonic(), f"{name} {volume}\n"))

    def close(self) -> None:
        """End the speaker now. Otherwise it ends with this program, when its input closes."""
        with suppress(Empty):
            self._waiting.get_nowait()
        self._waiting.put_nowait(None)

    def _run(self) -> None:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        with (
            suppress(OSError),
            subprocess.Popen(self._command, stdin=pipe, stdout=pipe, stderr=nowhere, text=True) as speaker,
        ):
            if speaker.stdin and speaker.stdout and speaker.stdout.readline().strip() == READY:
                self._status = SpeakerStatus.READY
                while request := self._waiting.get():
                    asked_at, line = request
                    if monotonic() - asked_at < STALE_SECONDS:
                        speaker.stdin.write(line)
                        speaker.stdin.flush()
        self._status = SpeakerStatus.NO_DEVICE
