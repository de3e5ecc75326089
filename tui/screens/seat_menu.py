"""The dialog for one seat of a new game: who sits there, their name, their character and their token."""

from collections.abc import Sequence
from functools import partial

from tui.kit.dialogs import Menu
from tui.kit.text import NAME_CELLS, cut
from tui.play.inputs import PickOne
from tui.play.keys import CONFIRM
from tui.play.questions import Choice, Entry
from tui.play.setup.lineup import Lineup
from tui.play.setup.looks import looks_label
from tui.players import profiles
from tui.players.cast import Cast, level_name
from tui.screens.looks import LooksPicker
from tui.screens.profiles import name_prompt
from tui.words.i18n import _
from tui.words.line import Words
from tui.words.wording import say


def kind_options(levels: Sequence[str], level: str | None) -> list[tuple[str | None, Words]]:
    """A person, or a CPU of a level. The random bot is for tests, unless it is all that the game has."""
    offered = [each for each in levels if each != "random"] or list(levels)
    offered += [level] if level and level not in offered else []
    cpus = [(each, say("CPU {level}", level=cut(level_name(each), NAME_CELLS))) for each in offered]
    return [(None, _("person")), *cpus]


class SeatMenu(Menu):
    def __init__(self, lineup: Lineup, seat: int, levels: Sequence[str]) -> None:
        super().__init__(say("Seat {number}", number=seat + 1), self._rows, 54)
        self.lineup, self.seat, self.levels = lineup, seat, levels
        self._profiles = lineup.free_profiles(seat)

    def _rows(self) -> list[Entry]:
        lineup, seat = self.lineup, self.seat
        player, cast = lineup.players[seat], Cast(lineup.players)
        kinds = kind_options(self.levels, player.level)
        rows: list[Entry] = [
            PickOne("played-by", _("Played by"), kinds, player.level, partial(lineup.set_level, seat))
        ]
        known = {profile.id: profile for profile in self._profiles}
        own = player.profile if player.profile in known else None
        if player.level is None:
            names: list[tuple[str | None, Words]] = [(key, profile.name) for key, profile in known.items()]
            options = [*names, (None, _("a guest"))]
            rows.append(
                PickOne(
                    "profile",
                    _("Profile"),
                    options,
                    own,
                    lambda key: lineup.set_profile(seat, known.get(key)),
                )
            )
        title = _("Rename the profile") if own else _("Name")
        renaming = name_prompt(title, cast.name(seat), self._rename)
        picker = LooksPicker(player.character, player.token, partial(lineup.dress, seat))
        rows += [
            Choice("entry", partial(self.page.open_dialog, renaming), title, note=cast.name(seat)),
            Choice(
                "character-and-token",
                partial(self.page.open_dialog, picker),
                _("Character and token"),
                note=looks_label(picker.character, picker.token),
            ),
        ]
        if player.level is None:
            creating = name_prompt(_("New profile"), "", self._create)
            rows.append(Choice("new-profile", partial(self.page.open_dialog, creating), _("New profile")))
        return [*rows, Choice("done", self.close, _("Done"))]

    def _rename(self, name: str) -> None:
        self.lineup.rename(self.seat, name)
        self._profiles = self.lineup.free_profiles(self.seat)

    def _create(self, name: str) -> None:
        self.lineup.set_profile(self.seat, profiles.create(name))
        self._profiles = self.lineup.free_profiles(self.seat)

    def actions(self) -> list[Choice]:
        done = [Choice(CONFIRM, self.close, _("Done"))] if isinstance(self.form.current, PickOne) else []
        return [*done, *super().actions()]
