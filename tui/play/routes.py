"""Where the title screen and the game menu lead. Each is imported when chosen, for a quick start."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Words

_ROUTES = {
    "settings": (
        "preferences:Preferences",
        N_("Settings"),
        N_("Language, theme, currency, property skin, table talk and keys."),
    ),
    "effects": ("preferences:Effects", N_("Effect options"), N_("Speeds, banners and reduced motion.")),
    "sound": ("preferences:Sound", N_("Effects volume"), N_("Sound effects and the terminal bell.")),
    "ranking": ("archive.standings:Ranking", N_("Ranking"), N_("Who is the strongest at each game?")),
    "statistics": (
        "archive.standings:Statistics",
        N_("Player statistics"),
        N_("Each player's wins, records and habits."),
    ),
    "profiles": (
        "setup.profiles:Profiles",
        N_("Player settings"),
        N_("Your name, character and token, and profiles for everyone who plays here."),
    ),
    "online": ("online.joining:JoinForm", N_("Online play"), N_("Join friends on their server.")),
    "host": ("online.host_form:HostForm", N_("Host a game"), N_("Start a server that friends can join.")),
    "saved": (
        "archive.saved:SavedGames",
        N_("Saved games"),
        N_("Go on with any unfinished game, or watch a replay."),
    ),
    "challenges": (
        "challenges.kinds:choose",
        N_("Daily game, ladder"),
        N_("Today's game, the same for everyone, and a ladder of ever stronger rivals."),
    ),
    "puzzles": (
        "replay.puzzles:Puzzles",
        N_("Puzzles"),
        N_("Find the best move, from easy to hard. Your own slips come back here too."),
    ),
}


def lazily(name: str) -> Callable[..., Any]:
    """A function or class of `tui.play` that is imported when it is called."""
    return lambda *arguments, **named: resolve_name(f"tui.play.{name}")(*arguments, **named)


def route(id: str, note: Words = "", help: Words = "") -> Choice:
    draft, label, about = _ROUTES[id]
    return Choice(id, lazily(draft), _(label), note=note, help=help or _(about))


def menu_choices(uses_files: bool) -> list[Choice]:
    """A visitor in a browser is not led to the machine's files or its speaker."""
    for_the_owner = ("sound", "ranking", "statistics", "profiles", "online") if uses_files else ()
    return [*map(route, ("settings", "effects", *for_the_owner))]
