"""The menu is short, and leads to every row."""

from tests.tui.driver import local_table, running


async def assert_short_and_whole(user):
    await user.press("escape")
    menu = user.page.dialogs[-1].draft
    top, reached = menu.ask().choices, set()
    assert len(top) <= 10
    for row in top[1:]:
        reached |= {it.id for it in row.run().ask().choices[:-1]} if str(row.words)[-1] == "…" else {row.id}
    assert reached == {it.id for it in menu.rows() if it.why_not is None} and len(reached) > 12


async def test_at_home():
    async with running(local_table("metropolis", position={})) as user:
        await assert_short_and_whole(user)


async def test_in_a_replay():
    async with running(local_table("zooloretto", moves=["0 draw"])) as user:
        user.page.open(user.page.session.result_choices()[-1].run())
        await user.settle()
        await assert_short_and_whole(user)


async def test_escape_leaves_a_group_with_the_cursor_on_it():
    async with running(local_table("metropolis", position={})) as user:
        await user.press("escape")
        await user.click("End or extend")
        assert "Resign" in user.text
        await user.press("escape")
        assert "Resign" not in user.text
        await user.press("enter")
        assert "Resign" in user.text
        await user.press("escape", "escape")
        assert not user.page.dialogs
