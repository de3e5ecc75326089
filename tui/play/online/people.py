"""Who is playing online from this machine: a person is a profile."""

from tui.players import profiles
from tui.players.cast import local_name
from tui.players.profiles import Profile


def profile_called(name: str) -> Profile | None:
    name = local_name(profiles.checked_name(name))
    return next((it for it in profiles.load() if profiles.same_name(it.name, name)), None)


def person_called(name: str) -> Profile:
    """Their profile is made if they have none. The current profile stays what it is."""
    return profile_called(name) or profiles.create(name)
