"""The speaker's process. It reads lines such as `dice 50`, and plays them until its input closes."""

import sys
import threading
from array import array
from collections.abc import Generator, Iterable
from itertools import zip_longest
from queue import Empty, SimpleQueue
from typing import Any

from tui.sound.link import READY
from tui.sound.synth import EFFECTS, RATE, samples

IDLE_SECONDS = 4.0
"""After this much silence the device is stopped, so that an idle table uses no CPU."""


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


def serve(device: Any, lines: Iterable[str]) -> None:
    requests: SimpleQueue[str | None] = SimpleQueue()

    def listen() -> None:
        for line in lines:
            requests.put(line)
        requests.put(None)

    threading.Thread(target=listen, daemon=True).start()
    mixer = Mixer()
    while True:
        try:
            line = requests.get(timeout=IDLE_SECONDS if device.running else None)
        except Empty:
            device.stop()
            continue
        if line is None:
            return
        name, volume = line.split()
        if name in EFFECTS:
            mixer.add(samples(name, int(volume)))
            if not device.running:
                stream = mixer.stream()
                next(stream)
                device.start(stream)


def main() -> None:
    with open_device() as device:
        if device.backend.lower() != "null":
            print(READY, flush=True)
            serve(device, sys.stdin)
