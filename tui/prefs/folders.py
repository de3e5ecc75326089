"""Where the user's files live: where `platformdirs` says, or all under `MEEPLE_HOME`."""

import os
from pathlib import Path


def _folder(kind: str) -> Path:
    if home := os.environ.get("MEEPLE_HOME"):
        return Path(home).expanduser() / ("cache" if kind == "cache" else "")
    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs("meeple", appauthor=False), f"user_{kind}_dir"))


def config_folder() -> Path:
    return _folder("config")


def data_folder() -> Path:
    return _folder("data")


def cache_folder() -> Path:
    return _folder("cache")


def games_folder() -> Path:
    return data_folder() / "games"


def servers_file() -> Path:
    return data_folder() / "online.json"


def own_folders() -> set[Path]:
    return {
        config_folder(),
        data_folder(),
        games_folder(),
        data_folder() / "set-ups",
        data_folder() / "rule-sets",
    }


def typed_path(text: str, suffix: str = "") -> Path:
    """A path that the user has typed, with `~` expanded, and the suffix added if it has none."""
    path = Path(os.path.expanduser(text))  # noqa: PTH111 - `Path.expanduser` raises on an unknown user
    return path.with_suffix(suffix) if path.name not in ("", "..") and not path.suffix else path
