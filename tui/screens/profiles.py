"""Player settings: the profiles on this machine, each with its character and token."""

from collections.abc import Callable
from functools import partial

from tui.kit.buttons import draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Confirm, Prompt
from tui.kit.field import TextField
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.text import cut, wrap
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.players import profiles
from tui.players.characters import CHARACTERS, TOKENS
from tui.players.profiles import MAX_NAME, Profile
from tui.screens.looks import LooksPicker
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

NEW = Key("profiles.new", "n", N_("New profile"))
RENAME = Key("profiles.rename", "r", N_("Rename"))
DRESS = Key("profiles.looks", "c", N_("Character and token"))
DELETE = Key("profiles.delete", "d delete", N_("Delete"))


def name_prompt(title: Words, name: str, submit: Callable[[str], object]) -> Prompt:
    return Prompt(title, _("Name"), TextField(name, MAX_NAME), submit)


class ProfilesPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.listing = Listing()
        self._read(profiles.current().id)

    def _read(self, at: str) -> None:
        self.profiles, self.current = profiles.load(), profiles.current().id
        ids = [profile.id for profile in self.profiles]
        self.listing.cursor = ids.index(at) if at in ids else min(self.listing.cursor, len(ids) - 1)

    @property
    def chosen(self) -> Profile:
        return self.profiles[self.listing.cursor]

    def heading(self) -> Words:
        return _("Player settings")

    def opened(self) -> None:
        if fault := profiles.fault():
            self.notice(fault)

    def resumed(self) -> None:
        self._read(self.chosen.id)

    def draw(self, canvas: Canvas) -> None:
        body = canvas.middle(min(canvas.width - 2, 100), canvas.height if canvas.upright else 26)
        top = draw_buttons(
            body.inset(1), self._changes(), self.perform, None if body.upright else body.height - 3
        )
        left, right = body.sub(height=top).split(body.width // 2, 14, 1)
        inside = left.frame(_("Profiles"), "gold")
        self.listing.draw(inside, len(self.profiles), self._draw_row, self._choose, one_click=False)
        self._draw_profile(right.frame(self.chosen.name))

    def _draw_row(self, row: Canvas, index: int) -> None:
        profile = self.profiles[index]
        end = row.right(0, Line("✓ ", _("playing")), "good") if profile.id == self.current else row.width
        label = Line(TOKENS[profile.token].shape, " ", profile.name)
        row.put(0, 0, cut(label, end - 1), f"bold {CHARACTERS[profile.character].colour}")

    def _draw_profile(self, canvas: Canvas) -> None:
        character, token = CHARACTERS[self.chosen.character], TOKENS[self.chosen.token]
        rows = 5 if canvas.upright else 10
        canvas = canvas.middle(canvas.width, rows + 7).on_click(self._dress)
        canvas.sub(height=rows).picture(character.portrait.scaled(rows // 5))
        canvas.centre(rows + 1, _(character.name), f"bold {character.colour}")
        for y, line in enumerate(wrap(_(character.about), canvas.width), rows + 2):
            canvas.centre(y, line, "dim")
        canvas.centre(rows + 5, Line(styled(token.shape, character.colour), " ", _(token.name)))

    def _choose(self) -> None:
        profiles.choose(self.chosen.id)
        self.resumed()

    def _create(self, name: str) -> None:
        self._read(profiles.create(name).id)

    def _dress(self) -> None:
        profile = self.chosen

        def dress(character: str, token: str) -> None:
            self._read(profiles.dress(profile.id, character, token).id)

        self.open_dialog(LooksPicker(profile.character, profile.token, dress))

    def _delete(self) -> None:
        profile = self.chosen

        def delete() -> None:
            profiles.delete(profile.id)
            self.resumed()

        words = say("The profile {name} is deleted for good. Its saved games are kept.", name=profile.name)
        self.open_dialog(Confirm(_("Delete"), [words], _("Delete"), delete))

    def _changes(self) -> list[Choice]:
        profile = self.chosen
        renaming = name_prompt(_("Rename"), profile.name, partial(profiles.rename, profile.id))
        last = (
            _("The last profile cannot be deleted. Rename it instead.") if len(self.profiles) == 1 else None
        )
        changes = [
            Choice(CONFIRM, self._choose, _("Play as this profile")),
            Choice(DRESS, self._dress),
            Choice(RENAME, partial(self.open_dialog, renaming)),
            Choice(NEW, partial(self.open_dialog, name_prompt(_("New profile"), "", self._create))),
            Choice(DELETE, self._delete, why_not=last),
        ]
        for action in changes[1:]:
            action.listed = False
        return changes

    def actions(self) -> list[Choice]:
        return [*self._changes(), *self.listing.actions(), Choice(BACK, self.close)]
