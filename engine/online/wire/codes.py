"""A table's code, such as `panda-4827`: a word that sounds alike in English and Japanese, and four digits."""

import re
import secrets
from hashlib import sha256
from typing import Protocol
from unicodedata import normalize

_WORDS = """
    banana banjo camera candy canoe cheese cherry coffee cookie domino donut dragon gorilla guitar hotel igloo
    jungle karate kayak kimono kiwi koala lemon lion llama magnet mango melon milk ninja olive opera
    orange panda papaya pasta peach pencil piano pilot pizza planet pony puma radio robot rocket salad
    samba sofa spoon sushi tango taxi tennis tiger tofu tomato tulip violin wagon yoga yogurt zebra
""".split()  # noqa: SIM905

_KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_CODES_PER_TABLE = 2000
"""A guess finds a table once in so many tries, at best. A fuller server gives out more digits."""
NO_TABLE = "me-0"
"""What a personal code that was made in the lobby has in place of a table's code."""


class Taken(Protocol):
    def __len__(self) -> int: ...

    def __contains__(self, code: object, /) -> bool: ...


def new_code(taken: Taken) -> str:
    least = 1000
    while len(_WORDS) * 9 * least < _CODES_PER_TABLE * len(taken):
        least *= 10
    while (code := f"{secrets.choice(_WORDS)}-{least + secrets.randbelow(9 * least)}") in taken:
        pass
    return code


def new_key() -> str:
    """What follows the table's code in a personal code."""
    return "-".join("".join(secrets.choice(_KEY_LETTERS) for _ in range(4)) for _ in range(4))


def hashed_key(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def read_code(typed: str) -> str:
    """The code as it is written, whatever the letter case, width, spaces and dashes it was typed with."""
    plain = re.sub(r"[^a-z0-9]", "", normalize("NFKC", typed).lower())
    parts = re.fullmatch(r"([a-z]+)([0-9]+)(.*)", plain)
    return "-".join([parts[1], parts[2], *re.findall(".{1,4}", parts[3])]) if parts else plain


def split_code(code: str) -> tuple[str, str]:
    """The table's code, and the key of a personal code or nothing."""
    parts = code.split("-")
    return "-".join(parts[:2]), "-".join(parts[2:])
