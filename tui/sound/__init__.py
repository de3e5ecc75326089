"""Sound effects. A process of its own plays them, so they never hold up the game or print on its screen."""

from tui.prefs.settings import settings
from tui.sound.link import SpeakerLink, SpeakerStatus

__all__ = ["SpeakerStatus", "play", "status"]

_link = SpeakerLink()


def play(name: str) -> None:
    """One of dice, step, money, build, card, birth and win. Returns at once."""
    if settings.volume and status() in (SpeakerStatus.STARTING, SpeakerStatus.READY):
        _link.send(name, settings.volume)


def status() -> SpeakerStatus:
    """Whether sound can be heard here. The first call begins to look for a device."""
    return _link.status() if settings.writable else SpeakerStatus.REMOTE
