"""Turns a cell's named colours into what this theme and this terminal can show."""

import colorsys
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style

from tui.art.colours import mix, readable, rgb_of
from tui.art.themes import STANDS_OUT, THEMES

ATTRIBUTES = frozenset({"bold", "italic", "underline", "strike", "reverse", "art"})
"""`art` marks a picture's cell, whose colours are never adjusted for reading."""

_LEAST_CONTRAST = {"light": 3.5, "contrast": 4.5}
_HUES = (
    (15, "red", "bright_red"),
    (40, "red", "yellow"),  # Brown and orange
    (68, "yellow", "bright_yellow"),
    (165, "green", "bright_green"),
    (205, "cyan", "bright_cyan"),
    (255, "blue", "bright_blue"),
    (295, "magenta", "magenta"),
    (345, "magenta", "bright_magenta"),
    (360, "red", "bright_red"),
)
"""Up to each hue, in degrees: the terminal's colour for a dark shade, and for a bright one."""
_DARK = frozenset({"black", "bright_black", "red", "blue", "bright_blue", "magenta"})


class Ink(NamedTuple):
    colour: str = "text"
    attributes: frozenset[str] = frozenset()


@lru_cache(maxsize=4096)
def parse_style(style: str) -> tuple[Ink, str | None]:
    """A style's ink, and its background if it names one."""
    colour, background, attributes = "text", None, set()
    words = iter(style.split())
    for word in words:
        if word == "on":
            background = next(words)
        elif word in ATTRIBUTES:
            attributes.add(word)
        else:
            colour = word
    return Ink(colour, frozenset(attributes)), background


def terminal_colour(colour: str) -> str:
    """The nearest of the terminal's own sixteen, by hue: by distance, most pastels would be white."""
    if not colour.startswith("#"):
        return colour
    rgb = rgb_of(colour)
    low, high = min(rgb), max(rgb)
    if high < 64:
        return "black"
    if high - low < 48:
        return "bright_black" if high < 150 else "white" if high < 230 else "bright_white"
    degrees = 360 * colorsys.rgb_to_hsv(*rgb.normalized)[0]
    dark, bright = next(names for limit, *names in _HUES if degrees <= limit)
    return bright if high > 210 else dark


def _in_terminal_colours(front: str, back: str, words: set[str]) -> tuple[str, str]:
    """For text. Nothing is known of the terminal's background, nor of how its colours look on each other."""
    front, back = terminal_colour(front), terminal_colour(back)
    if "reverse" in words and front != "default":
        words.remove("reverse")
        back = front
    if back == "default":
        return "default" if front in ("black", "white", "bright_white") else front, back
    if back in _DARK:
        return "bright_white", back
    words.discard("bold")  # Many terminals show bold black as grey.
    return "black", back


class Palette(NamedTuple):
    theme: str = "dark"
    colourless: bool = False
    dimmed: bool = False
    on_black: bool = False
    """With the `terminal` theme: paint the background, as the terminal's own may be white."""

    def style(self, ink: Ink, background: str) -> Style:
        return _style(self, ink, background)


@lru_cache(maxsize=8192)
def _style(palette: Palette, ink: Ink, background: str) -> Style:
    words = set(ink.attributes - {"art"})
    if palette.colourless:
        # A token is reversed already, and must still stand out on a lit square.
        words |= {"underline"} if "reverse" in words and background == "ink" else set()
        words |= {"reverse"} if background in STANDS_OUT else set()
        words |= {"dim"} if ink.colour == "faint" or palette.dimmed else set()
        return Style.parse(" ".join(words))
    theme = THEMES[palette.theme]
    front, back = theme.get(ink.colour, ink.colour), theme.get(background, background)
    if palette.theme == "terminal":
        if "art" in ink.attributes:
            front, back = terminal_colour(front), terminal_colour(back)
        else:
            front, back = _in_terminal_colours(front, back, words)
        if palette.on_black:
            front, back = front.replace("default", "white"), back.replace("default", "black")
        words |= {"dim"} if palette.dimmed else set()
    else:
        least = _LEAST_CONTRAST.get(palette.theme)
        if least and "art" not in ink.attributes and ink.colour != "faint":
            front = readable(front, back, least)
        if palette.dimmed:
            front, back = (mix(colour, theme["ground"], 0.65) for colour in (front, back))
    return Style.parse(" ".join([*words, front, "on", back]))
