"""Time banks and days off, as a player sees them."""

import re

from tests.tui.online.friends import at_table, caught_up, client_of, online


async def test_a_preset_makes_a_table_with_a_bank(rig):
    async with online(rig) as user:
        await user.press("n")
        await user.click("Time bank")
        await user.press("right", "right")
        assert "brisk, 10 min" in user.text
        await user.press("enter")
        await user.sees("10 min + 5 s")
        setup = client_of(user).table.setup
        assert (setup.bank_seconds, setup.increment_seconds) == (600, 5)


async def test_every_clock_is_on_show_and_only_one_runs(rig):
    async with at_table(rig, position={}, bare=["Cleo"], bank_seconds=600) as (_ada, ben, _cleo):
        ben.page.session.game._status_at -= 100
        await ben.until(lambda: re.search(r"[^0]\d:\d\d  .\s10:00  .\s10:00", ben.text))


async def test_days_off_are_taken_from_the_menu_and_the_others_see_them(rig):
    async with at_table(rig, position={}, days_per_move=1) as (ada, ben):
        await ada.press("escape")
        await ada.click("Days off")
        await ada.type("3")
        await ada.press("enter")
        await caught_up(ada, ben)
        assert "4d 0h" in ben.text and "off until" in ben.text


async def test_a_shorter_limit_is_shown_beside_the_bank(rig):
    async with at_table(rig, position={}, bank_seconds=7200, decision_seconds=3000) as (_ada, ben):
        assert re.search(r"1[12]\d:\d\d/[45]\d:\d\d  .\s120:00", ben.text)
