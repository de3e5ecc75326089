"""Seeded chance: the nth draw of a kind depends only on the seed, the kind and n."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


def seeded_number(*key: object) -> int:
    """64 bits that depend only on the key's text, on every machine and Python version."""
    text = "/".join(map(str, key))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")


def pick(chances: Sequence[tuple[T, int]], number: int) -> T:
    """The outcome on which a large random number falls."""
    rest = number % sum([weight for _, weight in chances])
    for outcome, weight in chances:
        rest -= weight
        if rest < 0:
            return outcome
    raise AssertionError("weights are positive")
