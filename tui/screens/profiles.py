"""The page of the profiles: their list, and the portrait of the one at the cursor."""

from dataclasses import replace
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.form import OptionListing
from tui.kit.page import Page
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice
from tui.play.setup.profiles import DRESS, Profiles
from tui.players.characters import CHARACTERS, TOKENS
from tui.words.i18n import _
from tui.words.line import Line, styled


class ProfilesPage(Page):
    draft: Profiles

    def __init__(self, draft: Profiles) -> None:
        super().__init__(draft)
        self.listing = OptionListing(lambda: self.question["profile"])

    def draw(self, canvas: Canvas) -> None:
        body = canvas.middle(min(canvas.width - 2, 100), 26 * canvas.touch)
        left, right = self.draw_button_bar(body, self.question.choices).split(body.width // 2, 14, 1)
        self.listing.draw_options(
            left.frame(_("Profiles"), "gold"), lambda: self.perform(self.question["play-as"])
        )
        self._draw_profile(right.frame(self.draft.chosen.name))

    def _draw_profile(self, canvas: Canvas) -> None:
        character, token = CHARACTERS[self.draft.chosen.character], TOKENS[self.draft.chosen.token]
        rows = 10 if canvas.height >= 17 else 5
        canvas = canvas.middle(canvas.width, rows + 7).on_click(
            partial(self.perform, self.question[DRESS.id])
        )
        canvas.sub(height=rows).picture(character.portrait.scaled(rows // 5))
        canvas.centre(rows + 1, _(character.name), f"bold {character.colour}")
        canvas.centred(rows + 2, _(character.about), style="dim")
        canvas.centre(rows + 5, Line(styled(token.shape, character.colour), " ", _(token.name)))

    def actions(self) -> list[Choice]:
        own = [replace(it, listed=it.key is CONFIRM) for it in self.question.choices]
        return [*own, *self.listing.actions(), Choice(BACK, self.close)]
