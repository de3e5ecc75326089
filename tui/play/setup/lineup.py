"""The seats of a game that is being set up."""

from collections.abc import Sequence

from engine.record import DEFAULT_LEVEL, Player
from tui.players import profiles
from tui.players.cast import player_name
from tui.players.characters import CHARACTERS
from tui.players.profiles import Profile
from tui.players.seating import check_distinct, cpu_as, cpu_player, free_looks, guest_player, profile_player
from tui.words.i18n import _


class Lineup:
    def __init__(self, players: Sequence[Player]) -> None:
        self.players = list(players)
        self._people: dict[int, Player] = {}
        """Who sat at each seat before a CPU did."""

    def others(self, seat: int) -> list[Player]:
        return self.players[:seat] + self.players[seat + 1 :]

    def resize(self, count: int) -> None:
        del self.players[count:]
        level = next((player.level for player in reversed(self.players) if player.level), DEFAULT_LEVEL)
        while len(self.players) < count:
            self.players.append(cpu_player(level, self.players))

    def free_profiles(self, seat: int) -> list[Profile]:
        taken = {player.profile for player in self.others(seat)}
        return [profile for profile in profiles.load() if profile.id not in taken]

    def set_level(self, seat: int, level: str | None) -> None:
        """None seats a person."""
        player = self.players[seat]
        if level and player.level:
            self.players[seat] = player.model_copy(update={"kind": f"cpu:{level}"})
        elif level:
            self._people[seat] = player
            self.players[seat] = cpu_player(level, [*self.others(seat), player])
        elif player.level:
            before, free = self._people.get(seat), self.free_profiles(seat)
            if before and before.profile is None:
                self._put(seat, before)
            else:
                again = [profile for profile in free if before and profile.id == before.profile]
                self.set_profile(seat, next(iter(again + free), None))

    def set_profile(self, seat: int, profile: Profile | None) -> None:
        """None seats a guest."""
        self._put(seat, profile_player(profile) if profile else guest_player(self.others(seat)))

    def rename(self, seat: int, name: str) -> None:
        player, name = self.players[seat], profiles.checked_name(name)
        renamed = player.model_copy(update={"name": name})
        check_distinct([*self.others(seat), renamed])
        if self._has_profile(seat) and player.profile:
            profiles.rename(player.profile, name)
        self.players[seat] = renamed

    def dress(self, seat: int, character: str, token: str) -> None:
        player = self.players[seat]
        self._put(seat, self._dressed(player, character, token))
        if self._has_profile(seat) and player.profile:
            profiles.dress(player.profile, character, token)

    def _has_profile(self, seat: int) -> bool:
        """A seat that comes from someone else's record may name a profile that is not on this machine."""
        return any(profile.id == self.players[seat].profile for profile in profiles.load())

    @staticmethod
    def _dressed(player: Player, character: str, token: str) -> Player:
        if player.level is None:
            return player.model_copy(update={"character": character, "token": token})
        dressed, old = cpu_as(player.level, character, token), CHARACTERS.get(player.character or "")
        renamed = old and player_name(player) != _(old.name)
        return dressed.model_copy(update={"name": player.name}) if renamed else dressed

    def _put(self, seat: int, player: Player) -> None:
        """CPUs give way to the newcomer's character and token."""
        self.players[seat] = player
        for index, other in enumerate(self.players):
            if index != seat and other.level and other.character in CHARACTERS and other.token:
                character, token = free_looks(self.players)
                self.players[index] = self._dressed(
                    other,
                    character if other.character == player.character else other.character,
                    token if other.token == player.token else other.token,
                )

    def refresh_profiles(self) -> None:
        """Take each person's name and looks from their profile as it is now."""
        known = {profile.id: profile for profile in profiles.load()}
        for seat, player in enumerate(self.players):
            if player.profile is not None:
                self.set_profile(seat, known.get(player.profile))
