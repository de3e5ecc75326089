"""Turns a cell's named colours into what this theme and this terminal can show."""

from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style

from tui.kit.themes import STANDS_OUT, THEMES

ATTRIBUTES = frozenset({"bold", "italic", "underline", "strike", "reverse", "art"})
"""`art` marks a picture's cell, whose colours are never adjusted for reading."""

_LEAST_CONTRAST = {"light": 3.5, "contrast": 4.5}
_BLACK, _WHITE = ColorTriplet(0, 0, 0), ColorTriplet(255, 255, 255)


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


def _rgb(colour: str) -> ColorTriplet:
    return Color.parse(colour).get_truecolor()


def _luminance(rgb: ColorTriplet) -> float:
    red, green, blue = (float(part**2.2) for part in rgb.normalized)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=1024)
def brightness(colour: str) -> float:
    """From 0 to 1, as the eye sees it. A theme's name counts as in the dark theme."""
    return float(_luminance(_rgb(THEMES["dark"].get(colour, colour))) ** (1 / 2.2))


def contrast(first: str, second: str) -> float:
    low, high = sorted(_luminance(_rgb(colour)) + 0.05 for colour in (first, second))
    return high / low


@lru_cache(maxsize=1024)
def mix(first: str, second: str, share: float) -> str:
    """`share` of the way from one `#rrggbb` colour to another."""
    return blend_rgb(_rgb(first), _rgb(second), share).hex


def _readable(colour: str, background: str, least: float) -> str:
    extreme = _BLACK if _luminance(_rgb(background)) > 0.18 else _WHITE
    shades = [mix(colour, extreme.hex, step / 10) for step in range(11)]
    return next((shade for shade in shades if contrast(shade, background) >= least), shades[-1])


def _terminal_colour(colour: str) -> str:
    """The nearest of the terminal's own sixteen, by hue: by distance, most pastels would be white."""
    if not colour.startswith("#"):
        return colour
    rgb = _rgb(colour)
    low, high = min(rgb), max(rgb)
    if high < 64:
        return "black"
    if high - low < 48:
        return "bright_black" if high < 150 else "white" if high < 230 else "bright_white"
    number = sum(1 << bit for bit, part in enumerate(rgb) if part - low > (high - low) * 0.45)
    return f"color({number + (8 if high > 240 else 0)})"


class Palette(NamedTuple):
    theme: str = "dark"
    colourless: bool = False
    dimmed: bool = False

    def style(self, ink: Ink, background: str) -> Style:
        return _style(self, ink, background)


@lru_cache(maxsize=8192)
def _style(palette: Palette, ink: Ink, background: str) -> Style:
    words = set(ink.attributes - {"art"})
    if palette.colourless:
        words |= {"reverse"} if background in STANDS_OUT else set()
        words |= {"dim"} if ink.colour == "faint" or palette.dimmed else set()
        return Style.parse(" ".join(words))
    theme = THEMES[palette.theme]
    front, back = theme.get(ink.colour, ink.colour), theme.get(background, background)
    if palette.theme == "terminal":
        front, back = _terminal_colour(front), _terminal_colour(back)
        if "art" not in ink.attributes and back != "default":
            front = "bright_white" if back in ("blue", "color(4)", "bright_black") else "black"
            words -= {"bold"} if front == "black" else set()  # Many terminals show bold black as grey.
        elif front == "black" and back == "default":
            front = "default"
        words |= {"dim"} if palette.dimmed else set()
    else:
        least = _LEAST_CONTRAST.get(palette.theme)
        if least and "art" not in ink.attributes and ink.colour != "faint":
            front = _readable(front, back, least)
        if palette.dimmed:
            front, back = (mix(colour, theme["ground"], 0.65) for colour in (front, back))
    return Style.parse(" ".join([*words, front, "on", back]))
