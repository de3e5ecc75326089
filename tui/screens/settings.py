"""The pages of the settings, the effect options and the sound, each with its preview."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.form import Form
from tui.kit.form_page import FormPage
from tui.kit.text import cut
from tui.play.inputs import Amount, PickOne
from tui.play.preferences import silence_reason
from tui.play.questions import Choice, Draft, Entry
from tui.play.session import SPEED_FACTORS
from tui.players.characters import CHARACTERS, TOKENS
from tui.prefs.settings import settings
from tui.screens.keymap import KeymapPage
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import money, say, signed_money


def _shown_by(row: PickOne, show: Callable[[object], object]) -> PickOne:
    def change(value: object) -> None:
        show(value)
        row.change(value)

    return replace(row, change=change)


class SettingsPage(FormPage):
    def status(self) -> Words:
        return cut(str(settings.path), 56)

    def rows(self) -> list[Entry]:
        """Only a front with a keyboard has keys to remap."""
        about = _("See every key, and give any action another.")
        keys = Choice("keys", lambda: self.app.open_page(KeymapPage()), _("Keys"), help=about)
        return sorted([*self.question.entries, keys], key=lambda row: row.id == "faults")

    def help(self) -> Words:
        if self.form.current.id == "theme" and self.app.no_color:
            return _("NO_COLOR is set, so every theme is drawn without colour.")
        if self.form.current.id == "theme" and self.app.palette.theme != settings.theme:
            return _("This terminal has 16 colours, so its own are used in every theme.")
        return super().help()

    def draw_preview(self, canvas: Canvas) -> None:
        characters, tokens = list(CHARACTERS.values()), list(TOKENS.values())
        faces = min(canvas.width // 11, 4)
        canvas = canvas.middle(11 * faces - 1, 14)
        for index, character in enumerate(characters[1 : faces + 1]):
            canvas.pixels(11 * index, 0, *character.portrait)
        for y, cash in enumerate((1500, 640, 915)):
            character = characters[y + 1]
            canvas.put(0, 6 + y, Line(tokens[y].shape, " ", _(character.name)), f"bold {character.colour}")
            canvas.right(6 + y, money(cash))
        canvas.right(10, Line(signed_money(200), "  ", signed_money(-75)))
        if settings.table_talk:
            canvas.paragraph(12, say("“{words}”", words=_(characters[1].talk["glad"][0])), "dim")


class EffectsPage(FormPage):
    TRACK = 8
    STEP_SECONDS = 0.14

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._walked = {"player_speed": 0, "cpu_speed": 0, "auto_speed": 0}
        self._walk: asyncio.Task[None] | None = None

    def rows(self) -> list[Entry]:
        speeds = [_shown_by(self.question[name], partial(self._set_off, name)) for name in self._walked]
        return [*speeds, *(row for row in self.question.entries if row.id not in self._walked)]

    def _set_off(self, name: str, _speed: object) -> None:
        if self._walk:
            self._walk.cancel()
        self._walk = self.spawn(self._show_speed(name))

    async def _show_speed(self, name: str) -> None:
        pause = 0 if settings.reduced_motion else self.STEP_SECONDS * SPEED_FACTORS[getattr(settings, name)]
        for step in range(self.TRACK):
            self._walked[name] = step
            if pause:
                self.redraw()
                await asyncio.sleep(pause)

    def draw_preview(self, canvas: Canvas) -> None:
        canvas = canvas.middle(3 * self.TRACK, 11)
        looks = zip(self._walked.items(), CHARACTERS.values(), TOKENS.values(), strict=False)
        for index, ((name, walked), character, token) in enumerate(looks):
            canvas.put(0, 3 * index, self.question[name].label, "dim")
            canvas.put(0, 3 * index + 1, " · " * self.TRACK, "faint on raised")
            canvas.put(3 * walked, 3 * index + 1, f" {token.shape} ", f"reverse {character.colour} on ink")
        if settings.banners:
            canvas.sub(0, 10).fill("gold").centre(0, _("A big moment!"), "bold ink")


class _MeterForm(Form):
    """Draws an amount as a meter, on which a click sets it."""

    def draw_value(self, canvas: Canvas, row: Entry, focused: bool) -> None:
        if not isinstance(row, Amount) or canvas.upright:
            super().draw_value(canvas, row, focused)
            return
        arrows = "gold" if focused else "faint"
        x = canvas.put(0, 0, "◂ ", arrows, partial(row.step, -1))
        for mark in range(10, row.bounds.stop, 10):
            sign, style = ("█", "gold") if row.value >= mark - row.unit else ("░", "faint")
            x = canvas.put(x, 0, sign, style, partial(row.change, mark))
        canvas.put(canvas.put(x, 0, " ▸", arrows, partial(row.step, 1)), 0, f"{row.value:4}", "bold")


class SoundPage(FormPage):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.form = _MeterForm(self.rows, self.perform)

    def rows(self) -> list[Entry]:
        bell = _shown_by(self.question["bell"], lambda on: self.app.bell() if on else None)
        return [bell if row.id == "bell" else row for row in self.question.entries]

    def draw_preview(self, canvas: Canvas) -> None:
        canvas = canvas.middle(min(canvas.width, 30), 12)
        left = (canvas.width - 19) // 2
        for bar in range(10):
            height, on = 1 + bar * 5 // 9, settings.volume > bar * 10 and not silence_reason()
            for y in range(6 - height, 6):
                canvas.put(left + 2 * bar, y, "█" if on else "░", "gold" if on else "faint")
        canvas.centred(7, self.question.lines[0])
