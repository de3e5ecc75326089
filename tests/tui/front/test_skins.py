from functools import partial
from random import Random

import pytest

from engine import GameError
from metropolis import COLOURS, DECKS, DEEDS, GROUPS, SQUARES
from tests.tui.driver import local_table, running
from tests.tui.front.savings import SAVINGS, put, sample
from tests.tui.metropolis.positions import SCENES, TO_ORANGE, midgame, table
from tui.art.colours import contrast
from tui.kit.palette import terminal_colour
from tui.kit.shorten import shortened
from tui.kit.text import width_of
from tui.metropolis.play.skin_choice import Skins
from tui.metropolis.play.skin_copy import copy_skin
from tui.metropolis.play.skin_setting import SKIN
from tui.metropolis.play.skins import load_skin, skin, skin_fault, skin_files, skins_folder
from tui.metropolis.table.short_names import name_within, short_name
from tui.metropolis.table.skin_page import SkinPage
from tui.prefs.settings import settings
from tui.prefs.viewer import OWNER

SHIPPED = ["classic", "kyoto", "moon"]


def own_skin(data, name="mine.toml"):
    put(skins_folder() / name, data)
    return load_skin(name.lower().removesuffix(".toml"))


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_shipped_skin_names_every_deed_distinctly_and_within_its_room(name, language):
    settings.override(skin=name, language=language)
    assert skin_fault() is None
    assert len({skin().name(deed) for deed in DEEDS}) == len({short_name(deed) for deed in DEEDS}) == 28
    for square in range(len(SQUARES)):
        assert 0 < width_of(short_name(square)) <= 6 and width_of(skin().name(square)) <= 16
    words = [
        skin().title,
        *map(skin().name, DEEDS),
        *map(short_name, DEEDS),
        *map(skin().colour_name, GROUPS),
    ]
    assert {word.isascii() for word in words} == {language == "en"}
    assert {(skin().card_art(deed).width, skin().card_art(deed).height) for deed in DEEDS} == {(20, 2)}


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_skin_can_be_read_and_told_apart_in_sixteen_colours(name):
    colour = load_skin(name).colour
    assert len({terminal_colour(colour(group)) for group in COLOURS}) == len(COLOURS)
    assert min(contrast(colour(group), "#12151c") for group in GROUPS) >= 4.5


@pytest.mark.parametrize("saving", SAVINGS.values(), ids=SAVINGS)
def test_format_1_reads_the_same_however_it_is_saved(saving):
    mine = own_skin(saving(sample("skin-v1.toml")), "Harbour.TOML")
    assert mine.file == own_skin(sample("skin-v1.toml")).file
    assert (mine.title, mine.name(3), short_name(3, of=mine), short_name(12, of=mine)) == (
        "Harbour Town",
        "Lobster Quay",
        "Quay",
        "Lighth",
    )
    assert (mine.colour("brown"), mine.colour_name("brown")) == ("#c08a5a", "rope")
    assert mine.backdrop.rows[3] == "rrrrrrr."


def test_keys_may_be_in_any_case_and_either_spelling():
    mine = own_skin('TITLE = "X"\n[Colors]\nBrown = "#ABC"\n["Short-Names"]\nNAVY = ["a", "b"]\n')
    assert (mine.title, mine.colour("brown"), short_name(39, of=mine)) == ("X", "#aabbcc", "b")


