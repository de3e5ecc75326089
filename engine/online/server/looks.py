"""Each seat gets a character and a token of its own as it is taken, so that nobody's change later."""

from collections.abc import Collection, Sequence

CHARACTERS = ("robot", "owl", "frog", "fox", "cat", "rabbit", "penguin", "lion")
TOKENS = ("disc", "peak", "block", "gem", "star", "wedge", "heart", "clover")


def free_look(wish: str | None, taken: Collection[str | None], stock: Sequence[str]) -> str | None:
    return next((look for look in (wish, *stock) if look and look not in taken), wish)
