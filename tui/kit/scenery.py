"""Paints the title screen's picture to fit the window: the logo over a skyline and a zoo."""

from functools import lru_cache

from tui.art.picture import Picture
from tui.art.scene import Scene
from tui.art.scenery import BARE, DAY, DUSK, LOGO, PLAIN_LOGO
from tui.kit.canvas import Canvas, Sheet
from tui.kit.palette import Palette
from tui.prefs.settings import settings

_LOGO_ROWS = 12
"""In fewer rows the logo would cover the animals."""
_NO_LOGO = Picture((), {})


@lru_cache(maxsize=2)
def _painted(width: int, height: int, palette: Palette, plain: bool) -> Sheet:
    bare = plain or palette.colourless or palette.theme in ("terminal", "contrast")
    lighting = BARE if bare else DAY if palette.theme == "light" else DUSK
    scale = max(min(width // LOGO.width, height // _LOGO_ROWS), 1)
    sheet = Sheet(width, height, palette.colourless)
    logo = (
        _NO_LOGO
        if height < _LOGO_ROWS or width < LOGO.width
        else PLAIN_LOGO
        if plain and scale == 1
        else LOGO
    )
    scene = Scene(-(-width // scale), -(-2 * height // scale), logo)
    Canvas(sheet).pixels(0, 0, *scene.picture(lighting).scaled(scale))
    return sheet


def draw_scenery(canvas: Canvas, palette: Palette) -> None:
    canvas.paste(_painted(canvas.width, canvas.height, palette, settings.ascii))
