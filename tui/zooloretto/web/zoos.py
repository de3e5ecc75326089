"""A zoo as markup, in full or in brief. Each is made once for a value and a viewer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from engine.core.facts import Event
from engine.core.protocols import Seat
from tui.words.i18n import _
from tui.zooloretto.play.outcome import BIRTH
from tui.zooloretto.play.targets import Target
from tui.zooloretto.play.tiles import mark_of
from tui.zooloretto.web.pictures import cached
from zooloretto import BARN, KIND, PLOTS, Place, Tile, View, events

Offers = tuple[tuple[Target, str], ...]
"""What can be picked, and what that would bring."""


class Site(NamedTuple):
    """An enclosure or a barn, as it is and as a plan would leave it."""

    seat: Seat
    place: Place
    tiles: tuple[Tile, ...]
    stalls: tuple[Tile, ...]
    points: int
    planned: tuple[Tile, ...] = ()
    planned_stalls: tuple[Tile, ...] = ()
    planned_points: int | None = None
    offers: Offers = ()
    cheer: str = ""
    named: bool = False
    """By the coach's reason."""


def _plain_sites(view: View, seat: Seat) -> list[Site]:
    zoo, points = view.zoo(seat), Counter[Place | None]()
    for line in view.score_lines(seat):
        points[line.place] += line.points
    sites = [(pen.place, pen.animals, pen.stalls) for pen in zoo.enclosures] + [(BARN, zoo.barn, ())]
    return [Site(seat, place, _fertile_first(tiles), stalls, points[place]) for place, tiles, stalls in sites]


def _fertile_first(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=lambda tile: ("m", "f", "", "young").index(mark_of(tile))))


def _added(before: Iterable[Tile], after: Iterable[Tile]) -> tuple[Tile, ...]:
    """A parent that has bred turns plain, and is no new tile."""
    was, now = Counter(before), Counter(after)
    return tuple((now - was - Counter(KIND[tile] for tile in (was - now).elements())).elements())


def sites_of(
    view: View, seat: Seat, told: Sequence[Event] = (), plan: View | None = None, offers: Offers = ()
) -> list[Site]:
    """The enclosures, and last the barn."""
    cheers = {
        it.place: _("full!") for it in told if isinstance(it, events.EnclosureFilled) and it.seat == seat
    }
    cheers |= {it.place: BIRTH for it in told if isinstance(it, events.YoungBorn) and it.seat == seat}
    sites = _plain_sites(view, seat)
    if plan:
        sites = [
            now._replace(
                planned=_added(now.tiles, then.tiles),
                planned_stalls=_added(now.stalls, then.stalls),
                planned_points=then.points,
            )
            for now, then in zip(sites, _plain_sites(plan, seat), strict=True)
        ]
    return [
        site._replace(
            offers=tuple(it for it in offers if (it[0].number, it[0].place) == (seat, site.place)),
            cheer=cheers.get(site.place, ""),
        )
        for site in sites
    ]


def drawn(site: Site, brief: bool = False) -> Markup:
    if site.place == BARN:
        return cached("zoo", "brief_barn" if brief else "barn", site)
    plot = next(plot for plot in PLOTS if plot.place == site.place)
    return cached("zoo", "brief_pen" if brief else "pen", site, plot)
