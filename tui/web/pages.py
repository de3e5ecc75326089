"""The pages away from the table: which template lays out which draft, and what those templates call."""

from functools import cache, lru_cache
from time import time
from weakref import WeakKeyDictionary

import segno
from markupsafe import Markup

from engine.core.errors import GameError
from tui.art.picture import Picture
from tui.art.scene import Scene
from tui.art.scenery import DAY, DUSK, LOGO, Lighting
from tui.play.books import RuleBook
from tui.play.installed import table_names
from tui.play.online.arrival import Arrival
from tui.play.online.clocks import time_to_decide
from tui.play.online.home import Home, Library, Listing, OpenTables, scores, situation, waits_for_me
from tui.play.online.league import LeagueRoom, league_title, progress
from tui.play.online.sharing import Invitation, PersonalCode
from tui.play.online.standings import ServerRanking, cells
from tui.play.online.terms import Terms
from tui.play.online.turns import cast_at, game_title
from tui.play.online.waiting_room import WaitingRoom, readiness
from tui.play.plugin import load_game_plugin
from tui.play.questions import Draft
from tui.play.setup.looks import Looks
from tui.players.cast import Cast
from tui.players.characters import CHARACTERS
from tui.prefs.settings import settings
from tui.web.markup import TEMPLATES, art, render
from tui.web.shown import Layout, Shown
from tui.words.i18n import _
from tui.words.wording import local_time

LAYOUTS: dict[type[Draft], Layout] = {
    Arrival: Layout("arrival.html", page=True),
    Home: Layout("home.html", page=True),
    OpenTables: Layout("lobby.html", page=True),
    ServerRanking: Layout("ranking.html", page=True),
    Library: Layout("library.html", page=True),
    WaitingRoom: Layout("room.html", page=True),
    LeagueRoom: Layout("league.html", page=True),
    Terms: Layout("terms.html", page=False),
    Invitation: Layout("invitation.html", page=False),
    PersonalCode: Layout("invitation.html", page=False),
    Looks: Layout("looks.html", page=False),
    RuleBook: Layout("book.html", page=False),
}
_SKY_ROWS, _ROOF_ROW = 34, 11
_EVENING = {"b": "#566490", "c": "#6f7fae", "*": "#403f70"}
"""Lit walls, and stars too faint to clutter the logo."""


def _lighting(light: bool) -> Lighting:
    return DAY if light else DUSK._replace(colours=DUSK.colours | _EVENING)


@cache
def _skyline(width: int, light: bool) -> str:
    scene = Scene(width, _SKY_ROWS, Picture((), {}))
    scene.logo_at = (-2, _ROOF_ROW)
    return art(scene.picture(_lighting(light)))


def skyline(width: int) -> str:
    """The address of a picture so many pixels wide."""
    return _skyline(width, settings.theme == "light")


def logo() -> Picture:
    return Picture(LOGO.rows, _lighting(settings.theme == "light").colours)


def blurb(game: str) -> str:
    """A server may have a game with no plug-in."""
    return _(load_game_plugin(game).blurb) if game in table_names() else ""


@lru_cache(maxsize=64)
def cover(game: str) -> Markup:
    """The game's own `cover.html`, if it has one."""
    try:
        return render(f"{game}/cover.html", plugin=load_game_plugin(game))
    except (GameError, OSError):
        return Markup("<b>{}</b>").format(game[:1].upper())


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    """In the page itself, since a personal link must get no address."""
    code = segno.make_qr(link, error="L")
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None))


_cards: WeakKeyDictionary[Listing, tuple[str, Markup]] = WeakKeyDictionary()


def listing_card(home: Home, listing: Listing, question: Shown) -> Markup:
    """Drawn once for each serial, since most tables stay as they are from frame to frame."""
    if listing not in _cards or _cards[listing][0] != question.serial:
        _cards[listing] = (
            question.serial,
            render("listing.html", home=home, listing=listing, question=question),
        )
    return _cards[listing][1]


_OF_GAMES = (blurb, cover, table_names)
_OF_TABLES = (cast_at, game_title, readiness, scores, situation, time_to_decide, local_time)
_CALLED = (
    league_title,
    progress,
    *_OF_GAMES,
    *_OF_TABLES,
    Cast,
    Invitation,
    cells,
    listing_card,
    logo,
    qr_code,
    skyline,
    time,
)
TEMPLATES.globals |= {it.__name__: it for it in _CALLED} | {"CHARACTERS": CHARACTERS}
TEMPLATES.tests["waiting_for_me"] = waits_for_me
