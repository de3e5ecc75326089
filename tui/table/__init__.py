"""What the games' tables share: the page, its sessions, the log, the game menu and the result."""

LAYOUTS: dict[str, str] = {}
