"""The pages that the title screen and the game menu lead to. Each is imported when it is chosen."""

from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from tui.kit.form import Command
from tui.prefs.i18n import N_, _

if TYPE_CHECKING:
    from tui.app.app import MeepleApp

PAGES = {
    "settings": (
        N_("Settings"),
        "tui.screens.settings:SettingsPage",
        N_("Language, theme, currency, property skin, table talk and keys."),
    ),
    "effects": (
        N_("Effect options"),
        "tui.screens.settings:EffectsPage",
        N_("Speeds, banners and reduced motion."),
    ),
    "sound": (
        N_("Effects volume"),
        "tui.screens.settings:SoundPage",
        N_("Sound effects and the terminal bell."),
    ),
    "ranking": (N_("Ranking"), "tui.archive.ranking:RankingPage", N_("Who is the strongest at each game?")),
    "statistics": (
        N_("Player statistics"),
        "tui.archive.statistics:StatisticsPage",
        N_("Each player's wins, records and habits."),
    ),
    "profiles": (
        N_("Player settings"),
        "tui.screens.profiles:ProfilesPage",
        N_("Your name, character and token, and profiles for everyone who plays here."),
    ),
    "online": (N_("Online play"), "tui.online.connect:OnlinePage", N_("Join friends on their server.")),
    "host": (N_("Host a game"), "tui.online.connect:HostPage", N_("Start a server that friends can join.")),
    "saved": (
        N_("Saved games"),
        "tui.archive.browser:SavedGamesPage",
        N_("Go on with any unfinished game, or watch a replay."),
    ),
}
_FOR_ANYONE = ("settings", "effects", "sound")
_FOR_THE_OWNER = ("ranking", "statistics", "profiles", "online")


def open_named(app: "MeepleApp", page: str, *arguments: object) -> None:
    app.open_page(resolve_name(page)(*arguments))


def destination(app: "MeepleApp", name: str) -> Command:
    label, page, help = PAGES[name]
    return Command(_(label), partial(open_named, app, page), help=_(help))


def destinations(app: "MeepleApp", owner: bool = True) -> list[Command]:
    """For the game menu. Only the machine's `owner` is led to its files, and not a visitor in a browser."""
    return [destination(app, name) for name in (_FOR_ANYONE + _FOR_THE_OWNER if owner else _FOR_ANYONE)]
