"""Choosing a property skin, and beginning one's own from a copy."""

from functools import partial

from engine.core.errors import BadFile, GameError
from tui.metropolis.play.skin_copy import copy_skin
from tui.metropolis.play.skin_file import TITLE_CELLS, Faults
from tui.metropolis.play.skins import Skin, load_skin, skin, skin_files, skins_folder
from tui.play.inputs import Option, PickOne
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice, Draft, Entry, Prompt, Question, message
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, tell

RELOAD = Key("skins.reload", "r", N_("read the files again"))
COPY = Key("skins.copy", "n", N_("New skin from this one"))


def setting_rows() -> list[Entry]:
    help = _("The names, colours and art of the Metropolis board. The rules stay the same.")
    return [Choice("skin", Skins, _("Property skin"), note=skin().title, help=help)]


def _tried(name: str) -> Skin | GameError:
    try:
        return load_skin(name)
    except GameError as fault:
        return fault


def _option(name: str, found: Skin | GameError) -> Option:
    if isinstance(found, Skin):
        return Option(name, found.title, styled("✓", "good") if name == skin().id else "")
    return Option(name, styled(name, "bad"), styled("✗", "bad"))


def _fault_lines(fault: GameError) -> list[Words]:
    if isinstance(fault, BadFile) and isinstance(fault.cause, Faults):
        faults = [Line(styled("• ", "gold"), tell(each)) for each in fault.cause.values.values()]
        return [styled(fault.values["file"], "dim"), *faults]
    return [tell(fault)]


class Skins(Draft):
    def __init__(self) -> None:
        self._read(skin().id)

    def _read(self, at: str) -> None:
        self._skins = {name: _tried(name) for name in skin_files()}
        self._name = at if at in self._skins else next(iter(self._skins))
        settings.override()  # The file of the skin in use may have changed too.

    @property
    def shown(self) -> Skin | GameError:
        return self._skins[self._name]

    def question(self) -> Question:
        shown, options = self.shown, [_option(*each) for each in self._skins.items()]
        folder = (
            say("Your own skins are TOML files in {folder}", folder=skins_folder())
            if settings.writable
            else ""
        )
        entries: list[Entry] = [
            PickOne("skin", _("Skins"), options, self._name, partial(setattr, self, "_name"), help=folder),
            Choice("use", self._use, _("use"), key=CONFIRM, closes=True),
        ]
        if settings.writable and isinstance(shown, Skin):
            ask, copy = _("What is your town called?"), partial(self._copy, shown)
            entries.append(Choice(COPY, partial(Prompt, _(COPY.name), ask, copy, limit=TITLE_CELLS)))
        if settings.writable:
            entries.append(Choice(RELOAD, partial(self._read, self._name), brief=_("reload")))
        lines = [] if isinstance(shown, Skin) else _fault_lines(shown)
        return Question("skins", _("Property skin"), lines, entries, "use")

    def _use(self) -> None:
        if isinstance(self.shown, GameError):
            raise self.shown
        settings.change(skin=self._name)

    def _copy(self, source: Skin, title: str) -> Question:
        path = copy_skin(source, title)
        self._read(path.stem)
        how = _("Change this file in any editor, then reload here to see it.")
        return message(title, [how, styled(path, "info")])
