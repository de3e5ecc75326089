"""The pages that both the title screen and the game menu lead to. Each is imported when it is chosen."""

from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from tui.i18n import N_, _
from tui.kit.form import Command

if TYPE_CHECKING:
    from tui.app import MeepleApp

_FOR_ANYONE = (
    (N_("Settings"), "tui.screens.settings:SettingsPage"),
    (N_("Effect options"), "tui.screens.settings:EffectsPage"),
    (N_("Effects volume"), "tui.screens.settings:SoundPage"),
)
_FOR_THE_OWNER = (
    (N_("Ranking"), "tui.screens.ranking:RankingPage"),
    (N_("Player statistics"), "tui.screens.statistics:StatisticsPage"),
    (N_("Player settings"), "tui.screens.profiles:ProfilesPage"),
    (N_("Online play"), "tui.online.connect:OnlinePage"),
)


def _open(app: "MeepleApp", page: str) -> None:
    app.open_page(resolve_name(page)())


def destinations(app: "MeepleApp", owner: bool = True) -> list[Command]:
    """Only the machine's `owner` is led to its files, and not a visitor in a browser."""
    pages = _FOR_ANYONE + _FOR_THE_OWNER if owner else _FOR_ANYONE
    return [Command(_(label), partial(_open, app, page)) for label, page in pages]
