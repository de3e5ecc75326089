"""Every panel: as a snapshot, and with nothing cut off however it is shown."""

import re

import pytest

from tests.tui import driver
from tests.tui.driver import SIZES, running
from tests.tui.metropolis.positions import SCENES
from tui.prefs.settings import settings

LONG_NAMES = [
    "Wolfgang Amadeus",
    "山田 太郎左衛門尉",
    "[red]Bartholomew",
    "Maximiliana Rose",
    "Christopher R",
    "../Evangeline",
]
ODD_SIZES = [(80, 24), (81, 25), (100, 30), (109, 26), (120, 30), (120, 40), (133, 37), (160, 50), (220, 70)]


@pytest.mark.parametrize("size", SIZES, ids=lambda size: "{}x{}".format(*size))
@pytest.mark.parametrize("scene", SCENES)
async def test_panel(scene, size, snapshot):
    table, keys = SCENES[scene]()
    async with running(table, size) as user:
        await user.press(*keys.split())
        assert user.picture() == snapshot


async def test_the_largest_layout(snapshot):
    async with running(SCENES["buying"]()[0], (160, 50)) as user:
        assert user.picture() == snapshot


@pytest.mark.parametrize("look", ["japanese", "ascii", "light", "colourless"])
async def test_look(look, snapshot, monkeypatch):
    looks = {"japanese": {"language": "ja"}, "ascii": {"ascii": True}, "light": {"theme": "light"}}
    settings.override(**looks.get(look, {}))
    if look == "colourless":
        monkeypatch.setenv("NO_COLOR", "1")
    async with running(SCENES["buying"]()[0]) as user:
        assert user.picture() == snapshot


async def test_japanese_names_on_the_board_break_between_words():
    settings.override(language="ja")
    async with running(SCENES["buying"]()[0], (120, 40)) as user:
        top, second = (row.split() for row in user.text.splitlines()[1:3])
    assert {"組合", "浜辺", "水道", "ﾁｬﾝｽ"} <= set(top) and {"大通り", "通り", "会社"} <= set(second)


@pytest.mark.parametrize("scene", SCENES)
async def test_nothing_is_cut_off(scene, monkeypatch):
    monkeypatch.setattr(driver, "NAMES", LONG_NAMES)
    table, keys = SCENES[scene]()
    async with running(table) as user:
        await user.press(*keys.split())
        panel = table.panel
        for size in ODD_SIZES:
            await user.resize(*size)
            assert table.panel is panel
            for language, currency in (("en", "CHF"), ("ja", "$")):
                settings.override(language=language, currency=currency)
                assert user.sheet.overflow == [], user.text


@pytest.mark.parametrize("scene", SCENES)
async def test_ascii_is_ascii_and_japanese_has_no_english(scene, monkeypatch):
    monkeypatch.setattr(driver, "NAMES", list("ABCDEF"))
    table, keys = SCENES[scene]()
    async with running(table, (120, 40)) as user:
        await user.press(*keys.split())
        settings.override(ascii=True)
        assert user.text.isascii() and user.sheet.overflow == []
        settings.override(ascii=False, language="ja")
        assert set(re.findall("[A-Za-z]{2,}", user.text)) <= {"esc", "tab", "space", "GO"}
