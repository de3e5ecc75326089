"""The name, character and token with which the user appears online. They are the current profile's."""

from collections.abc import Callable

from engine.online.wire.requests import Who
from tui.kit.dialogs import Menu, Prompt
from tui.kit.field import TextField
from tui.kit.form import Command, Row
from tui.kit.page import Page
from tui.players import profiles
from tui.players.profiles import Profile
from tui.prefs.i18n import _
from tui.prefs.settings import settings
from tui.screens.looks import LooksPicker, looks_label


def appearance(profile: Profile) -> Who:
    return Who(
        name=profile.name, character=profile.character, token=profile.token, cpu_offers=settings.cpu_offers
    )


def looks_row(page: Page, profile: Profile, changed: Callable[[Profile], object]) -> Row:
    def dress(character: str, token: str) -> None:
        dressed = profiles.dress(profile.id, character, token)
        changed(Profile(dressed.id, profile.name, dressed.character, dressed.token))

    return Command(
        _("Character"),
        lambda: page.open_dialog(LooksPicker(profile.character, profile.token, dress)),
        looks_label(profile.character, profile.token),
        help=_("The character and the token that the others see."),
    )


def open_looks_menu(page: Page, current: Callable[[], Profile], changed: Callable[[Profile], object]) -> None:
    def rename(name: str) -> None:
        changed(profiles.rename(current().id, name))

    def ask_name() -> None:
        field = TextField(current().name, profiles.MAX_NAME)
        page.open_dialog(Prompt(_("Name"), _("What should the others call you?"), field, rename))

    def rows() -> list[Row]:
        return [Command(_("Name"), ask_name, current().name), looks_row(page, current(), changed)]

    page.open_dialog(Menu(_("Name and looks"), rows, 44))
