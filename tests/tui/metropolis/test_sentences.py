"""No panel or banner loses a word, whatever the names, the language and the window."""

import pytest

from metropolis import COLOURS, events
from tests.tui import driver
from tests.tui.driver import running
from tests.tui.metropolis.positions import SCENES, TO_HOTEL, TO_ORANGE, crowded, deeds, ruinous, table
from tests.tui.sentences import LONG_NAMES, SIZES, lost_words
from tui.metropolis.play.banners import banner_for
from tui.metropolis.table.panels.waiting import WaitingPanel
from tui.prefs.settings import settings
from tui.table.tabletop import Banner

BIDS = [f"{turn % 6} bid {10 * turn + 10}" for turn in range(23)]
LARGE_OFFER = "0 offer 1 give 1,3,5,12,15,21,23,24,cash:9000 get 11,13,14"


def built_up():
    position = ruinous(20)
    position["deeds"] |= deeds(0, 11, 13, 14, houses=5) | deeds(0, 26, 27, 29, houses=1)
    return position


def ended():
    page = table(crowded(), "* time", minutes=5)
    while not page.match.over:
        state = page.match.state
        page.match.play(
            page.match.game.fallback(state) if isinstance(state.to_act, int) else state.legal_moves()[1]
        )
    return page


HARD_SCENES = {
    "large-offer": lambda: (table(crowded(), LARGE_OFFER), ""),
    "large-counter-offer": lambda: (table(crowded(), LARGE_OFFER), "c"),
    "refused-trade": lambda: (table(crowded()), "t space down space down space 1"),
    "long-auction": lambda: (table(crowded(), "0 roll", "* dice 4 5", "0 auction", *BIDS), ""),
    "refused-bid": lambda: (table(crowded(), "0 roll", "* dice 4 5", "0 auction", *BIDS), "9 9 9 9 9"),
    "refused-building": lambda: (table(), "b end right"),
    "selling": lambda: (table(built_up(), *TO_HOTEL), ""),
    "large-pledge": lambda: (
        table(ruinous(), *TO_HOTEL, "0 appeal", "2 pass", "3 pledge give cash:505 get 11,13,14,16,18"),
        "",
    ),
    "crowded-inspector": lambda: (table(crowded()), "v"),
    "crowded-result": lambda: (ended(), ""),
}


@pytest.fixture(autouse=True)
def long_names(monkeypatch):
    monkeypatch.setattr(driver, "NAMES", LONG_NAMES)


async def each_look(user):
    for size in SIZES:
        await user.resize(*size)
        for language in ("en", "ja"):
            settings.override(language=language)
            yield size, language


@pytest.mark.parametrize("scene", SCENES | HARD_SCENES)
async def test_a_panel_loses_no_word(scene):
    page, keys = (SCENES | HARD_SCENES)[scene]()
    async with running(page) as user:
        await user.press(*keys.split())
        assert {look: lost async for look in each_look(user) if (lost := lost_words(user))} == {}


@pytest.mark.parametrize("skin", ["kyoto", "moon"])
@pytest.mark.parametrize(
    "scene", ["deal", "settling", "auction", "crowded-assets", "crowded-trade", "large-offer"]
)
async def test_nor_does_another_city(scene, skin):
    settings.override(skin=skin)
    await test_a_panel_loses_no_word(scene)


@pytest.mark.parametrize("scene", ["turn", "buying", "settling", "offer", "rescue", "helper", "long-auction"])
async def test_nor_does_one_that_is_only_watched(scene):
    async with running((SCENES | HARD_SCENES)[scene]()[0]) as user:
        user.page.open_panel(WaitingPanel(user.page.view))
        assert {look: lost async for look in each_look(user) if (lost := lost_words(user))} == {}


def event(kind, **values):
    values = {"seat": 1, "square": 18, "amount": 12_480, "houses": 1} | values
    return kind(**{name: values.get(name) for name in kind.__annotations__})


async def test_a_banner_loses_no_word():
    kinds = (
        events.TurnBegan,
        events.Built,
        events.Mortgaged,
        events.PotTaken,
        events.Jailed,
        events.WentBankrupt,
    )
    news = [*map(event, kinds), event(events.Built, houses=5)]
    news += [event(events.ColourCompleted, colour=colour) for colour in COLOURS]
    async with running(table(None, *TO_ORANGE)) as user:
        async for look in each_look(user):
            for it in news:
                user.page.banner = Banner(*banner_for(it, user.page.narrator))
                assert lost_words(user) == [], look


async def test_the_check_finds_what_is_cut_and_what_is_left_out(monkeypatch):
    async with running(table(), SIZES[0]) as user:
        user.page.banner = Banner("word " * 20, "good")
        monkeypatch.setattr(user.page.panel, "lines", lambda: [f"Line {number}." for number in range(40)])
        lost = lost_words(user, ["Never drawn."])
        assert lost[0].endswith("…") and {"Line 39.", "Never drawn."} < set(lost) and "Line 0." not in lost
