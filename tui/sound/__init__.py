"""Sound effects. A process of its own plays them, so they never hold up the game or print on its screen."""

import os
from concurrent.futures import Future
from enum import Enum, auto
from functools import cache
from threading import Semaphore
from time import monotonic

from engine.worker import Worker
from tui.prefs.settings import settings
from tui.sound import speaker

_room = Semaphore(16)
"""For sounds that the speaker has not yet taken. Any more are dropped."""


class SpeakerStatus(Enum):
    STARTING = auto()
    READY = auto()
    NO_DEVICE = auto()
    REMOTE = auto()
    """Over SSH, where the speaker is not the player's."""


@cache
def _started() -> tuple[Worker, Future[None]]:
    worker = Worker()
    opened = worker.submit(speaker.switch_on)
    opened.add_done_callback(lambda _: worker.close() if opened.exception() else None)
    return worker, opened


def play(name: str) -> None:
    """One of dice, step, money, build, card, birth and win. Returns at once."""
    if settings.volume and status() in (SpeakerStatus.STARTING, SpeakerStatus.READY) and _room.acquire(False):
        taken = _started()[0].submit(speaker.play, name, settings.volume, monotonic())
        taken.add_done_callback(lambda _: _room.release())


def status() -> SpeakerStatus:
    """Whether sound can be heard here. The first call begins to look for a device."""
    if not settings.writable or any(map(os.environ.get, ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"))):
        return SpeakerStatus.REMOTE
    try:
        worker, opened = _started()
    except OSError:
        return SpeakerStatus.NO_DEVICE
    if not opened.done():
        return SpeakerStatus.STARTING
    return SpeakerStatus.READY if worker.alive and not opened.exception() else SpeakerStatus.NO_DEVICE
