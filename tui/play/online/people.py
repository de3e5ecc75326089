"""Who is playing online: a person is a profile, which is stored only if they are at home."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from zlib import crc32

from engine.online.wire.requests import Who
from tui.play.keys import Key
from tui.play.questions import Asking, Choice, Prompt, Question
from tui.play.setup.looks import Looks, looks_label
from tui.players import profiles
from tui.players.cast import local_name, numbered_name
from tui.players.characters import CHARACTERS
from tui.players.profiles import Profile
from tui.prefs.settings import settings
from tui.words.i18n import N_, _

LOOKS = Key("online.looks", "m", N_("Name and looks"))


def profile_called(name: str) -> Profile | None:
    name = local_name(profiles.checked_name(name))
    return next((it for it in profiles.load() if profiles.same_name(it.name, name)), None)


def person_called(name: str) -> Profile:
    """Their profile is made if they have none. The current profile stays what it is."""
    return profile_called(name) or profiles.create(name)


def appearance(profile: Profile) -> Who:
    return Who(
        name=profile.name, character=profile.character, token=profile.token, cpu_offers=settings.cpu_offers
    )


class Person:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.changed: Callable[[], object] = lambda: None

    def rename(self, name: str) -> None:
        """A newcomer who has chosen no character gets one by their name, or all would be the first."""
        new = self.profile == Profile(self.profile.id, self.profile.name) and (
            local_name(self.profile.name) == numbered_name(1)
        )
        name = (
            profiles.rename(self.profile.id, name).name if settings.writable else profiles.checked_name(name)
        )
        self.profile = replace(self.profile, name=name)
        if new:
            self._dress([*CHARACTERS][crc32(name.encode()) % len(CHARACTERS)], self.profile.token)
        self.changed()

    def _dress(self, character: str, token: str) -> None:
        if settings.writable:
            profiles.dress(self.profile.id, character, token)
        self.profile = replace(self.profile, character=character, token=token)
        self.changed()

    def character_choice(self) -> Choice:
        looks = self.profile.character, self.profile.token
        return Choice(
            "character",
            lambda: Looks(*looks, self._dress),
            _("Character"),
            note=looks_label(*looks),
            help=_("The character and the token that the others see."),
        )

    def choices(self) -> list[Choice]:
        name, ask = self.profile.name, _("What should the others call you?")
        prompt = partial(Prompt, _("Name"), ask, self.rename, name, profiles.MAX_NAME)
        return [Choice("name", prompt, _("Name"), note=name), self.character_choice()]

    def looks_choice(self) -> Choice:
        return Choice(
            LOOKS, partial(Asking, lambda: Question("name-and-looks", _(LOOKS.name), (), self.choices()))
        )
