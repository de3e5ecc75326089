"""One seat of a new game: who sits there, their name, their character and their token."""

from collections.abc import Sequence
from functools import partial

from tui.play.inputs import PickOne
from tui.play.questions import Choice, Draft, Entry, Question, nothing
from tui.play.setup.lineup import Lineup
from tui.play.setup.looks import Looks, looks_label, name_prompt
from tui.players import profiles
from tui.players.cast import Cast, level_name
from tui.words.i18n import _
from tui.words.line import Words
from tui.words.wording import say


def kind_options(levels: Sequence[str], level: str | None) -> list[tuple[str | None, Words]]:
    """A person, or a CPU of a level. The random bot is for tests, unless it is all that the game has."""
    offered = [each for each in levels if each != "random"] or list(levels)
    offered += [level] if level and level not in offered else []
    cpus = [(each, say("CPU {level}", level=level_name(each))) for each in offered]
    return [(None, _("person")), *cpus]


class SeatMenu(Draft):
    def __init__(self, lineup: Lineup, seat: int, levels: Sequence[str]) -> None:
        self.lineup, self.seat, self.levels = lineup, seat, levels
        self._profiles = lineup.free_profiles(seat)

    def question(self) -> Question:
        lineup, seat = self.lineup, self.seat
        player, name = lineup.players[seat], Cast(lineup.players).name(seat)
        known = {profile.id: profile for profile in self._profiles}
        own = player.profile if player.profile in known else None
        kinds = kind_options(self.levels, player.level)
        title = _("Rename the profile") if own else _("Name")
        looks = Looks(player.character, player.token, partial(lineup.dress, seat))
        rows: list[Entry] = [
            PickOne("played-by", _("Played by"), kinds, player.level, partial(lineup.set_level, seat)),
            Choice("name", partial(name_prompt, title, name, self._rename), title, note=name),
            Choice(
                "looks",
                lambda: looks,
                _("Character and token"),
                note=looks_label(looks.character, looks.token),
            ),
        ]
        if player.level is None:
            names = [*((key, profile.name) for key, profile in known.items()), (None, _("a guest"))]
            who = PickOne(
                "profile", _("Profile"), names, own, lambda key: lineup.set_profile(seat, known.get(key))
            )
            rows.insert(1, who)
            rows.append(
                Choice("new", partial(name_prompt, _("New profile"), "", self._create), _("New profile"))
            )
        rows.append(Choice("done", nothing, _("Done"), closes=True))
        return Question("seat", say("Seat {number}", number=seat + 1), (), rows, "done")

    def _rename(self, name: str) -> None:
        self.lineup.rename(self.seat, name)
        self._profiles = self.lineup.free_profiles(self.seat)

    def _create(self, name: str) -> None:
        self.lineup.set_profile(self.seat, profiles.create(name))
        self._profiles = self.lineup.free_profiles(self.seat)
