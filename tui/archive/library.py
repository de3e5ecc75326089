"""The user's own saved games, and whose each seat in them is."""

from collections.abc import Sequence

from engine.core.protocols import Seat
from engine.match import Match
from engine.stats.careers import Identify, League, RatingChange, Who, leagues, rating_changes
from engine.storage.game_index import GameIndex, counted
from engine.storage.games_folder import GamesFolder
from engine.storage.index_entry import Entry, SeatEntry
from tui.kit.text import Line, folded
from tui.kit.wording import say
from tui.players import profiles
from tui.players.cast import level_name, local_name
from tui.prefs.folders import data_folder, games_folder


def own_index() -> GameIndex:
    return GameIndex(GamesFolder(games_folder()), data_folder() / "index.sqlite3")


def own_leagues(game_index: GameIndex) -> dict[str, League]:
    games = counted(game_index.entries)
    return leagues(games, _identifier(games))


def own_rating_changes(match: Match) -> dict[Seat, RatingChange]:
    """It brings the index up to date first, so call it in the background."""
    game_index = own_index()
    for _ in game_index.refresh():
        pass
    games = counted(game_index.entries)
    return rating_changes(match, games, _identifier(games))


def _identifier(games: Sequence[Entry]) -> Identify:
    """A seat is its profile's. One with only a name is the profile's that has that name or once had it."""
    seats = (sitter for entry in games for sitter in entry.details.seats)
    former_names = {folded(seat.name): seat.profile for seat in seats if seat.profile}
    names = {profile.id: profile.name for profile in profiles.load()}
    owners = former_names | {folded(name): profile for profile, name in names.items()}

    def identify(sitter: SeatEntry) -> Who:
        name = local_name(sitter.name)
        profile = sitter.profile or owners.get(folded(name)) or owners.get(folded(sitter.name))
        if profile:
            return Who(f"profile:{profile}", names.get(profile, name))
        return Who(f"name:{folded(name)}", name)

    return identify


def name_of(who: Who) -> Line:
    return say("CPU {level}", level=level_name(who.name)) if who.is_cpu else Line(who.name)