def test_what_a_skin_leaves_out_is_as_in_classic_city_and_a_language_wins_over_the_rest():
    mine = own_skin(sample("skin-v1.toml"))
    assert (mine.name(39), short_name(39, of=mine), mine.colour("navy")) == (
        "Summit Tower",
        "Summit",
        "#748ffc",
    )
    settings.override(language="ja")
    assert [mine.name(square) for square in (3, 12, 39)] == ["エビの岸壁", "Lighthouse", "天空タワー"]
    assert short_name(3, of=mine) == "エビの"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("version = 2\nnovelty = 1", 'It is in format "2"'),
        ("price = 1", '"price" is not a known key'),
        ("names = 1", "names must be a table"),
        ('[names]\npurple = ["a"]', '"names.purple" is not a known key. The keys here are: brown, sky'),
        ('[names]\nbrown = ["a"]', "names.brown must be a list of 2 names"),
        ('[names]\nbrown = ["a", 2]', "names.brown must be text"),
        ('[ja.short_names]\nbrown = ["a", "あいうえ"]', "ja.short_names.brown must be text, 1 to 6 cells"),
        ('title = "\\u001b[31m"', "title holds the invisible character U+001B"),
        ('title = "Wide ' + "x" * 20 + '"', "title must be text, 1 to 24 cells"),
        ('[colours]\nred = "crimson"', 'colours.red must be a colour such as "#ff8800", not "crimson"'),
        ('[art]\nbackdrop = "..z.."', 'art.backdrop uses "z"'),
        (f'[art]\nbackdrop = "{"." * 57}"', "at most 16 rows of 56 pixels"),
        ('[art.colours]\nab = "#fff"', "one letter or digit"),
        ('[names]\ngo = ["a"]', "names.go must be text"),
        ('[cards.chest]\nfee = "Take {amount.real}"', 'cards.chest.fee has "{amount.real}"'),
        ('[cards.chest]\nfees = "x"', '"cards.chest.fees" is not a known key'),
        ("\ntitle = Mine", "line 2: This is not valid TOML"),
        pytest.param("#" * 100_001, "larger than the limit", id="too large"),
    ],
)
def test_a_fault_is_named_and_classic_city_stands_in(text, said):
    with pytest.raises(GameError) as fault:
        own_skin(text)
    assert said in str(fault.value) and "mine.toml" in str(fault.value)
    settings.override(skin="mine")
    assert skin().id == "classic" and said in str(skin_fault())


def test_a_pasted_no_break_space_is_a_space():
    assert own_skin('title = "Old\u00a0Town"').title == "Old Town"


def test_the_setting_is_a_name_and_never_a_path(home):
    put(home / "outside.toml", 'title = "Outside"')
    settings.override(skin="../outside")
    assert "There is no skin called" in str(skin_fault())


def test_a_visitor_sees_only_the_shipped_skins(monkeypatch):
    own_skin("")
    monkeypatch.setattr(OWNER, "at_home", False)
    assert list(skin_files()) == SHIPPED


async def test_the_preview_follows_the_cursor_and_the_choice_reaches_the_table_at_once():
    async with running(local_table("metropolis")) as user:
        before = user.position
        user.app.open_page(SkinPage(Skins()))
        await user.press("down")
        assert "Inari Path" in user.text and settings[SKIN] == "classic"
        await user.press("enter")
        assert "Kyoto" in user.text and "Gion" in user.text and user.position == before
    settings.load()
    assert settings[SKIN] == "kyoto"


async def test_a_broken_skin_is_listed_with_its_fault_and_can_be_mended_beside_the_preview():
    put(skins_folder() / "mine.toml", "titel = 1")
    async with running(SkinPage(Skins())) as user:
        await user.press("end")
        assert "This skin cannot be used" in user.text
        await user.press("enter")
        assert settings[SKIN] == "classic"
        put(skins_folder() / "mine.toml", 'title = "[b]Mended"')
        await user.press("r")
        assert "[b]Mended" in user.text and user.sheet.overflow == []


def london():
    own_skin(sample("skin-v1-london.toml"))
    settings.override(skin="mine")
    assert skin_fault() is None
    return skin()


def test_long_names_are_kept_and_never_shortened_to_the_same():
    town = london()
    assert town.name(14) == "Northumberland Avenue" and name_within(14, 12, of=town) == "Northumberl…"
    assert [short_name(square, of=town) for square in (1, 6, 16, 0, 4)] == [
        "Old Ke",
        "Angel",
        "Bow St",
        "Start",
        "Rates",
    ]
    for cells in range(3, 24):
        for form in (partial(name_within, of=town), partial(short_name, of=town)):
            names = {form(square, cells) for square in (*DEEDS, 0, 2, 4, 7, 10, 20, 30, 38)}
            assert len(names) == 36 and max(map(width_of, names)) <= cells


