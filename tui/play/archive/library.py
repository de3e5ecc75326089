"""The user's own saved games, and whose each seat in them is."""

from engine.core.protocols import Seat
from engine.match import Match
from engine.stats.careers import Identify, League, RatingChange, Who, leagues, rating_changes
from engine.storage.game_index import GameIndex, counted
from engine.storage.games_folder import GamesFolder
from engine.storage.index_entry import Entry, SeatEntry
from tui.play.archive.old_online_seats import name_key, with_own_seats
from tui.players import profiles
from tui.players.cast import bot_name, level_name, local_name
from tui.players.seating import STRANGER, STRANGER_BOT
from tui.prefs.folders import data_folder, games_folder
from tui.words.line import Line
from tui.words.wording import say


def own_index() -> GameIndex:
    return GameIndex(GamesFolder(games_folder()), data_folder() / "index.sqlite3")


def own_leagues(game_index: GameIndex) -> dict[str, League]:
    return leagues(*_own_games(game_index))


def own_rating_changes(match: Match) -> dict[Seat, RatingChange]:
    """It brings the index up to date first, so call it in the background."""
    game_index = own_index()
    for _ in game_index.refresh():
        pass
    return rating_changes(match, *_own_games(game_index))


def _own_games(game_index: GameIndex) -> tuple[list[Entry], Identify]:
    """A seat counts for a profile only if that profile sat there. Any other counts under its name."""
    own, entries = profiles.load(), game_index.entries
    names = {profile.id: profile.name for profile in own}
    taken = {*map(name_key, names.values())}

    def identify(sitter: SeatEntry) -> Who:
        name = local_name(sitter.name)
        if sitter.profile and not sitter.profile.startswith(STRANGER):
            return Who(f"profile:{sitter.profile}", names.get(sitter.profile, name))
        if sitter.profile and sitter.profile.startswith(STRANGER_BOT):
            return Who(sitter.profile, bot_name(sitter.name))
        key = name_key(name)
        return Who(f"name:{key}", name, is_namesake=key in taken)

    return with_own_seats(counted(entries), entries, own), identify


def name_of(who: Who) -> Line:
    if who.is_cpu:
        return say("CPU {level}", level=level_name(who.name))
    return say("{name} (guest)", name=who.name) if who.is_namesake else Line(who.name)
