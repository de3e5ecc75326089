"""Mixing colours, and telling how light they are."""

import colorsys
from functools import lru_cache

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet

from tui.art.themes import THEMES


def rgb_of(colour: str) -> ColorTriplet:
    return Color.parse(colour).get_truecolor()


def luminance(rgb: ColorTriplet) -> float:
    red, green, blue = (float(part**2.2) for part in rgb.normalized)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=1024)
def brightness(colour: str) -> float:
    """From 0 to 1, as the eye sees it. A theme's name counts as in the dark theme."""
    return float(luminance(rgb_of(THEMES["dark"].get(colour, colour))) ** (1 / 2.2))


def contrast(first: str, second: str) -> float:
    low, high = sorted(luminance(rgb_of(colour)) + 0.05 for colour in (first, second))
    return high / low


@lru_cache(maxsize=1024)
def mix(first: str, second: str, share: float) -> str:
    """`share` of the way from one `#rrggbb` colour to another."""
    return blend_rgb(rgb_of(first), rgb_of(second), share).hex


def readable(colour: str, background: str, least: float) -> str:
    """Only the lightness moves: mixing pastels with black would turn them all to mud."""
    hue, light, saturation = colorsys.rgb_to_hls(*rgb_of(colour).normalized)
    extreme = 0 if luminance(rgb_of(background)) > 0.18 else 1
    shade = colour
    for step in range(1, 21):
        if contrast(shade, background) >= least:
            break
        parts = colorsys.hls_to_rgb(hue, light + (extreme - light) * step / 20, saturation)
        shade = ColorTriplet(*(round(255 * part) for part in parts)).hex
    return shade
