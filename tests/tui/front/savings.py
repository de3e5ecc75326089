"""The sample files, and the ways in which people really save them."""

import os
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"

SAVINGS = {
    "clean": lambda text: text.encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "input method": lambda text: text.replace(" = ", "\u00a0＝\u3000").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def is_private(path):
    """Windows has no such modes. There the user's own folders keep others out."""
    return os.name == "nt" or path.stat().st_mode & 0o077 == 0
