"""The settings, the effect options and the sound. Each change applies at once and is remembered."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from tui import sound
from tui.play.inputs import Amount, PickOne, switch
from tui.play.plugin import load_game_plugins
from tui.play.questions import Choice, Draft, Entry, Prompt, Question, message
from tui.play.routes import route
from tui.prefs.settings import settings
from tui.sound import SpeakerStatus
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Words, styled
from tui.words.wording import tell

CURRENCIES = ("$", "¥", "€", "£")
_SOUNDS = {
    "dice": N_("Hear the dice"),
    "step": N_("Hear a step"),
    "money": N_("Hear money"),
    "build": N_("Hear building"),
    "card": N_("Hear a card"),
    "birth": N_("Hear a birth"),
    "win": N_("Hear the win"),
}


def _choice(name: str, label: Words, options: Sequence[tuple[Any, Words]], help: Words) -> PickOne:
    return PickOne(name, label, options, getattr(settings, name), partial(_change, name), help=help)


def _switch(name: str, label: Words, help: Words) -> PickOne:
    return switch(name, label, getattr(settings, name), partial(_change, name), help)


def _change(name: str, value: object) -> None:
    settings.change(**{name: value})


class Preferences(Draft):
    def __init__(self) -> None:
        self._plugins = load_game_plugins()
        self._own_currency = settings.currency

    def question(self) -> Question:
        # Japanese is named in Japanese, for those who read nothing else.
        japanese = _("Japanese") if settings.ascii else "日本語"
        languages = [("auto", _("automatic")), ("en", _("English")), ("ja", japanese)]
        themes = [
            ("dark", pgettext("theme", "dark")),
            ("light", pgettext("theme", "light")),
            ("contrast", _("high contrast")),
            *([("terminal", _("terminal's own"))] if settings.writable else []),
        ]
        symbols = [(symbol, symbol) for symbol in dict.fromkeys([*CURRENCIES, self._own_currency])]
        plain = _switch("plain", _("Line by line"), _("Meeple prints sentences, for a screen reader."))
        ascii_help = _("Draws with plain characters, for terminals that show symbols too wide or as emoji.")
        colours = _("The colours of every screen. The terminal's own theme keeps your background.")
        own = Prompt(_("Currency"), _("Up to three cells wide, with no digit:"), self._set_currency, limit=3)
        rows: list[Entry] = [
            _choice("language", _("Language"), languages, _("Automatic follows your system's language.")),
            _choice("theme", _("Theme"), themes, colours if settings.writable else ""),
            *([_switch("ascii", _("ASCII only"), ascii_help), plain] if settings.writable else []),
            _choice(
                "currency", _("Currency"), symbols, _("The symbol on every amount. Prices stay the same.")
            ),
            Choice("own-currency", lambda: own, _("Your own currency…"), help=_("Type any short symbol.")),
            *(row for plugin in self._plugins for row in plugin.setting_rows()),
            _switch("table_talk", _("Table talk"), _("Now and then, CPU characters say a line in the log.")),
            _switch("cpu_offers", _("Offers from CPUs"), _("Whether CPUs may propose trades to you.")),
            _switch(
                "play_forced_moves",
                _("Play forced moves"),
                _("When you have only one possible move, it is played for you."),
            ),
            route("effects"),
            route("sound", str(settings.volume), silence_reason()) if settings.writable else _volume(),
        ]
        if faults := [*map(tell, settings.faults)]:
            shown = message(_("Faults in the file"), faults)
            label = styled(shown.title, "bad")
            rows.append(Choice("faults", lambda: shown, label, note=str(len(faults)), help=faults[0]))
        return Question("settings", _("Settings"), entries=rows)

    def _set_currency(self, text: str) -> None:
        try:
            settings.change(currency=text)
        finally:
            self._own_currency = settings.currency


class Effects(Draft):
    def question(self) -> Question:
        speeds = [
            ("slow", pgettext("speed", "slow")),
            ("normal", pgettext("speed", "normal")),
            ("fast", pgettext("speed", "fast")),
            ("instant", pgettext("speed", "instant")),
        ]
        own = _("How fast your own moves are shown. Any key skips an animation.")
        others = _("How fast the other players' moves are shown. Any key skips an animation.")
        automatic = _("How fast rent, cards and other automatic steps are shown.")
        still = _("Nothing tumbles, walks or flies. Each step still waits to be read.")
        if not settings.writable:  # A browser may have no keys.
            own, others = (
                _("How fast your own moves are shown."),
                _("How fast the other players' moves are shown."),
            )
        rows = [
            _choice("player_speed", _("PLAYER"), speeds, own),
            _choice("cpu_speed", _("CPU"), speeds, others),
            _choice("auto_speed", _("AUTO PROCESS"), speeds, automatic),
            _switch("banners", _("Banners"), _("Big moments are announced across the table.")),
            _switch("reduced_motion", _("Reduced motion"), still),
        ]
        return Question("effects", _("Effect options"), entries=rows)


def silence_reason() -> str:
    """Why no sound can be heard here, or nothing if it can."""
    return {
        SpeakerStatus.NO_DEVICE: _(
            "No audio device was found, so the game stays quiet. The bell still works."
        ),
        SpeakerStatus.REMOTE: _("Over SSH the game stays quiet. The bell still works."),
    }.get(sound.status(), "")


def _set_volume(volume: int) -> None:
    settings.change(volume=min(volume, 100))
    if settings.writable:  # The machine's speaker is not a visitor's.
        sound.play("money")


def _volume() -> Amount:
    about = _("From 0, which is silent, to 100.")
    return Amount("volume", _("Volume"), settings.volume, _set_volume, range(101), 5, str, help=about)


class Sound(Draft):
    def opened(self) -> None:
        self.front.spawn(self._await_device())

    async def _await_device(self) -> None:
        while sound.status() is SpeakerStatus.STARTING:
            await asyncio.sleep(0.1)

    def question(self) -> Question:
        rows: list[Entry] = [
            _volume(),
            _switch("bell", _("Bell on your turn"), _("Rings the terminal's own bell.")),
            *(Choice(name, partial(sound.play, name), _(label)) for name, label in _SOUNDS.items()),
        ]
        if reason := silence_reason():
            state = styled(reason, "gold")
        elif sound.status() is SpeakerStatus.STARTING:
            state = styled(_("Looking for an audio device…"), "dim")
        else:
            state = styled(_("Sound is on.") if settings.volume else _("Sound is off."), "dim")
        return Question("sound", _("Effects volume"), [state], rows)
