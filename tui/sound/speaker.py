"""The speaker's process. It mixes the sounds that it is asked to play."""

import threading
from array import array
from collections.abc import Generator
from itertools import zip_longest
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from tui.sound.synth import EFFECTS, RATE, samples

STALE_SECONDS = 0.4
"""A sound that has waited longer than this no longer goes with what is on the screen."""
IDLE_SECONDS = 4.0
"""After this much silence the device is stopped, so that an idle table uses no CPU."""

_sounds: "SimpleQueue[array[int]]" = SimpleQueue()


class Mixer:
    """The samples still to be played, with overlapping sounds added together."""

    def __init__(self) -> None:
        self._ahead = array("h")
        self._lock = threading.Lock()

    def add(self, sound: "array[int]") -> None:
        with self._lock:
            pairs = zip_longest(self._ahead, sound, fillvalue=0)
            self._ahead = array("h", [max(min(old + new, 32767), -32768) for old, new in pairs])

    def take(self, count: int) -> "array[int]":
        with self._lock:
            taken, self._ahead = self._ahead[:count], self._ahead[count:]
        return taken + array("h", bytes(2 * (count - len(taken))))

    def stream(self) -> Generator["array[int]", int, None]:
        count = yield array("h")
        while True:
            count = yield self.take(count)


def open_device(backends: list[Any] | None = None) -> Any:
    """Raises `miniaudio.MiniaudioError` if there is none."""
    import miniaudio

    return miniaudio.PlaybackDevice(nchannels=1, sample_rate=RATE, buffersize_msec=40, backends=backends)


def switch_on() -> None:
    if (device := open_device()).backend.lower() == "null":
        raise OSError("No device makes a sound.")
    threading.Thread(target=_feed, args=(device,), daemon=True).start()


def play(name: str, volume: int, asked_at: float) -> None:
    if name in EFFECTS and monotonic() - asked_at < STALE_SECONDS:
        _sounds.put(samples(name, volume))


def _feed(device: Any) -> None:
    mixer = Mixer()
    while True:
        try:
            mixer.add(_sounds.get(timeout=IDLE_SECONDS if device.running else None))
        except Empty:
            device.stop()
            continue
        if not device.running:
            next(stream := mixer.stream())
            device.start(stream)
