"""Templates, styled lines and pixel art as HTML. Whatever a template prints is escaped."""

from collections import defaultdict
from collections.abc import Hashable, MutableMapping
from functools import lru_cache
from hashlib import blake2s
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from tui.art.picture import Picture
from tui.art.themes import THEMES
from tui.play.ending import ranked
from tui.play.installed import tables
from tui.play.online.chat import speaker
from tui.players.cast import Cast
from tui.web.shown import show
from tui.words.i18n import _, language, pgettext
from tui.words.line import Line, Span
from tui.words.wording import money, say, say_n, signed, signed_money

ART: dict[str, str] = {}
"""The SVG of every picture shown so far, by the NAME in its address `art/NAME.svg`."""
TARGETS: dict[str, Hashable] = {}
"""Whatever has been given a `token`, by that."""


def render(template: str, /, **values: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(values))


def _source(name: str) -> str:
    """A name such as `metropolis/board.html` is in the `web` folder of that game's plug-in."""
    game, _slash, file = name.rpartition("/")
    module = str(import_module(tables()[game].module).__file__) if game else __file__
    folder = Path(module).parent / ("web" if game else "templates")
    return (folder / file).read_text("utf-8")


def spans(value: object) -> object:
    """A `Line` as markup. Anything else is left for the template to escape."""
    if isinstance(value, Line):
        return _line(*value.spans)
    return "" if value is None else value


@lru_cache(maxsize=8192)
def _line(*spans: Span) -> Markup:
    return Markup("".join([_span(text, style) for text, style in spans if text]))


def _span(text: str, style: str) -> str:
    return f"<span {_attributes(style)}>{escape(text)}</span>" if style.strip() else escape(text)


@lru_cache(maxsize=1024)
def _attributes(style: str) -> str:
    """A theme's colour is a class. Any other is a variable, which the style sheet makes readable."""
    classes, colours, words = [], {}, iter(style.split())
    for word in words:
        if word == "on":
            colours["on"] = next(words)
        elif word.startswith("#") or word in THEMES["dark"]:
            colours["c"] = word
        else:
            classes.append(word)
    if "reverse" in classes:
        colours = {"c": colours.get("on", "ground"), "on": colours.get("c", "text")}
    if "on" in colours:
        classes.append("filled")
    elif "c" in colours:
        classes.append("tint" if colours["c"].startswith("#") else colours.pop("c"))
    variables = ";".join(f"{name}:{css_colour(colour)}" for name, colour in colours.items())
    named = Markup('class="{}"').format(" ".join(classes))
    return named + Markup(' data-vars="{}"').format(variables) if variables else named


def css_colour(colour: str) -> str:
    return f"var(--{colour})" if colour in THEMES["dark"] else colour


def theme_css() -> str:
    """A browser has no terminal to take its colours from, so that theme is left dark."""
    roots = {"dark": ":root", "light": ":root[data-theme=light]", "contrast": ":root[data-theme=contrast]"}
    return "".join(
        f"{root}{{{';'.join(f'--{name}:{colour}' for name, colour in THEMES[theme].items())}}}"
        for theme, root in roots.items()
    )


def art(drawn: Picture) -> str:
    """The address of a picture."""
    return _art(tuple(drawn.rows), tuple(drawn.colours.items()))


@lru_cache(maxsize=2048)
def _art(rows: tuple[str, ...], palette: tuple[tuple[str, str], ...]) -> str:
    colours, paths = dict(palette), defaultdict[str, str](str)
    for y, row in enumerate(rows):
        x = 0
        for letter, run in groupby(row):
            length = len([*run])
            if letter in colours:
                paths[THEMES["dark"].get(colours[letter], colours[letter])] += f"M{x} {y}h{length}v1H{x}z"
            x += length
    box = f"0 0 {max(map(len, rows), default=0)} {len(rows)}"
    shapes = "".join(f'<path fill="{escape(colour)}" d="{path}"/>' for colour, path in paths.items())
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" shape-rendering="crispEdges">{shapes}</svg>'
    )
    name = _digest(svg)
    ART[name] = svg
    return f"art/{name}.svg"


def picture(drawn: Picture, classes: str = "", alt: str = "") -> Markup:
    """Its attributes give only its shape: a style sheet sets its width or its height."""
    return Markup('<img class="art {}" src="{}" alt="{}" width="{}" height="{}" draggable="false">').format(
        classes, art(drawn), alt, drawn.width * 4, len(drawn.rows) * 4
    )


def token(target: Hashable) -> str:
    """What stands in `data-target` for a square, a truck or whatever else a choice is about."""
    TARGETS[name := _digest(repr(target))] = target
    return name


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=6).hexdigest()


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every rendering copies them, which is slow from the library's `ChainMap`."""
        return {**self.globals, **d} if d else self.globals


TEMPLATES = _Templates(
    loader=FunctionLoader(_source),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=spans,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_WORDING = (_, pgettext, language, say, say_n, money, signed, signed_money)
TEMPLATES.globals |= {
    it.__name__: it for it in (*_WORDING, show, ranked, speaker, Cast, art, picture, token, css_colour)
}
TEMPLATES.globals["MEEPLE"] = Picture.of(
    "..rrr.. ..rrr.. rrrrrrr .rrrrr. ..rrr.. .rrrrr. .rr.rr.", {"r": "#f2615f"}
)
TEMPLATES.filters["kind"] = lambda value: type(value).__name__
TEMPLATES.globals["ui"] = TEMPLATES.get_template("parts.html").module
