"""The settings, the effect options and the sound. Each change applies at once and is remembered."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tui import sound
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Message, Prompt
from tui.kit.field import TextField
from tui.kit.form_page import FormPage
from tui.kit.text import cut
from tui.play.inputs import Amount, PickOne, switch
from tui.play.plugin import load_game_plugins
from tui.play.questions import Choice, Entry
from tui.play.session import SPEED_FACTORS
from tui.players.characters import CHARACTERS, TOKENS
from tui.prefs.settings import settings
from tui.screens.keymap import KeymapPage
from tui.sound import SpeakerStatus
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import money, say, signed_money, tell

CURRENCIES = ("$", "¥", "€", "£")


def _setter(name: str) -> Callable[[object], None]:
    return lambda value: settings.change(**{name: value})


def _choice(name: str, label: Words, options: Sequence[tuple[Any, Words]], help: Words) -> PickOne:
    return PickOne("entry", label, options, getattr(settings, name), _setter(name), help=help)


def _switch(name: str, label: Words, help: Words) -> PickOne:
    return switch("entry", label, getattr(settings, name), _setter(name), help)


def language_name(code: str) -> str:
    """Japanese is named in Japanese, for those who read nothing else."""
    return _("English") if code == "en" else _("Japanese") if settings.ascii else "日本語"


class SettingsPage(FormPage):
    def __init__(self) -> None:
        super().__init__()
        self.plugins = load_game_plugins()
        self._own_currency = settings.currency

    def heading(self) -> Words:
        return _("Settings")

    def status(self) -> Words:
        return cut(str(settings.path), 56) if settings.writable else _("kept in this browser")

    def rows(self) -> list[Entry]:
        languages = [("auto", _("automatic")), *((code, language_name(code)) for code in ("en", "ja"))]
        themes = [
            ("dark", pgettext("theme", "dark")),
            ("light", pgettext("theme", "light")),
            ("contrast", _("high contrast")),
            ("terminal", _("terminal's own")),
        ]
        symbols = [(symbol, symbol) for symbol in dict.fromkeys([*CURRENCIES, self._own_currency])]
        plain = _switch(
            "plain",
            _("Line by line"),
            _("The commands play, resume, replay and join print sentences, for a screen reader."),
        )
        volume = Choice(
            "effects-volume",
            lambda: self.app.open_page(SoundPage()),
            _("Effects volume"),
            note=str(settings.volume),
            help=silence_reason() or _("Sound effects and the terminal bell."),
        )
        rows: list[Entry] = [
            _choice("language", _("Language"), languages, _("Automatic follows your system's language.")),
            _choice("theme", _("Theme"), themes, self._theme_help()),
            _switch(
                "ascii",
                _("ASCII only"),
                _("Draws with plain characters, for terminals that show symbols too wide or as emoji."),
            ),
            *([plain] if settings.writable else []),
            _choice(
                "currency", _("Currency"), symbols, _("The symbol on every amount. Prices stay the same.")
            ),
            Choice(
                "your-own-currency",
                self._ask_currency,
                _("Your own currency…"),
                help=_("Type any short symbol."),
            ),
            *(row for plugin in self.plugins for row in plugin.setting_rows(self.app)),
            _switch("table_talk", _("Table talk"), _("Now and then, CPU characters say a line in the log.")),
            _switch("cpu_offers", _("Offers from CPUs"), _("Whether CPUs may propose trades to you.")),
            _switch(
                "play_forced_moves",
                _("Play forced moves"),
                _("When you have only one possible move, it is played for you."),
            ),
            Choice(
                "effect-options",
                lambda: self.app.open_page(EffectsPage()),
                _("Effect options"),
                help=_("Speeds, banners and reduced motion."),
            ),
            *([volume] if settings.writable else []),  # A browser has no sound.
            Choice("keys", self._open_keys, _("Keys"), help=_("See every key, and give any action another.")),
        ]
        if settings.faults:
            faults = [tell(fault) for fault in settings.faults]
            show = partial(self.open_dialog, Message(_("Faults in the file"), faults))
            rows.append(
                Choice(
                    "faults-in-the-file",
                    show,
                    styled(_("Faults in the file"), "bad"),
                    note=str(len(faults)),
                    help=faults[0],
                )
            )
        return rows

    def _theme_help(self) -> str:
        if self.app.no_color:
            return _("NO_COLOR is set, so every theme is drawn without colour.")
        if self.app.palette.theme != settings.theme:
            return _("This terminal has 16 colours, so its own are used in every theme.")
        return _("The colours of every screen. The terminal's own theme keeps your background.")

    def _ask_currency(self) -> None:
        def submit(text: str) -> None:
            try:
                settings.change(currency=text)
            finally:
                self._own_currency = settings.currency

        ask = _("Up to three cells wide, with no digit:")
        self.open_dialog(Prompt(_("Currency"), ask, TextField(limit=3), submit))

    def _open_keys(self) -> None:
        self.app.open_page(KeymapPage())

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

    def __init__(self) -> None:
        super().__init__()
        self._walked = {"player_speed": 0, "cpu_speed": 0, "auto_speed": 0}
        self._walk: asyncio.Task[None] | None = None

    def heading(self) -> Words:
        return _("Effect options")

    def rows(self) -> list[Entry]:
        speeds = [
            ("slow", pgettext("speed", "slow")),
            ("normal", pgettext("speed", "normal")),
            ("fast", pgettext("speed", "fast")),
            ("instant", pgettext("speed", "instant")),
        ]
        helps = (
            _("How fast your own moves are shown. Any key skips an animation."),
            _("How fast the other players' moves are shown. Any key skips an animation."),
            _("How fast rent, cards and other automatic steps are shown."),
        )
        return [
            *(
                PickOne(
                    "entry", label, speeds, getattr(settings, name), partial(self._set_speed, name), help=help
                )
                for name, label, help in zip(self._walked, self._labels(), helps, strict=True)
            ),
            _switch("banners", _("Banners"), _("Big moments are announced across the table.")),
            _switch(
                "reduced_motion",
                _("Reduced motion"),
                _("Nothing tumbles, walks or flies. Each step still waits to be read."),
            ),
        ]

    @staticmethod
    def _labels() -> tuple[str, str, str]:
        return _("PLAYER"), _("CPU"), _("AUTO PROCESS")

    def _set_speed(self, name: str, speed: str) -> None:
        if self._walk:
            self._walk.cancel()
        self._walk = self.spawn(self._show_speed(name))
        settings.change(**{name: speed})

    async def _show_speed(self, name: str) -> None:
        pause = 0 if settings.reduced_motion else self.STEP_SECONDS * SPEED_FACTORS[getattr(settings, name)]
        for step in range(self.TRACK):
            self._walked[name] = step
            if pause:
                self.redraw()
                await asyncio.sleep(pause)

    def draw_preview(self, canvas: Canvas) -> None:
        canvas = canvas.middle(3 * self.TRACK, 11)
        looks = zip(self._labels(), self._walked.values(), CHARACTERS.values(), TOKENS.values(), strict=False)
        for index, (label, walked, character, token) in enumerate(looks):
            canvas.put(0, 3 * index, label, "dim")
            canvas.put(0, 3 * index + 1, " · " * self.TRACK, "faint on raised")
            canvas.put(3 * walked, 3 * index + 1, f" {token.shape} ", f"reverse {character.colour} on ink")
        if settings.banners:
            canvas.sub(0, 10).fill("gold").centre(0, _("A big moment!"), "bold ink")


def silence_reason() -> str:
    """Why no sound can be heard here, or nothing if it can."""
    return {
        SpeakerStatus.NO_DEVICE: _(
            "No audio device was found, so the game stays quiet. The bell still works."
        ),
        SpeakerStatus.REMOTE: _("Over SSH or in a browser the game stays quiet. The bell still works."),
    }.get(sound.status(), "")


def _set_volume(volume: int) -> None:
    settings.change(volume=min(volume, 100))
    sound.play("money")


def _meter(volume: int) -> Words:
    lit = (volume + 5) // 10
    return Line(styled("█" * lit, "gold"), styled("░" * (10 - lit), "faint"), f"{volume:4}")


_SOUNDS = {
    "dice": N_("Hear the dice"),
    "step": N_("Hear a step"),
    "money": N_("Hear money"),
    "build": N_("Hear building"),
    "card": N_("Hear a card"),
    "birth": N_("Hear a birth"),
    "win": N_("Hear the win"),
}


class SoundPage(FormPage):
    def heading(self) -> Words:
        return _("Effects volume")

    def opened(self) -> None:
        self.spawn(self._await_device())

    async def _await_device(self) -> None:
        while sound.status() is SpeakerStatus.STARTING:
            await asyncio.sleep(0.1)

    def rows(self) -> list[Entry]:
        return [
            Amount(
                "volume",
                _("Volume"),
                settings.volume,
                _set_volume,
                range(101),
                5,
                _meter,
                help=_("From 0, which is silent, to 100."),
            ),
            switch(
                "bell-on-your-turn",
                _("Bell on your turn"),
                settings.bell,
                self._set_bell,
                _("Rings the terminal's own bell."),
            ),
            *(Choice("entry", partial(sound.play, name), _(label)) for name, label in _SOUNDS.items()),
        ]

    def _set_bell(self, on: bool) -> None:
        if on:
            self.app.bell()
        settings.change(bell=on)

    def draw_preview(self, canvas: Canvas) -> None:
        canvas = canvas.middle(min(canvas.width, 30), 12)
        for bar in range(10):
            height, on = 1 + bar * 5 // 9, settings.volume > bar * 10 and not silence_reason()
            for y in range(6 - height, 6):
                canvas.put(
                    (canvas.width - 19) // 2 + 2 * bar, y, "█" if on else "░", "gold" if on else "faint"
                )
        if reason := silence_reason():
            canvas.paragraph(7, reason, "gold")
        elif sound.status() is SpeakerStatus.STARTING:
            canvas.paragraph(7, _("Looking for an audio device…"), "dim")
        else:
            canvas.centre(7, _("Sound is on.") if settings.volume else _("Sound is off."), "dim")
