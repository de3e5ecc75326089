"""Player settings: the profiles on this machine, each with its character and token."""

from collections.abc import Callable
from functools import partial

from tui.play.inputs import Option, PickOne
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice, Draft, Entry, Question, confirm
from tui.play.setup.looks import Looks, looks_label, name_prompt
from tui.players import profiles
from tui.players.characters import CHARACTERS, TOKENS
from tui.players.profiles import Profile
from tui.words.i18n import N_, _
from tui.words.line import Line, styled
from tui.words.wording import say

NEW = Key("profiles.new", "n", N_("New profile"))
RENAME = Key("profiles.rename", "r", N_("Rename"))
DRESS = Key("profiles.looks", "c", N_("Character and token"))
DELETE = Key("profiles.delete", "d delete", N_("Delete"))


class Profiles(Draft):
    def __init__(self) -> None:
        self.chosen = profiles.current()
        self._read()

    def _read(self) -> None:
        self._all, self._current = {it.id: it for it in profiles.load()}, profiles.current()
        self.chosen = self._all.get(self.chosen.id, self._current)

    def opened(self) -> None:
        if fault := profiles.fault():
            self.front.notice(fault)

    def _edit(self, change: Callable[..., Profile | None], *arguments: str) -> None:
        try:
            self.chosen = change(*arguments) or self.chosen
        finally:
            self._read()

    def _option(self, profile: Profile) -> Option:
        colour = CHARACTERS[profile.character].colour
        label = Line(TOKENS[profile.token].shape, " ", profile.name, style=f"bold {colour}")
        return Option(
            profile, label, styled(Line("✓ ", _("playing")), "good") if profile == self._current else ""
        )

    def question(self) -> Question:
        it = self.chosen
        choose, dress, rename, delete = (
            partial(self._edit, change, it.id)
            for change in (profiles.choose, profiles.dress, profiles.rename, profiles.delete)
        )
        warning = say("The profile {name} is deleted for good. Its saved games are kept.", name=it.name)
        last = _("The last profile cannot be deleted. Rename it instead.") if len(self._all) == 1 else None
        options = [*map(self._option, self._all.values())]
        entries: list[Entry] = [
            PickOne("profile", _("Profile"), options, it, self.setter("chosen")),
            Choice("play-as", choose, _("Play as this profile"), key=CONFIRM),
            Choice(
                DRESS, partial(Looks, it.character, it.token, dress), note=looks_label(it.character, it.token)
            ),
            Choice(RENAME, partial(name_prompt, _("Rename"), it.name, rename)),
            Choice(NEW, partial(name_prompt, _("New profile"), "", partial(self._edit, profiles.create))),
            Choice(DELETE, partial(confirm, _("Delete"), [warning], _("Delete"), delete), why_not=last),
        ]
        playing = say("You play as {name}.", name=self._current.name)
        return Question("profiles", _("Player settings"), [playing], entries)
