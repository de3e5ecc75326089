"""Asks for a player's name, and for their character and token."""

from collections.abc import Callable

from tui.play.inputs import Option, PickOne
from tui.play.keys import BACK
from tui.play.questions import Choice, Draft, Entry, Prompt, Question, nothing
from tui.players.characters import CHARACTERS, TEMPERAMENTS, TOKENS
from tui.players.profiles import MAX_NAME
from tui.words.i18n import _
from tui.words.line import Line, Words, styled


def name_prompt(title: Words, name: str, submit: Callable[[str], object]) -> Prompt:
    return Prompt(title, _("Name"), submit, name, MAX_NAME)


def looks_label(character: str, token: str) -> Line:
    """Such as "● Bolt", in the character's colour."""
    chosen = CHARACTERS[character]
    return Line(TOKENS[token].shape, " ", _(chosen.name), style=chosen.colour)


class Looks(Draft):
    """`done` gets the ids of the character and the token."""

    def __init__(self, character: str | None, token: str | None, done: Callable[[str, str], object]) -> None:
        self.character = character if character in CHARACTERS else next(iter(CHARACTERS))
        self.token = token if token in TOKENS else next(iter(TOKENS))
        self.done = done

    def question(self) -> Question:
        chosen = CHARACTERS[self.character]
        faces = [(it.id, _(it.name)) for it in CHARACTERS.values()]
        tokens = [Option(it.id, _(it.name), it.shape) for it in TOKENS.values()]
        entries: list[Entry] = [
            PickOne("character", _("Character"), faces, self.character, self.setter("character")),
            PickOne("token", _("Token"), tokens, self.token, self.setter("token")),
            Choice("ok", lambda: self.done(self.character, self.token), _("OK"), closes=True),
            Choice(BACK, nothing, _("Cancel"), closes=True),
        ]
        about: list[Words] = [_(chosen.about), styled(_(TEMPERAMENTS[chosen.temperament].about), "dim")]
        return Question("looks", _("Choose a character and a token"), about, entries, "ok")
