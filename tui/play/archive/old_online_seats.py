"""Finds the user's seat in the online games that were saved without saying which it was.

Such a copy named no profile for the user's seat if the seat bore the profile's name at the time, and
marked a stranger only if they bore that name.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from engine.record import HUMAN
from engine.storage.index_entry import Entry, SeatEntry
from tui.players.cast import local_name, numbered_name
from tui.players.profiles import Profile
from tui.players.seating import STRANGER
from tui.words.line import folded

_ONLINE_FILE = re.compile(r"-online-[0-9a-f]{12}[^/\\]*$")
_NOW = "9999"

Names = Mapping[str, list[tuple[str, str]]]
"""By profile, the dates on which its name is known, and that name."""


def with_own_seats(games: Sequence[Entry], copies: Sequence[Entry], own: Sequence[Profile]) -> list[Entry]:
    """`games` are oldest first. Any of a game's `copies` may be the one named as an online game."""
    online = {entry.identity for entry in copies if _ONLINE_FILE.search(entry.path)}
    if not online:
        return [*games]
    names = _known_names(games, online, own)
    return [_claimed(entry, names, own) if entry.identity in online else entry for entry in games]


def name_key(name: str) -> str:
    return folded(local_name(name))


def _stem(name: str) -> str:
    return name_key(name).rstrip("0123456789 ")


def _profiles(seats: Sequence[SeatEntry]) -> list[str]:
    return [seat.profile for seat in seats if seat.profile and not seat.profile.startswith(STRANGER)]


def _known_names(games: Sequence[Entry], online: set[str], own: Sequence[Profile]) -> Names:
    names = defaultdict(list)
    for entry in games:
        seats = entry.details.seats
        strangers = [seat for seat in seats if seat.profile and seat.profile.startswith(STRANGER)]
        if entry.identity in online and not strangers:
            continue  # The seat may have had a name for this game only.
        for seat in seats:
            if seat.profile in _profiles(seats):
                # A server numbers the later of two namesakes, so the lowest is the true name.
                alike = (name_key(it.name) for it in (seat, *strangers) if _stem(it.name) == _stem(seat.name))
                names[str(seat.profile)].append((entry.date, min(alike)))
    for profile in own:
        names[profile.id].append((_NOW, name_key(profile.name)))
    return names


def _claimed(entry: Entry, names: Names, own: Sequence[Profile]) -> Entry:
    details = entry.details
    seats = details.seats
    if _profiles(seats) or not (found := min(_candidates(entry.date, seats, names, own), default=None)):
        return entry
    _doubts, seat, profile = found
    seats[seat] = seats[seat]._replace(profile=profile)
    return entry.with_details(details)


def _candidates(
    date: str, seats: Sequence[SeatEntry], names: Names, own: Sequence[Profile]
) -> Iterator[tuple[tuple[bool, ...], int, str]]:
    """Seats that bear a profile's name from just before or after the date, with what speaks against each."""
    looks = {profile.id: f"{profile.character} {profile.token}" for profile in own}
    namesakes = {name_key(seat.name) for seat in seats if seat.profile}
    unchosen = {name_key(numbered_name(number)) for number in range(1, 10)}
    for index, seat in enumerate(seats):
        name = name_key(seat.name)
        if seat.kind != HUMAN or seat.profile or namesakes - {name}:
            continue
        for profile, known in names.items():
            after = bisect(known, date, key=lambda sighting: sighting[0])
            near = [then for _date, then in known[max(after - 1, 0) : after + 1]]
            if name in near:
                yield (seat.looks != looks.get(profile), name in unchosen, name != near[0]), index, profile
