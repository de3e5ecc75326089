"""A table's code, such as `panda-4827`: a word that sounds alike in English and Japanese, and four digits."""

import re
import secrets
from collections.abc import Container
from unicodedata import normalize

_WORDS = """
    banana banjo camera candy canoe cheese cherry coffee cookie domino donut dragon gorilla guitar hotel igloo
    jungle karate kayak kimono kiwi koala lemon lion llama magnet mango melon milk ninja olive opera
    orange panda papaya pasta peach pencil piano pilot pizza planet pony puma radio robot rocket salad
    samba sofa spoon sushi tango taxi tennis tiger tofu tomato tulip violin wagon yoga yogurt zebra
""".split()  # noqa: SIM905


def new_code(taken: Container[str]) -> str:
    while (code := f"{secrets.choice(_WORDS)}-{1000 + secrets.randbelow(9000)}") in taken:
        pass
    return code


def read_code(typed: str) -> str:
    """The code as it is written, whatever the letter case, width, spaces and dashes it was typed with."""
    plain = re.sub(r"[^a-z0-9]", "", normalize("NFKC", typed).lower())
    return re.sub(r"^([a-z]+)([0-9]+)$", r"\1-\2", plain)
