"""Reads text and JSON the way people really save them, and writes files whole or not at all."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from errno import EISDIR, errorcode
from pathlib import Path
from typing import Any

from engine.core.errors import BadFile, GameError
from engine.core.phrases import N_
from engine.storage.disk import move, replace_file, unused_path

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 32
MAX_DIGITS = 100

_SYSTEM_FAULTS = {
    "ENOENT": N_("There is no such file or folder."),
    "ENOTDIR": N_("There is no such file or folder."),
    "EEXIST": N_("A file is in the way."),
    "EISDIR": N_("It is a folder, not a file."),
    "EACCES": N_("Permission is denied."),
    "EPERM": N_("Permission is denied."),
    "EROFS": N_("The disk is read-only."),
    "ENOSPC": N_("The disk is full."),
    "EDQUOT": N_("The disk is full."),
    "ENAMETOOLONG": N_("The name is too long."),
}


def system_fault(error: OSError) -> GameError:
    """What the operating system refused, in words that can be translated."""
    template = _SYSTEM_FAULTS.get(errorcode.get(error.errno or 0, ""))
    return GameError(template) if template else GameError("{cause}", cause=error.strerror or error)


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """What the system or the engine refuses in here is this file's fault."""
    try:
        yield
    except (OSError, GameError) as error:
        raise BadFile.at(path, system_fault(error) if isinstance(error, OSError) else error) from None


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """UTF-8, UTF-16 or UTF-32 text, with or without a byte order mark, with its line ends as LF."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        # Windows says of a folder only that permission is denied.
        fault = OSError(EISDIR, "") if os.path.isdir(path) else error  # noqa: PTH112 - it never raises
        raise BadFile.at(path, system_fault(fault)) from None
    if len(data) > limit:
        cause = GameError(N_("It is larger than the limit of {limit:,} bytes."), limit=limit)
        raise BadFile.at(path, cause)
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = GameError(N_("This is not UTF-8 or UTF-16 text. Save the file as UTF-8."))
        raise BadFile.at(path, cause, line) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str, path: Path) -> Any:
    too_deep = GameError(N_("It is nested more than {limit} levels deep."), limit=MAX_DEPTH)
    try:
        data = json.loads(
            text, object_pairs_hook=_object, parse_int=_integer, parse_float=_real, parse_constant=_real
        )
    except json.JSONDecodeError as error:
        raise BadFile.at(path, _syntax_fault(text, error), error.lineno) from None
    except RecursionError:
        raise BadFile.at(path, too_deep) from None
    except GameError as cause:
        line = text.count("\n", 0, max(text.rfind(cause.values["found"]), 0)) + 1
        raise BadFile.at(path, cause, line) from None
    if _nests_deeper(data, MAX_DEPTH):
        raise BadFile.at(path, too_deep)
    return data


def read_json(path: Path, limit: int = MAX_BYTES) -> Any:
    return parse_json(read_text(path, limit), path)


def _syntax_fault(text: str, error: json.JSONDecodeError) -> GameError:
    if not text.strip():
        return GameError(N_("The file is empty."))
    rest = text[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return GameError(N_("The file is cut short: its JSON does not end."))
    return GameError(N_("This is not valid JSON, from {found:quoted} on."), found=rest.split("\n", 1)[0])


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    made: dict[str, Any] = {}
    for key, value in pairs:
        if key in made:
            raise GameError(N_("The key {found:quoted} is given twice."), found=key)
        made[key] = value
    return made


_OUT_OF_RANGE = N_("The number {found:quoted} is out of range.")


def _integer(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise GameError(_OUT_OF_RANGE, found=text)
    return int(text)


def _real(text: str) -> float:
    if not abs(number := float(text)) < float("inf"):
        raise GameError(_OUT_OF_RANGE, found=text)
    return number


def _nests_deeper(data: Any, limit: int) -> bool:
    level = [data]
    for _ in range(limit + 1):
        level = [item for item in level if type(item) in (list, dict)]
        if not level:
            return False
        level = [inner for item in level for inner in (item.values() if type(item) is dict else item)]
    return True


def write_atomically(path: Path, text: str, *, private: bool = False, dated_after: int = 0) -> None:
    """Replace the file in one step. Once this returns, the text outlasts a power cut."""
    path = Path(os.path.realpath(path))
    # A lone surrogate can only come from a JSON escape, and goes back as one.
    data = text.encode("utf-8", "backslashreplace")
    with blaming(path):
        replace_file(path, data, private=private, dated_after=dated_after)


def move_file(source: Path, target: Path) -> Path:
    """Move it to the target, or to a free name beside that."""
    with blaming(source):
        move(source, target := unused_path(target))
    return target


def set_aside(path: Path) -> Path:
    """Keep a damaged file under another name."""
    return move_file(path, path.with_name(f"{path.stem}.damaged{path.suffix}"))
