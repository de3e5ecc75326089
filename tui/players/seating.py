"""Makes a record's players: from profiles, from CPU levels, and from the seats named on the command line."""

from collections.abc import Sequence

from engine.core.errors import BadSetup
from engine.record import Player, names_user_bot, read_kind
from engine.validation import validated
from tui.players import profiles
from tui.players.cast import local_name, numbered_name
from tui.players.characters import CHARACTERS, TOKENS
from tui.players.profiles import Profile, same_name
from tui.words.i18n import N_, _

OWN_SEAT = "\0"
"""Stands for the current profile, whatever its name. No argument can hold this character."""
STRANGER = "online:"
"""Begins the `profile` of another person's seat in the saved copy of an online game."""
STRANGER_BOT = f"{STRANGER} bot:"
"""And that of a bot's. No person's name begins with a space."""


def default_seats(count: int) -> tuple[str, ...]:
    return (OWN_SEAT, *["cpu"] * (count - 1))


def free_looks(others: Sequence[Player]) -> tuple[str, str]:
    """A character and a token that none of the others has, if any is left."""

    def taken(character: str) -> bool:
        name = _(CHARACTERS[character].name)
        return any(other.character == character or same_name(other.name, name) for other in others)

    return min(CHARACTERS, key=taken), min(TOKENS, key=[other.token for other in others].count)


def cpu_as(level: str, character: str, token: str) -> Player:
    """A user's bot has a character's looks, but its own ways."""
    played = CHARACTERS[character]
    temperament = None if names_user_bot(level) else played.temperament
    looks = {"character": character, "token": token, "temperament": temperament}
    return validated(Player, {"name": _(played.name), "kind": f"cpu:{level}", **looks}, BadSetup)


def cpu_player(level: str, others: Sequence[Player]) -> Player:
    return cpu_as(level, *free_looks(others))


def profile_player(profile: Profile) -> Player:
    return Player(name=profile.name, profile=profile.id, character=profile.character, token=profile.token)


def guest_player(others: Sequence[Player], name: str | None = None) -> Player:
    """A person with no profile."""
    if name is None:
        names = (numbered_name(number) for number in range(1, len(others) + 2))
        name = next(name for name in names if not any(same_name(name, local_name(o.name)) for o in others))
    character, token = free_looks(others)
    return validated(Player, {"name": name, "character": character, "token": token}, BadSetup)


def seat_players(seats: Sequence[str]) -> list[Player]:
    """A name that a profile has is that profile. Profiles get their looks first, and CPUs last."""
    seated: dict[int, Player] = {}
    unseated = profiles.load()
    people = [index for index, seat in enumerate(seats) if seat.partition(":")[0].strip().lower() != "cpu"]
    for index in people:
        name = profiles.current().name if seats[index] == OWN_SEAT else local_name(seats[index].strip())
        if profile := next((profile for profile in unseated if same_name(profile.name, name)), None):
            unseated.remove(profile)
            seated[index] = profile_player(profile)
    for index in people:
        if index not in seated:
            seated[index] = guest_player([*seated.values()], seats[index].strip())
    for index, seat in enumerate(seats):
        if index not in seated:
            seated[index] = cpu_player(read_kind(seat).removeprefix("cpu:"), [*seated.values()])
    return check_distinct([seated[index] for index in range(len(seats))])


def check_distinct(players: list[Player]) -> list[Player]:
    """A seat with only a name counts under that name, so two of one name would be one person."""
    names = [local_name(player.name) for player in players if player.level is None]
    for index, name in enumerate(names):
        if any(same_name(name, other) for other in names[:index]):
            template = N_("{name:quoted} is seated twice. Results go by name, so give each person their own.")
            raise BadSetup(template, name=name)
    return players
