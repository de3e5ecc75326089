"""The dialog for one seat of a new game: who sits there, their name, their character and their token."""

from collections.abc import Sequence
from functools import partial

from tui.kit.dialogs import Menu
from tui.kit.form import Choice, Command, Row
from tui.kit.keys import CONFIRM, Action
from tui.kit.text import Words, cut
from tui.kit.wording import say
from tui.players import profiles
from tui.players.cast import NAME_CELLS, Cast, level_name
from tui.prefs.i18n import _
from tui.screens.lineup import Lineup
from tui.screens.looks import LooksPicker, looks_label
from tui.screens.profiles import name_prompt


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

    def _rows(self) -> list[Row]:
        lineup, seat = self.lineup, self.seat
        player, cast = lineup.players[seat], Cast(lineup.players)
        kinds = kind_options(self.levels, player.level)
        rows: list[Row] = [Choice(_("Played by"), kinds, player.level, partial(lineup.set_level, seat))]
        known = {profile.id: profile for profile in self._profiles}
        own = player.profile if player.profile in known else None
        if player.level is None:
            names: list[tuple[str | None, Words]] = [(key, profile.name) for key, profile in known.items()]
            options = [*names, (None, _("a guest"))]
            rows.append(
                Choice(_("Profile"), options, own, lambda key: lineup.set_profile(seat, known.get(key)))
            )
        title = _("Rename the profile") if own else _("Name")
        renaming = name_prompt(title, cast.name(seat), self._rename)
        picker = LooksPicker(player.character, player.token, partial(lineup.dress, seat))
        rows += [
            Command(title, partial(self.page.open_dialog, renaming), cast.name(seat)),
            Command(
                _("Character and token"),
                partial(self.page.open_dialog, picker),
                looks_label(picker.character, picker.token),
            ),
        ]
        if player.level is None:
            creating = name_prompt(_("New profile"), "", self._create)
            rows.append(Command(_("New profile"), partial(self.page.open_dialog, creating)))
        return [*rows, Command(_("Done"), self.close)]

    def _rename(self, name: str) -> None:
        self.lineup.rename(self.seat, name)
        self._profiles = self.lineup.free_profiles(self.seat)

    def _create(self, name: str) -> None:
        self.lineup.set_profile(self.seat, profiles.create(name))
        self._profiles = self.lineup.free_profiles(self.seat)

    def actions(self) -> list[Action]:
        done = [Action(CONFIRM, self.close, _("Done"))] if isinstance(self.form.current, Choice) else []
        return [*done, *super().actions()]
