"""The dialog in which a player chooses a character and a token."""

from functools import partial

from tui.kit.buttons import keyed, sideways
from tui.kit.canvas import Canvas
from tui.kit.keys import DOWN, NEXT, PREVIOUS, UP
from tui.kit.panel import Panel
from tui.kit.stack import Stack
from tui.kit.text import cut, wrap_all
from tui.play.questions import Choice
from tui.play.setup.looks import Looks
from tui.players.characters import CHARACTERS, TOKENS
from tui.words.i18n import _
from tui.words.line import Line, Words, styled

_COLUMNS = 4
_CARD = (16, 6)


def _marked(words: Words, focused: bool) -> Line:
    return styled(f"◂ {words} ▸", "bold ink on gold") if focused else styled(f"[ {words} ]", "bold gold")


class LooksPicker(Panel):
    widest = 68

    def __init__(self, draft: Looks) -> None:
        self.draft, self.on_tokens = draft, False

    def parts(self, stack: Stack) -> None:
        stack.block(self._draw_characters, 14, 13)
        stack.block(self._draw_about, 3 if stack.width > 60 else 5, 2)
        stack.targets(self._draw_tokens)
        stack.gap()
        stack.buttons(keyed(self.question))

    def _draw_characters(self, canvas: Canvas) -> None:
        width, height = min(_CARD[0], canvas.width // _COLUMNS), _CARD[1]
        grid = canvas.sub((canvas.width - _COLUMNS * width) // 2)
        for index, character in enumerate(CHARACTERS.values()):
            card = grid.sub(index % _COLUMNS * width, index // _COLUMNS * (height + 1), width, height)
            card.on_click(partial(self._pick, "character", character.id))
            card.sub(height=height - 1).picture(character.portrait)
            name = styled(_(character.name), f"bold {character.colour}")
            if character.id == self.draft.character:
                name = _marked(cut(_(character.name), width - 4), not self.on_tokens)
            card.centre(height - 1, cut(name, width))

    def _draw_about(self, canvas: Canvas) -> None:
        canvas.centred(0, *wrap_all(self.question.lines, canvas.width)[: canvas.height])

    def _draw_tokens(self, canvas: Canvas) -> None:
        tokens, roomy = self.question["token"], canvas.width > 60
        x = canvas.put(2, 0, tokens.label, "bold" if self.on_tokens else "dim") + 1 if roomy else 0
        for token in TOKENS.values():
            shape = styled(f"  {token.shape}  ", CHARACTERS[self.draft.character].colour)
            if token.id == tokens.value:
                shape = _marked(token.shape, self.on_tokens)
            x = canvas.put(x, 0, shape, click=partial(self._pick, "token", token.id))
        if roomy:
            canvas.put(x + 1, 0, tokens.words, "dim")

    def _pick(self, id: str, value: str) -> None:
        self.on_tokens = id == "token"
        self.question[id].change(value)

    def actions(self) -> list[Choice]:
        # Up and down only switch, so that going to the tokens never changes the character.
        row, other = ("token", _("characters")) if self.on_tokens else ("character", _("tokens"))
        switch = partial(setattr, self, "on_tokens", not self.on_tokens)
        done, cancel = keyed(self.question)
        return [
            done,
            *sideways(self.question[row].turn, _("change")),
            *(Choice(key, switch, brief=other) for key in (UP, DOWN)),
            *(Choice(key, switch, listed=False) for key in (NEXT, PREVIOUS)),
            cancel,
        ]
