"""Reads every frame that the app draws for English in Japanese, non-ASCII in ASCII mode, and cut-off text."""

import re

from tests.tui.driver import small_targets
from tests.tui.monkey import Monkey
from tui.app.keys import all_keys
from tui.app.title import TitlePage
from tui.kit import keys
from tui.metropolis.play.skins import skins_folder
from tui.online.forms import OnlineForm
from tui.online.host_page import HostingPage
from tui.play.keys import BACK, CONFIRM
from tui.play.replay.session import ReplaySession
from tui.play.table_keys import LOG
from tui.prefs.folders import games_folder
from tui.prefs.settings import settings
from tui.table.page import Table

USED_IN_JAPANESE = {
    "cpu",
    "go",
    "meeple",
    "ascii",
    "ssh",
    "tls",
    "pem",
    "toml",
    "json",
    "svg",
    "ai",
    "english",
}
KEY_NAMES = {"esc", "pgup", "pgdn", "del", "bksp", "ctrl", "shift", "enter"}
TYPED_AS_SHOWN = re.compile(
    r"\S*/\S+/\S*|[a-z-]+/(?!\w)|\S+\.(json|toml|txt|svg)\b|[!-~]+…"  # paths
    r'|"[a-z0-9.-]+" =|」（[a-z0-9.-]+）'  # the ids of keys
    r'|"format":|"meeple-record"'  # what a record begins with
    r"|meeple [ -~]+|[a-z]+-\d{4}"  # commands and table codes
    r"|─[A-H]+─"  # neighbouring marks on a chart
)
MOVING = (keys.UP, keys.DOWN, keys.PAGE_UP, keys.PAGE_DOWN, keys.FIRST, keys.LAST, BACK, CONFIRM)
MOST_ROWS = 18


class Inspector:
    def __init__(self, mode):
        self.mode, self.faults, self.toured, self.drawn = mode, {}, set(), set()
        self._rows_read = set()
        bound = {word for key in all_keys().values() for word in re.findall("[a-z]+", key.default)}
        self.allowed = USED_IN_JAPANESE | KEY_NAMES | bound

    def strangers(self, text):
        if self.mode == "upright":
            return set()
        if self.mode == "ascii":
            return {char for char in text if not char.isascii()}
        text = re.sub(r"[A-Za-z0-9_./-]+", lambda run: "" if _is_part_of_a_path(run[0]) else run[0], text)
        words = re.findall("[A-Za-z]{2,}", TYPED_AS_SHOWN.sub("", text))
        return {word for word in words if word.lower() not in self.allowed}

    def read(self, app):
        """Call it after each frame."""
        if app.pages:
            page, sheet = app.page, app.sheet_widget.sheet
            panels = [page.panel] if isinstance(page, Table) else []
            self.drawn |= {type(part).__name__ for part in [page, *page.dialogs, *panels]}
            self.drawn |= {type(part.draft).__name__ for part in [page, *page.dialogs] if part.draft}
            self.drawn |= {dialog.question.id for dialog in page.dialogs if dialog.draft}
            text = str(sheet)
            fresh = "\n".join(row for row in text.split("\n") if row not in self._rows_read)
            self._rows_read.update(fresh.split("\n"))
            small = (
                [f"too small to tap: {box}" for box in small_targets(sheet)]
                if sheet.upright and fresh and not page.notices
                else []
            )
            for fault in [*self.strangers(fresh), *(f"cut off: {line}" for line in sheet.overflow), *small]:
                self.faults.setdefault(fault, text)

    def assert_saw(self, names):
        """No frame had a fault, and these pages and panels were among them."""
        assert not self.faults, "\n".join([str(list(self.faults)), *dict.fromkeys(self.faults.values())])
        assert set(names.split()) <= self.drawn, f"Never drawn: {set(names.split()) - self.drawn}"

    async def tour(self, user):
        """Try each row and each key of what is on top, and tour whatever opens for the first time."""
        page, dialogs = user.page, list(user.page.dialogs)
        top = dialogs[-1] if dialogs else page
        owner = page.session if isinstance(page, Table) else page
        kind = (type(owner), type(top), str(top.title() if dialogs else page.heading()))
        user.app.paint()
        if kind in self.toured:
            return
        self.toured.add(kind)
        await user.until(lambda: _has_loaded(page))
        monkey = Monkey(user, 0, [])

        async def attempt(key):
            if user.page is page and page.dialogs == dialogs:
                monkey.press(key)
                if isinstance(owner, ReplaySession) and owner.playing:
                    user.app.paint()
                    owner.toggle_playing()
                await user.settle()
                if page in user.app.pages and (user.page is not page or len(page.dialogs) > len(dialogs)):
                    await self.tour(user)
                    if user.page is not page:
                        user.app.close_page(user.app.pages[user.app.pages.index(page) + 1])
                    del page.dialogs[len(dialogs) :]
            return user.text, user.app.sheet_widget.sheet.backgrounds

        # Enter would reach the network on these pages, and other keys would be typed into a form.
        acts = not isinstance(page, OnlineForm | HostingPage) and getattr(top.draft, "id", "") != "confirm"
        for _column in range(3 if top is page and isinstance(page, TitlePage) else 1):
            shown = []
            while len(shown) < MOST_ROWS and (view := await attempt("down")) not in shown:
                shown.append(view)
                if acts:
                    await attempt("enter")
            await attempt("right")
        for action in page.live_actions() if acts else []:
            if action.key not in MOVING:
                await attempt(action.key.bound[0])
        if top is page and isinstance(page, Table):
            page.panels.clear()
            for key in (LOG, BACK):
                await attempt(key.bound[0])


def _is_part_of_a_path(run):
    """A long path may be wrapped anywhere."""
    paths = map(str, (settings.path, skins_folder(), games_folder() / "1.json"))
    return any(path.endswith(run) or ("/" in run and run in path) for path in paths)


def _has_loaded(page):
    """Tables and online pages have tasks that last as long as they do."""
    lasting = isinstance(page, Table) or type(page).__module__.startswith("tui.online")
    return lasting or all(task.done() for task in page._tasks)
