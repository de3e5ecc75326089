"""Building, selling, razing, mortgaging and lifting, as one plan."""

from tests.tui.driver import running
from tests.tui.metropolis.positions import deeds, midgame, played, table


def houses(user, *squares):
    return [user.position["deeds"][str(square)]["houses"] for square in squares]


async def test_a_whole_plan_is_previewed_confirmed_and_undone_at_once():
    async with running(table()) as user:
        await user.press("b", *["right"] * 4, "end", "m")
        assert all(words in user.text for words in ("$640 → $340", "17 houses", "$20 → $150"))
        assert played(user) == []
        await user.press("enter")
        assert houses(user, 11, 13, 14) == [2, 1, 1] and user.position["deeds"]["25"]["mortgaged"]
        assert user.position["players"][0]["cash"] == 340
        await user.press("u")
        assert played(user) == []


async def test_what_cannot_be_done_says_why():
    async with running(table()) as user:
        await user.press("b", *["right"] * 7)
        assert "That takes $100 in cash" in user.text
        await user.press("m")
        assert "Sell the pink buildings first" in user.text
        await user.press("c", "down", "down", "down", "right")
        assert "Building needs every orange lot" in user.text
        await user.press("escape")
        assert played(user) == [] and "Ada: your move" in user.text


async def test_selling_razing_and_lifting():
    more = {**deeds(0, 11, 13, 14, houses=2), **deeds(0, 25, mortgaged=True)}
    async with running(table(midgame(more=more))) as user:
        await user.press("b", "left", "left", "enter")
        assert sorted(houses(user, 11, 13, 14)) == [1, 1, 2]
        await user.press("b", "r", "end", "right", "enter")
        assert played(user)[2:] == ["0 raze pink", "0 unmortgage 25"]
        assert user.position["players"][0]["cash"] == 640 + 300 - 110


async def test_only_the_next_to_roll_may_mortgage():
    async with running(table()) as user:
        await user.press("w", "b", "m")
        assert "who is about to roll" in user.text


async def test_in_a_shortage_a_hotel_can_only_be_razed():
    held = {**deeds(0, 1, 3, houses=5), **deeds(1, 6, 8, 9, 11, 13, 14, 37, 39, houses=4)}
    async with running(table({"players": [{}, {}], "deeds": held})) as user:
        await user.press("b", "left")
        assert "Breaking a hotel needs four houses" in user.text
        await user.press("r", "enter")
        assert houses(user, 1, 3) == [0, 0]


async def test_building_by_mouse_alone():
    async with running(table()) as user:
        await user.click("Build or mortgage")
        await user.click(" + ", nth=1)
        await user.click("Confirm")
        assert played(user) == ["0 build 13"]


async def test_a_plan_survives_another_players_move():
    async with running(table()) as user:
        await user.press("b", "right")
        game = user.page
        game.match.play(game.match.game.parse("3 build 6"))
        game.wake()
        await user.settle()
        await user.press("enter")
        assert played(user) == ["3 build 6", "0 build 11"]
