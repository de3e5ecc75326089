"""Sound effects. A process of its own plays them, so they never hold up the game or print on its screen."""

from tui.prefs.settings import settings
from tui.sound.link import Link, Status

__all__ = ["Status", "play", "status"]

_link = Link()


def play(name: str) -> None:
    """One of dice, step, money, build, card, birth and win. Returns at once."""
    if settings.volume and status() in (Status.STARTING, Status.READY):
        _link.send(name, settings.volume)


def status() -> Status:
    """Whether sound can be heard here. The first call begins to look for a device."""
    return _link.status() if settings.writable else Status.REMOTE
