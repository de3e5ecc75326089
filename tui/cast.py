"""How the players of one game look: a name, a colour and a shape each, the same everywhere."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.protocols import Seat
from tui.i18n import N_, _
from tui.kit.text import Line, cut, styled
from tui.kit.wording import say

if TYPE_CHECKING:
    from engine.record import Player

NAME_CELLS = 12
LEVEL_NAMES = {
    "random": N_("random"),
    "easy": N_("easy"),
    "normal": N_("normal"),
    "hard": N_("hard"),
    "expert": N_("expert"),
}
_SHAPES = "●▲■◆★▼"
_COLOURS = ("#5ce1e6", "#d9a0ff", "#c3f06b", "#ffab91", "#f5f5f5", "#ff8fc7")


def level_name(level: str) -> str:
    return _(LEVEL_NAMES[level]) if level in LEVEL_NAMES else level


class Cast:
    def __init__(self, players: Sequence["Player"]) -> None:
        self.players = players

    def name(self, seat: Seat) -> str:
        return self.players[seat].name

    def colour(self, seat: Seat) -> str:
        return _COLOURS[seat % len(_COLOURS)]

    def shape(self, seat: Seat) -> Line:
        """The plain shape, which marks what they own."""
        return styled(_SHAPES[seat % len(_SHAPES)], self.colour(seat))

    def token(self, seat: Seat) -> Line:
        """The filled chip, which is where they stand."""
        return styled(str(self.shape(seat)), f"reverse {self.colour(seat)} on ink")

    def label(self, seat: Seat, cells: int = NAME_CELLS) -> Line:
        """Shape and name, the name cut to `cells`."""
        return Line(self.shape(seat), " ", styled(cut(self.name(seat), cells), f"bold {self.colour(seat)}"))

    def kind(self, seat: Seat) -> Line:
        """Such as "CPU hard". Empty for a person."""
        level = self.players[seat].level
        return Line() if level is None else say("CPU {level}", level=cut(level_name(level), NAME_CELLS))
