"""The dialog in which a player chooses a character and a token."""

from collections.abc import Callable
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.keys import DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP
from tui.kit.panel import Panel
from tui.kit.text import cut, wrap
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice
from tui.players.characters import CHARACTERS, TEMPERAMENTS, TOKENS
from tui.words.i18n import _
from tui.words.line import Line, Words, styled

_COLUMNS = 4
_CARD = (16, 6)


def looks_label(character: str, token: str) -> Line:
    """Such as "● Bolt", in the character's colour."""
    chosen = CHARACTERS[character]
    return Line(TOKENS[token].shape, " ", _(chosen.name), style=chosen.colour)


class LooksPicker(Panel):
    """`done` gets the ids of the character and the token."""

    def __init__(self, character: str | None, token: str | None, done: Callable[[str, str], object]) -> None:
        self.character = character if character in CHARACTERS else next(iter(CHARACTERS))
        self.token = token if token in TOKENS else next(iter(TOKENS))
        self.done = done
        self.on_tokens = False

    def title(self) -> Words:
        return _("Choose a character and a token")

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 68), min(height, 23 if self.page.upright else 20)

    def draw(self, canvas: Canvas) -> None:
        width, height = min(_CARD[0], canvas.width // _COLUMNS), _CARD[1]
        grid = canvas.sub((canvas.width - _COLUMNS * width) // 2)
        for index, character in enumerate(CHARACTERS.values()):
            card = grid.sub(index % _COLUMNS * width, index // _COLUMNS * (height + 1), width, height)
            card.on_click(partial(self._pick_character, character.id))
            card.sub(height=height - 1).picture(character.portrait)
            name = styled(_(character.name), f"bold {character.colour}")
            if character.id == self.character:
                name = self._marked(cut(_(character.name), width - 4), not self.on_tokens)
            card.centre(height - 1, cut(name, width))
        chosen = CHARACTERS[self.character]
        about = [*wrap(_(chosen.about), canvas.width)]
        about += wrap(styled(_(TEMPERAMENTS[chosen.temperament].about), "dim"), canvas.width)
        row = 19 if canvas.upright else 17
        for y, line in enumerate(about, 14):
            canvas.centre(y, line)
        x = 0 if canvas.upright else grid.put(0, row, _("Token"), "bold" if self.on_tokens else "dim") + 1
        for token in TOKENS.values():
            shape = styled(f"  {token.shape}  ", chosen.colour)
            if token.id == self.token:
                shape = self._marked(token.shape, self.on_tokens)
            x = grid.put(x, row, shape, click=partial(self._pick_token, token.id))
        if not canvas.upright:
            grid.put(x + 1, row, _(TOKENS[self.token].name), "dim")
        self.draw_buttons(canvas, [self.actions()[0], self.actions()[-1]])

    @staticmethod
    def _marked(words: Words, focused: bool) -> Line:
        return styled(f"◂ {words} ▸", "bold ink on gold") if focused else styled(f"[ {words} ]", "bold gold")

    def _pick_character(self, character: str) -> None:
        self.character, self.on_tokens = character, False

    def _pick_token(self, token: str) -> None:
        self.token, self.on_tokens = token, True

    def _step(self, step: int) -> None:
        ids, now = (list(TOKENS), self.token) if self.on_tokens else (list(CHARACTERS), self.character)
        pick = self._pick_token if self.on_tokens else self._pick_character
        pick(ids[(ids.index(now) + step) % len(ids)])

    def _switch(self) -> None:
        self.on_tokens = not self.on_tokens

    def _finish(self) -> None:
        self.close()
        self.done(self.character, self.token)

    def actions(self) -> list[Choice]:
        # Up and down only switch, so that going to the tokens never changes the character.
        other = _("characters") if self.on_tokens else _("tokens")
        return [
            Choice(CONFIRM, self._finish, _("OK")),
            Choice(LEFT, partial(self._step, -1), brief=_("change")),
            Choice(RIGHT, partial(self._step, 1), brief=_("change")),
            *(Choice(key, self._switch, brief=other) for key in (UP, DOWN)),
            *(Choice(key, self._switch, listed=False) for key in (NEXT, PREVIOUS)),
            Choice(BACK, self.close, _("Cancel")),
        ]
