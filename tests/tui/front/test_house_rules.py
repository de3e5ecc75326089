"""Choosing house rules, keeping them, and seeing which are in force."""

import pytest

from metropolis import GAME
from metropolis.options import LIMITS, SETS, Rules
from tests.tui.driver import local_table, running
from tests.tui.front.savings import put, sample
from tests.tui.metropolis.positions import TO_ORANGE, midgame, played, table
from tests.tui.metropolis.test_board import square_text
from tui.metropolis.play.house_rules import HOUSE_RULES
from tui.play.setup.new_game import NewGame
from tui.play.setup.rule_sets import read_sets
from tui.prefs.folders import data_folder
from tui.prefs.settings import settings
from tui.screens.setup import SetupPage

EVERY_RULE = {name: not Rules._field_defaults[name] for name in Rules._fields} | {
    name: min(most, 10_000) for name, (_least, most) in LIMITS.items()
}


def sets_file():
    return data_folder() / "rule-sets" / "metropolis.json"


async def go_to(user, label):
    form = user.page.form
    form.listing.cursor = [str(row.label).strip() for row in form.rows()].index(label)
    await user.settle()


def test_every_option_has_a_row_and_the_engine_takes_every_value_offered():
    assert set(HOUSE_RULES) == set(Rules._fields)
    for name, rule in HOUSE_RULES.items():
        assert Rules._field_defaults[name] in rule.values
        assert all(getattr(GAME.rules({name: value}), name) == value for value in rule.values)


async def test_a_set_and_a_clock_reach_the_game_and_are_remembered():
    async with running(SetupPage(NewGame("metropolis"))) as user:
        await go_to(user, "Timed game")
        await user.press("right")
        assert "Finish the round" in user.text
        await go_to(user, "Rules")
        await user.press("right", "s")
        header = user.page.match.header
        assert header.options == SETS["quick"] and header.clock.finish_round
    assert SetupPage(NewGame("metropolis")).draft.choices.options == SETS["quick"]


async def test_a_household_saves_its_set_finds_it_again_and_deletes_it():
    async with running(SetupPage(NewGame("metropolis"))) as user:
        await go_to(user, "Free Parking pot")
        await user.press("right")
        await go_to(user, "Save these rules")
        await user.press("enter", *"QUICK", "enter")
        assert "built-in set" in user.text
        await user.press(*["backspace"] * 5, *"Ours", "enter")
    async with running(SetupPage(NewGame("metropolis"))) as user:
        await go_to(user, "Rules")
        await user.press("left")
        assert "Ours" in user.text and user.page.draft.choices.options == {"parking_pot": True}
        await go_to(user, "Delete this set")
        await user.press("enter", "y")
    assert read_sets(GAME).sets == []


def test_format_1_of_the_saved_sets_opens():
    put(sets_file(), sample("rule-sets-v1.json").replace("\n", "\r\n").encode("utf-8-sig"))
    assert [entry.name for entry in read_sets(GAME).sets] == ["Gran's way"]
    assert SetupPage(NewGame("metropolis")).draft.choices.options == {"parking_pot": True, "salary": 300}


async def test_a_damaged_file_of_sets_is_named_and_left_alone():
    damaged = sample("rule-sets-v1.json").replace("300", "3000")
    put(sets_file(), damaged)
    async with running(SetupPage(NewGame("metropolis")), (120, 40)) as user:
        await go_to(user, "Rules")
        assert "salary" in user.text and "1000" in user.text.replace(",", "")
        await user.press("s")
        assert user.page.match.header.options == {}
    assert sets_file().read_text("utf-8") == damaged


@pytest.mark.parametrize("language", ["en", "ja"])
async def test_every_row_and_every_rule_at_once_fit_the_smallest_window(language):
    settings.override(language=language)
    async with running(SetupPage(NewGame("metropolis"))) as user:
        for _ in user.page.form.rows():
            await user.press("down")
            assert user.sheet.overflow == [] and "…" not in user.text
    async with running(local_table("metropolis", options=EVERY_RULE)) as user:
        for key in ("enter", "enter", "enter", "escape", "escape", "?"):
            assert user.sheet.overflow == []
            await user.press(key)


async def test_the_menu_and_the_rule_book_speak_of_this_game():
    async with running(table(None, *TO_ORANGE, options={"rules": "family"})) as user:
        await user.press("escape")
        assert "Rules: family" in user.text and "• no auctions" in user.text
        await user.press("escape", "?")
        assert "In this game: There are no auctions" in user.text
        await user.press("home")
        assert "This game's rules" in user.text and "salary twice" in user.text


async def test_the_board_shows_the_pot_the_salary_and_who_has_not_been_round():
    options = {"parking_pot": True, "salary": 300, "first_lap": True}
    async with running(table(midgame(lapped=False) | {"pot": 125}, options=options)) as user:
        assert "$125" in square_text(user, 20)[1] and "$300" in square_text(user, 0)[1]
        assert [row for row in user.text.splitlines() if "first lap" in row and "Ada" in row]
        assert user.text.count("first lap") == 1


async def test_the_deal_waits_to_be_seen():
    async with running(local_table("metropolis", options={"deal": 2})) as user:
        await user.press("enter", "enter")
        assert "The deal" in user.text and user.text.count("▮") == 4
        await user.press("enter")
        assert "your move" in user.text and played(user)[-1].startswith("* deed")
