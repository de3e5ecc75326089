"""Walks every page and both tables: no English in Japanese, only ASCII in ASCII mode, and nothing cut off."""

import re

import pytest

from engine import load_game
from engine.match import Match
from engine.record import Player
from engine.record_file import write_record
from tests.tui import driver
from tests.tui.driver import local_table, running
from tests.tui.metropolis import positions as city
from tests.tui.monkey import Monkey
from tests.tui.zooloretto import positions as zoo
from tui import sound
from tui.folders import games_folder
from tui.kit import keys
from tui.online.forms import OnlineForm
from tui.remapping import all_keys
from tui.screens.title import TitlePage
from tui.seating import seat_players
from tui.settings import settings
from tui.table.page import Table

MODES = {"japanese": {"language": "ja"}, "ascii": {"ascii": True, "currency": "€"}}
NAMES = {"japanese": ["あき", "べん", "くみ", "だい", "えみ", "ふみ"], "ascii": driver.NAMES}
USED_IN_JAPANESE = {"cpu", "go", "meeple", "ascii", "ssh", "tls", "pem", "toml", "json", "svg", "ok", "lan"}
KEY_NAMES = {"esc", "pgup", "pgdn", "del", "bksp", "ctrl", "shift", "enter"}
TYPED_AS_SHOWN = re.compile(r'\S*/\S+/\S*|\S+\.(json|toml|txt|svg)\b|"[a-z.-]+" =|\bmeeple [ -~]+|\S+…')
"""Paths, lines of the settings file and commands."""
MOVING = (keys.UP, keys.DOWN, keys.PAGE_UP, keys.PAGE_DOWN, keys.FIRST, keys.LAST, keys.BACK, keys.CONFIRM)
MOST_ROWS = 18


class Inspector:
    def __init__(self, mode):
        self.mode, self.faults, self.seen = mode, {}, set()
        bound = {word for key in all_keys().values() for word in re.findall("[a-z]+", key.default)}
        self.allowed = USED_IN_JAPANESE | KEY_NAMES | bound

    def strangers(self, text):
        if self.mode == "ascii":
            return {char for char in text if not char.isascii()}
        words = re.findall("[A-Za-z]{2,}", TYPED_AS_SHOWN.sub("", text))
        return {word for word in words if word.lower() not in self.allowed}

    def look(self, user):
        sheet = user.sheet
        text = str(sheet)
        for fault in [*self.strangers(text), *(f"cut off: {line}" for line in sheet.overflow)]:
            self.faults.setdefault(fault, text)
        return text, sheet.backgrounds

    def assert_clean(self):
        assert not self.faults, "\n".join([str(list(self.faults)), *dict.fromkeys(self.faults.values())])

    async def tour(self, user):
        """Try each row and each key of what is on top, and tour whatever opens for the first time."""
        page, dialogs = user.page, list(user.page.dialogs)
        top = dialogs[-1] if dialogs else page
        kind = (type(page).__name__, type(top).__name__, str(top.title() if dialogs else page.heading()))
        await user.until(lambda: isinstance(page, Table) or all(task.done() for task in page._tasks))
        self.look(user)
        if kind in self.seen:
            return
        self.seen.add(kind)
        monkey = Monkey(user, 0, [])

        async def attempt(key):
            if user.page is page and page.dialogs == dialogs:
                monkey.press(key)
                await user.settle()
                if page in user.app.pages and (user.page is not page or len(page.dialogs) > len(dialogs)):
                    await self.tour(user)
                    if user.page is not page:
                        user.app.close_page(user.app.pages[user.app.pages.index(page) + 1])
                    del page.dialogs[len(dialogs) :]
            return self.look(user)

        # Enter would reach the network on an online form, and other keys would be typed into it.
        acts = not isinstance(page, OnlineForm) and type(top).__name__ != "Confirm"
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


@pytest.fixture(params=MODES)
def inspector(request, monkeypatch):
    monkeypatch.setattr(driver, "NAMES", NAMES[request.param])
    monkeypatch.setattr(sound, "status", lambda: sound.Status.NO_DEVICE)
    monkeypatch.setattr(settings, "change", lambda **values: None)
    settings.override(**MODES[request.param], banners=True, table_talk=True)
    return Inspector(request.param)


def save_a_finished_game(game, options):
    """With the first seat then marked as the first profile's, so that it has statistics."""
    match = Match.new(load_game(game), seat_players(["cpu:easy"] * 2), options, seed=2)
    match.run()
    person = Player(name=driver.NAMES[0], profile="first")
    record = match.record().model_copy(update={"players": [person, match.players[1]]})
    write_record(games_folder() / f"{game}.json", record)


def test_the_inspector_finds_what_it_looks_for():
    assert Inspector("japanese").strangers("esc 戻る  CPU 強い  Roll /tmp/a/b.json") == {"Roll"}
    assert Inspector("ascii").strangers("a ─ b") == {"─"}


async def test_every_page_that_the_title_leads_to(inspector, monkeypatch):
    save_a_finished_game("metropolis", {"max_rounds": 3})
    save_a_finished_game("zooloretto", {})
    monkeypatch.setattr("tui.app.MeepleApp.exit", lambda *args, **kwargs: None)
    async with running() as user:
        await inspector.tour(user)
    inspector.assert_clean()
    pages = "Title Setup Settings Effects Sound Keymap Skin Profiles RuleBook Ranking Statistics SavedGames"
    wanted = {"Table", "OnlinePage", "HostPage", *(f"{name}Page" for name in pages.split())}
    assert wanted - {page for page, _top, _title in inspector.seen} == set()


@pytest.mark.parametrize(
    "make",
    [
        lambda: city.table(city.ruinous(), seats=["human", "human", "cpu:easy", "cpu:normal"]),
        lambda: local_table(
            "zooloretto", ["human", "cpu:easy", "human", "human", "human"], position=zoo.FIVE
        ),
    ],
    ids=["metropolis", "zooloretto"],
)
async def test_a_table_under_random_keys(inspector, make):
    async with running(make()) as user:
        monkey = Monkey(user, 1, [(80, 24), (120, 40)])
        for _step in range(200):
            await monkey.step()
            inspector.look(user)
    inspector.assert_clean()
    assert len(monkey.table.match.history) > 10


LOOKS = {
    "japanese": {"language": "ja"},
    "ascii": {"ascii": True},
    "light": {"theme": "light"},
    "contrast": {"theme": "contrast"},
    "terminal": {"theme": "terminal"},
    "colourless": {},
}
TABLES = {
    "metropolis": lambda: city.table(None, *city.TO_ORANGE),
    "zooloretto": lambda: zoo.table_at(zoo.FIVE, ["0 take 1"]),
}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("game", TABLES)
async def test_the_look_of_a_table(game, look, snapshot, monkeypatch):
    settings.override(**LOOKS[look])
    if look == "colourless":
        monkeypatch.setenv("NO_COLOR", "1")
    async with running(TABLES[game]()) as user:
        assert user.picture() == snapshot
