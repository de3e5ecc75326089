"""The pages that the title screen and a table lead to. Each is imported when chosen, for a quick start."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.core.errors import GameError
from tui.kit.page import App, Page
from tui.play.questions import Choice
from tui.words.i18n import N_, _

if TYPE_CHECKING:
    from engine.match import Match
    from engine.stats.careers import RatingChange
    from tui.online.continuing import GamesOverDays


class Route(NamedTuple):
    label: str
    help: str
    make: Callable[[], Page]

    def command(self, app: App) -> Choice:
        return Choice("entry", lambda: app.open_page(self.make()), _(self.label), help=_(self.help))


def route(label: str, help: str) -> Callable[[Callable[[], Page]], Route]:
    return lambda make: Route(label, help, make)


@route(N_("Settings"), N_("Language, theme, currency, property skin, table talk and keys."))
def settings() -> Page:
    from tui.screens.settings import SettingsPage

    return SettingsPage()


@route(N_("Effect options"), N_("Speeds, banners and reduced motion."))
def effects() -> Page:
    from tui.screens.settings import EffectsPage

    return EffectsPage()


@route(N_("Effects volume"), N_("Sound effects and the terminal bell."))
def sound() -> Page:
    from tui.screens.settings import SoundPage

    return SoundPage()


@route(N_("Ranking"), N_("Who is the strongest at each game?"))
def ranking() -> Page:
    from tui.archive.ranking import RankingPage

    return RankingPage()


@route(N_("Player statistics"), N_("Each player's wins, records and habits."))
def statistics() -> Page:
    from tui.archive.statistics import StatisticsPage

    return StatisticsPage()


@route(N_("Player settings"), N_("Your name, character and token, and profiles for everyone who plays here."))
def profiles() -> Page:
    from tui.screens.profiles import ProfilesPage

    return ProfilesPage()


@route(N_("Online play"), N_("Join friends on their server."))
def online() -> Page:
    from tui.online.connect import OnlinePage

    return OnlinePage()


@route(N_("Host a game"), N_("Start a server that friends can join."))
def host() -> Page:
    from tui.online.host_page import HostPage

    return HostPage()


@route(N_("Saved games"), N_("Go on with any unfinished game, or watch a replay."))
def saved() -> Page:
    from tui.archive.browser import SavedGamesPage

    return SavedGamesPage()


@route(N_("Puzzles"), N_("Find the best move, from easy to hard. Your own slips come back here too."))
def puzzles() -> Page:
    from tui.puzzles.page import PuzzlesPage

    return PuzzlesPage()


def menu_pages(app: App, uses_files: bool) -> list[Choice]:
    """A visitor in a browser is not led to the machine's files, and has no sound."""
    for_the_owner = (sound, ranking, statistics, profiles, online) if uses_files else ()
    return [page.command(app) for page in (settings, effects, *for_the_owner)]


def set_up(game: str) -> Page:
    from tui.screens.setup import SetupPage

    return SetupPage(game)


def guide(game: str) -> Page:
    from tui.play.guided import GuidedSession
    from tui.table.page import Table

    return Table(GuidedSession(game))


def rule_book(game: str) -> Page:
    from tui.table.rule_book import RuleBookPage

    return RuleBookPage(game)


def resume(path: Path) -> Page:
    from tui.play.local import LocalSession
    from tui.table.home import HomeTable

    return HomeTable(LocalSession.resume(path))


def damage_to_seats() -> GameError | None:
    from tui.play.online.seat_secrets import take_damage

    return take_damage()


def games_over_days(page: Page) -> "GamesOverDays | None":
    from tui.play.online.turns import own_secrets

    if secrets := [held for held in own_secrets() if held.games_over_days]:
        from tui.online.continuing import GamesOverDays

        return GamesOverDays(page, secrets)
    return None


def replay(match: "Match", review: bool, uses_files: bool) -> Page:
    from tui.replay import replay_table

    return replay_table(match, review=review, uses_files=uses_files)


def rating_changes(match: "Match") -> "dict[int, RatingChange]":
    from tui.play.archive.library import own_rating_changes

    return own_rating_changes(match)
