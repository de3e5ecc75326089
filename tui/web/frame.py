"""Draws a tab's drafts as regions of HTML, and knows which of them the page already has."""

import secrets
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from tui.play.questions import Draft
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.web import pages, replay
from tui.web.markup import render
from tui.web.shown import Layout, Offer, Offers, show

if TYPE_CHECKING:
    from tui.web.tab import Tab

LAYOUTS: dict[type[Draft], Layout] = {Session: Layout("table.html", True), **pages.LAYOUTS, **replay.LAYOUTS}
_GENERAL = Layout("question.html")


def layout_of(draft: Draft) -> Layout:
    return _layout(type(draft).__mro__)


@cache
def _layout(kinds: tuple[type, ...]) -> Layout:
    return next((LAYOUTS[kind] for kind in kinds if kind in LAYOUTS), _GENERAL)


class _Region(NamedTuple):
    key: object
    html: str
    offers: dict[str, Offer]


class Frames:
    def __init__(self, tab: "Tab") -> None:
        self._tab, self.offers = tab, Offers(secrets.token_hex(2))
        self._before: dict[str, _Region] = {}
        self._now: dict[str, _Region] = {}

    def forget(self) -> None:
        """The page has nothing, as after a reload."""
        self._now = {}

    def region(self, id: str, draw: Callable[[], str], key: object = None) -> None:
        """One with a key is drawn again only when that or the settings have changed."""
        old, key = self._before.get(id), key and (key, settings.revision)
        if key and old and old.key == key:
            self._now[id] = old
        else:
            with self.offers.collecting() as offers:
                self._now[id] = _Region(key, draw(), offers)

    def next(self) -> dict[str, str]:
        """The regions that have changed, each parent before its children."""
        self._before, self._now, tab = self._now, {}, self._tab
        self.offers.forget_questions()
        page, top = tab.page, tab.drafts[-1]
        if game := tab.games.get(page):
            game.draw(self)
        else:
            self.region(
                "main", lambda: render(layout_of(page).template, draft=page, question=show(page), tab=tab)
            )
        inside = [*self._now]
        covered = top is not page and not (game and game.in_ask is top)
        self.region("sheet", lambda: self._sheet(top) if covered else "", not covered)
        self.region("notices", lambda: render("notices.html", notices=tab.notices), [[*tab.notices]])
        self.offers.keep(
            {serial: it for region in self._now.values() for serial, it in region.offers.items()}
        )
        changed = [
            id for id, it in self._now.items() if id not in self._before or self._before[id].html != it.html
        ]
        self._before = {}
        renewed = inside if "main" in changed else ()
        return {id: it.html for id, it in self._now.items() if id in changed or id in renewed}

    def _sheet(self, draft: Draft) -> Markup:
        question = show(draft)
        game = self._tab.games.get(self._tab.page)
        own = game.board.sheet(draft, question) if game else None
        body = own or render(layout_of(draft).template, draft=draft, question=question, tab=self._tab)
        return render("sheet.html", draft=draft, question=question, body=body, tab=self._tab)
