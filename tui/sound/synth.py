"""Makes each sound effect from a few notes and knocks, as 16-bit mono samples."""

from array import array
from functools import lru_cache
from math import exp, sin, tau
from random import Random
from typing import NamedTuple

RATE = 22_050
PEAK = 26_000
"""The loudest sample at volume 100. The rest of the range is room for sounds that overlap."""
_EDGE_SECONDS = 0.003


class Note(NamedTuple):
    start: float
    seconds: float
    pitch: float
    """In hertz."""
    loudness: float = 1.0
    noise: float = 0.0
    """0 is a chime, and 1 a hiss."""
    glide: float = 1.0
    """The pitch at its end, as a multiple."""


def _tune(step: float, seconds: float, *semitones: int) -> list[Note]:
    """Notes counted from the C above middle C."""
    return [Note(index * step, seconds, 523.25 * 2 ** (tone / 12)) for index, tone in enumerate(semitones)]


_BOUNCES = ((0, 820, 1.0), (0.07, 640, 0.8), (0.16, 900, 0.7), (0.22, 700, 0.55), (0.3, 780, 0.4))

EFFECTS: dict[str, tuple[float, list[Note]]] = {
    "dice": (0.8, [Note(start, 0.045, pitch, loudness, 0.55) for start, pitch, loudness in _BOUNCES]),
    "step": (0.4, [Note(0, 0.05, 440, noise=0.12, glide=0.7)]),
    "money": (0.7, _tune(0.06, 0.28, 16, 21, 28)),
    "build": (0.9, [*(Note(at, 0.08, 210, 1, 0.3, 0.6) for at in (0, 0.13)), Note(0.27, 0.25, 784, 0.6)]),
    "card": (0.5, [Note(0, 0.12, 500, 0.6, 0.9, 3), Note(0.11, 0.04, 1100, 1, 0.5)]),
    "birth": (0.7, [Note(at, 0.14, pitch, glide=1.5) for at, pitch in ((0, 900), (0.13, 1100), (0.3, 1400))]),
    "win": (
        1.0,
        [*_tune(0.12, 0.3, -5, 0, 4, 7, 4), *(n._replace(start=0.64) for n in _tune(0, 0.9, 0, 7, 12))],
    ),
}
"""Each effect's loudness among the others, and its notes."""


@lru_cache(maxsize=len(EFFECTS))
def _wave(name: str) -> list[float]:
    level, notes = EFFECTS[name]
    wave = [0.0] * (int(max(note.start + note.seconds for note in notes) * RATE) + 1)
    hiss = Random(name)
    for note in notes:
        first, count, phase = int(note.start * RATE), int(note.seconds * RATE), 0.0
        for index in range(count):
            age = index / count
            phase += tau * note.pitch * note.glide**age / RATE
            chime = sin(phase) + 0.3 * sin(2 * phase) * (1 - age)
            # Both ends fade, since a wave that is cut off clicks.
            edge = min(index / RATE / _EDGE_SECONDS, (1 - age) * 8, 1)
            sound = chime * (1 - note.noise) + hiss.uniform(-1, 1) * note.noise
            wave[first + index] += sound * edge * exp(-3.5 * age) * note.loudness
    scale = level / max(map(abs, wave))
    return [sample * scale for sample in wave]


@lru_cache(maxsize=2 * len(EFFECTS))
def samples(name: str, volume: int) -> "array[int]":
    """The volume is squared, so that its steps sound even."""
    gain = PEAK * (volume / 100) ** 2
    return array("h", [round(sample * gain) for sample in _wave(name)])
