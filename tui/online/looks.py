"""The name, character and token with which the user appears online. They are the current profile's."""

from collections.abc import Callable

from engine.online.wire.requests import Who
from tui.kit.dialogs import Menu, Prompt
from tui.kit.field import TextField
from tui.kit.page import Page
from tui.play.questions import Choice, Entry
from tui.play.setup.looks import looks_label
from tui.players import profiles
from tui.players.profiles import Profile
from tui.prefs.settings import settings
from tui.screens.looks import LooksPicker
from tui.words.i18n import _


def appearance(profile: Profile) -> Who:
    return Who(
        name=profile.name, character=profile.character, token=profile.token, cpu_offers=settings.cpu_offers
    )


def looks_row(page: Page, profile: Profile, changed: Callable[[Profile], object]) -> Entry:
    def dress(character: str, token: str) -> None:
        dressed = profiles.dress(profile.id, character, token)
        changed(Profile(dressed.id, profile.name, dressed.character, dressed.token))

    return Choice(
        "character",
        lambda: page.open_dialog(LooksPicker(profile.character, profile.token, dress)),
        _("Character"),
        note=looks_label(profile.character, profile.token),
        help=_("The character and the token that the others see."),
    )


def open_looks_menu(page: Page, current: Callable[[], Profile], changed: Callable[[Profile], object]) -> None:
    def rename(name: str) -> None:
        changed(profiles.rename(current().id, name))

    def ask_name() -> None:
        field = TextField(current().name, profiles.MAX_NAME)
        page.open_dialog(Prompt(_("Name"), _("What should the others call you?"), field, rename))

    def rows() -> list[Entry]:
        return [Choice("name", ask_name, _("Name"), note=current().name), looks_row(page, current(), changed)]

    page.open_dialog(Menu(_("Name and looks"), rows, 44))
