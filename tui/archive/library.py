"""The user's own saved games, and whose each seat in them is."""

import unicodedata

from engine.stats.careers import Identify, League, Who, leagues
from engine.storage.catalogue import Catalogue, counted
from engine.storage.games_folder import GamesFolder
from engine.storage.index_entry import SeatEntry
from tui.kit.text import Line
from tui.kit.wording import say
from tui.players import profiles
from tui.players.cast import level_name, local_name
from tui.prefs.folders import data_folder, games_folder


def own_catalogue() -> Catalogue:
    return Catalogue(GamesFolder(games_folder()), data_folder() / "index.sqlite3")


def own_leagues(catalogue: Catalogue) -> dict[str, League]:
    games = counted(catalogue.entries)
    seats = (sitter for entry in games for sitter in entry.details.seats)
    return leagues(games, _identifier({folded(seat.name): seat.profile for seat in seats if seat.profile}))


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _identifier(former_names: dict[str, str]) -> Identify:
    """A seat is its profile's. One with only a name is the profile's that has that name or once had it."""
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
