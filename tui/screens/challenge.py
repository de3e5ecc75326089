"""The page of a ladder or a daily game: its tables, and who sits at the one at the cursor."""

from dataclasses import replace

from tui.kit.canvas import Canvas
from tui.kit.form_page import FormPage
from tui.play.challenges.challenge import Challenge
from tui.play.keys import Key
from tui.play.questions import Choice, Entry, Notice
from tui.players.characters import CHARACTERS
from tui.words.i18n import N_
from tui.words.line import Line, Words
from tui.words.wording import say

COPY = Key("challenge.copy", "c", N_("Copy"))


class ChallengePage(FormPage):
    draft: Challenge
    form_width = 34

    def opened(self) -> None:
        self.form.focus(self.question.obvious)

    def status(self) -> Words:
        return self.draft.standing()

    def rows(self) -> list[Entry]:
        return [
            replace(it, label=Line(f"{it.number:2} ", it.words)) if it.number else it
            for it in self.question.choices
        ]

    def draw_preview(self, canvas: Canvas) -> None:
        characters, lines = self.draft.preview(self.form.current.id)
        scale = 2 if canvas.height >= 20 and canvas.width >= 24 * len(characters) else 1
        canvas = canvas.middle(canvas.width - 2, 5 * scale + 9)
        faces = canvas.sub(height=5 * scale).middle(12 * scale * len(characters), 5 * scale)
        for index, character in enumerate(characters):
            faces.sub(12 * scale * index, 0, 12 * scale).picture(CHARACTERS[character].portrait.scaled(scale))
        canvas.centred(5 * scale + 1, *lines)

    def actions(self) -> list[Choice]:
        return [*([Choice(COPY, self._copy)] if self._line() else []), *super().actions()]

    def _line(self) -> str:
        return str(self.draft.to_paste(self.form.current.id))

    def _copy(self) -> Notice:
        self.app.copy_to_clipboard(text := self._line())
        return Notice(say("Sent to the clipboard: {text}", text=text), "good")
