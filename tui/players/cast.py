"""How the players of one game look: a name, a colour and a shape each, the same everywhere."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.art.picture import Picture
from tui.players.characters import CHARACTERS, TOKENS, Character
from tui.words.i18n import LANGUAGES, N_, _, catalogue
from tui.words.line import NAME, Line, styled
from tui.words.wording import say

if TYPE_CHECKING:
    from engine.record import Player

LEVEL_NAMES = {
    "random": N_("random"),
    "easy": N_("easy"),
    "normal": N_("normal"),
    "hard": N_("hard"),
    "expert": N_("expert"),
}
_NUMBERED = N_("Player {number}")


def level_name(level: str) -> str:
    if (number := level.removeprefix("rung")) != level and number.isdecimal():
        return _("rung {number}").format(number=number)
    return _(LEVEL_NAMES[level]) if level in LEVEL_NAMES else level


def numbered_name(number: int) -> str:
    return _(_NUMBERED).format(number=number)


def local_name(name: str, character: str | None = None) -> str:
    """A name that the program gave, in the current language. Any other name is left as it is."""
    stock = CHARACTERS[character].name if character in CHARACTERS else _NUMBERED
    for code in ("en",) if name.isascii() else LANGUAGES:
        for template in (stock, _NUMBERED):
            if name == catalogue(code).gettext(template).format(number=name[-1:]) and (
                template != _NUMBERED or name[-1].isdigit()
            ):
                return _(template).format(number=name[-1])
    return name


def bot_name(name: str) -> str:
    return _("{name} (bot)").format(name=name)


def player_name(player: "Player") -> str:
    if player.bot:
        return bot_name(player.name)
    return local_name(player.name, player.character if player.level else None)


def share_out(wishes: Sequence[str | None], stock: Iterable[str]) -> list[str]:
    """One of the stock for each wish: what it names if no earlier one does, or else the first left over."""
    stock = list(stock)
    spare = [item for item in stock if item not in wishes] + stock * len(wishes)
    given: list[str] = []
    for wish in wishes:
        given.append(wish if wish in stock and wish is not None and wish not in given else spare.pop(0))
    return given


class Cast:
    """Players who chose the same character or token, or none, still get a colour and shape of their own."""

    def __init__(self, players: Sequence["Player"], in_words: bool = False) -> None:
        self.players = players
        self.in_words = in_words
        """Whether a label is just the whole name, as in a file or for a screen reader."""
        self._looks = share_out([player.character for player in players], CHARACTERS)
        self._tokens = share_out([player.token for player in players], TOKENS)

    def name(self, seat: Seat) -> str:
        return player_name(self.players[seat])

    def character(self, seat: Seat) -> Character | None:
        return CHARACTERS.get(self.players[seat].character or "")

    def portrait(self, seat: Seat) -> Picture | None:
        """10 cells by 5, in the seat's colour. None for a player with no character."""
        if (character := self.character(seat)) is None:
            return None
        return Picture(character.portrait.rows, {**character.portrait.colours, "c": self.colour(seat)})

    def colour(self, seat: Seat) -> str:
        return CHARACTERS[self._looks[seat]].colour

    def shape(self, seat: Seat) -> Line:
        """The plain shape, which marks what they own."""
        return styled(TOKENS[self._tokens[seat]].shape, self.colour(seat))

    def token(self, seat: Seat) -> Line:
        """The filled chip, which is where they stand."""
        return styled(str(self.shape(seat)), f"reverse {self.colour(seat)} on ink")

    def label(self, seat: Seat) -> Line:
        """Shape and name."""
        if self.in_words:
            return Line(self.name(seat))
        return Line(self.shape(seat), " ", styled(self.name(seat), f"bold {self.colour(seat)} {NAME}"))

    def kind(self, seat: Seat) -> Line:
        """Such as "CPU hard". Empty for a person."""
        level = self.players[seat].level
        return Line() if level is None else say("CPU {level}", level=styled(level_name(level), NAME))