def test_any_names_stay_apart_at_any_width():
    random = Random(1)
    parts = ["Park", "park", "Parkway", " ", "1", "2", "東", "東京", "é", "🇬🇧", "…"]
    for _ in range(300):
        names = {"".join(random.choices(parts, k=random.randint(1, 5))).strip() or "x" for _ in range(30)}
        cells = random.randint(3, 12)
        forms = shortened({name: [name] for name in sorted(names)}, cells)
        assert len(set(forms.values())) == len(names)
        assert all(0 < width_of(form) <= cells for form in forms.values())
        assert all(forms[name] == name for name in names if width_of(name) <= cells)


async def test_a_skin_renames_the_corners_the_taxes_the_decks_and_the_cards():
    london()
    async with running(table(midgame(at=(32, 24, 7, 35)), "0 roll", "* dice 2 2", "* card fine")) as user:
        assert all(
            word in user.text for word in ("Start", "Tower", "Rates", "GOSSIP", "[b]Clamped} Pay $15.")
        )
    async with running(table(midgame(at=(23, 24, 7, 35)), *TO_ORANGE), (120, 40)) as user:
        assert "taken to The Tower" in user.text and "jail" not in user.text.lower()


@pytest.mark.parametrize(
    "scene", ["deal", "buying", "auction", "assets", "trade", "debt", "crowded-overview"]
)
async def test_long_names_fit_the_smallest_table(scene):
    london()
    page, keys = SCENES[scene]()
    async with running(page) as user:
        await user.press(*keys.split())
        assert user.sheet.overflow == []


async def test_all_faults_are_listed_at_once():
    faults = 'titel = 1\n[names]\nbrown = ["a"]\nnavy = [1, 2]\n[colours]\nred = "x"\n[art]\nlot = "yzy"'
    put(skins_folder() / "mine.toml", faults)
    async with running(SkinPage(Skins()), (120, 40)) as user:
        await user.press("end")
        assert user.text.count("•") == 7
        assert all(key in user.text for key in ("titel", "names.brown", "names.navy", "colours.red", '"z"'))


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", SHIPPED)
def test_a_new_skin_is_its_source_and_its_short_names_follow_an_edit(name, language):
    def looks(it):
        squares = [(it.name(square), it.card_art(square).rows) for square in range(len(SQUARES))]
        cards = [it.card(deck, card) for deck in DECKS for card in DECKS[deck]]
        pixels = [it.backdrop.colours.get(pixel) for pixel in "".join(it.backdrop.rows)]
        return squares, cards, pixels, [(it.colour(group), it.colour_name(group)) for group in GROUPS]

    settings.override(language=language)
    source = load_skin(name)
    path = copy_skin(source, "Ours")
    assert looks(load_skin("ours")) == looks(source)
    assert (
        short_name(39, of=own_skin(path.read_text("utf-8").replace(source.name(39), "Mayfair"))) == "Mayfai"
    )


def test_a_new_skin_replaces_nothing_and_its_title_is_no_path():
    titles = ["Kyoto", "Kyoto", "../..", "NUL", 'a/"b"']
    paths = [copy_skin(load_skin("moon"), title) for title in titles]
    assert paths == [skins_folder() / f"{it}.toml" for it in ("kyoto-2", "kyoto-3", "skin", "nul-2", "a-b")]
    assert [load_skin(path.stem).title for path in paths] == titles


async def test_a_new_skin_is_made_from_the_one_at_the_cursor():
    async with running(SkinPage(Skins())) as user:
        await user.press("down", "n", "enter")
        assert "Type a title" in user.text
        await user.type("Our Town")
        await user.press("enter")
        assert "any editor" in user.text
        await user.press("enter", "enter")
    assert (settings[SKIN], skin().name(39)) == ("our-town", "Gion Quarter")
