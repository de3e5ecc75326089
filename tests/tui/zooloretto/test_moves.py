"""Every kind of move, by keys and by mouse, checked against the position."""

import pytest

from tests.tui.driver import SIZES, running
from tests.tui.zooloretto.positions import FIVE, PAIR, at_table, played, position, table_at, zoo
from tui.prefs.settings import settings
from tui.zooloretto.play.targets import PILE, place_target, tile_target, truck_target


def pen(user, number, seat=0):
    return user.position["zoos"][seat]["enclosures"][number]


def barn(user, seat=0):
    return user.position["zoos"][seat]["barn"]


def coins(user):
    return [each["coins"] for each in user.position["zoos"]]


async def click(user, target):
    """Click where the board has drawn this."""
    user.app.paint()
    await user.click(user.page.view.anchors[target])


async def choose(user, words):
    """Move the panel's cursor to the row with these words."""
    for _ in range(20):
        if any(words in row.partition("│ ▸ ")[2] for row in user.text.splitlines()):
            return
        await user.press("down")
    raise AssertionError(f"No row {words!r} in:\n{user.text}")


# By keys


async def test_enter_draws_and_the_arrows_pick_the_truck():
    async with at_table(PAIR | {"trucks": [[], ["panda:f"], []], "bag": {"camel": 4, "leopard": 6}}) as user:
        await user.press("enter")
        (tile,) = user.position["hand"]
        await user.press("right", "right", "left", "enter")
        assert user.position["trucks"] == [[], [tile, "panda:f"], []]
        assert user.position["turn"] == 1


async def test_a_number_chooses_the_truck_or_enclosure_being_chosen_and_otherwise_opens_a_zoo():
    async with at_table(FIVE) as user:
        await user.press("2")
        assert user.page.view.focus == 1
        await user.press("2", "t", "5")
        assert "already taken truck 5" in user.text and user.page.view.focus == 0
        await user.press("2", "4")
        assert "no enclosure 4" in user.text
        await user.press("3", "1")
        assert played(user) == ["0 take 1", "0 place kangaroo e2", "0 place panda:f e0"]
        await user.press("d", "4")
        assert played(user)[-1] == "1 load 3"


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("start", [PAIR, FIVE])
async def test_the_loading_panel_cuts_no_name(start, language):
    settings.override(language=language)
    page = table_at(start, ["0 draw", "* tile panda"])
    page.cast.players[0] = page.cast.players[0].model_copy(update={"name": "Maximiliana"})
    async with running(page) as user:
        assert "…" not in user.text and user.sheet.overflow == []


async def test_a_truck_is_placed_tile_by_tile_and_played_as_one_decision():
    async with at_table(PAIR) as user:
        await user.press("t")
        await choose(user, "Fru Pa♀")
        await user.press("enter")
        if "female panda" not in user.text:
            await user.press("space")
        await choose(user, "1: with pandas")
        assert "A young is born." in user.text
        await user.press("enter")
        assert played(user) == [] and "Pa°" in user.text
        await choose(user, "Beside enclosure 3")
        await user.press("enter")
        assert pen(user, 0)["animals"] == ["panda"] * 4 + ["panda:young"]
        assert pen(user, 2)["stalls"] == ["barrow"]
        await user.press("u")
        assert played(user) == [] and "Your turn" in user.text


@pytest.mark.parametrize(
    "keys", [["t", "a"], ["t", "enter", "a"], ["t", "enter", "enter", "a"], ["t", *["enter"] * 3]]
)
async def test_the_best_truck_and_places_are_preselected_and_one_key_does_them_all(keys):
    async with at_table(PAIR) as user:
        await user.press(*keys)
        assert len(pen(user, 0)["animals"]) == 5
        assert "barrow" not in barn(user) and user.position["turn"] == 1


async def test_a_truck_of_coins_is_taken_at_once():
    async with at_table(PAIR) as user:
        await user.press("t", "home", "enter")
        assert played(user) == ["0 take 0"] and coins(user) == [4, 2]


@pytest.mark.parametrize("keys", [["o"], ["escape", "escape"], ["u", "u"]])
async def test_a_player_can_start_over_until_the_last_tile(keys):
    async with at_table(PAIR) as user:
        await user.press("t")
        before = user.text
        await user.press("enter", "enter", *keys)
        assert user.text == before and played(user) == []


async def test_a_game_resumed_with_tiles_in_hand_goes_on_placing_them():
    async with at_table(PAIR, ["0 take 1"]) as user:
        before = user.text
        await user.press("enter", "o")
        assert user.text == before
        await user.press("a")
        assert user.position["hand"] == [] and len(pen(user, 0)["animals"]) == 5


@pytest.mark.parametrize(
    ("key", "rows", "move", "purses"),
    [
        ("m", ["flamingo", "2: with flamingos"], "0 move flamingo e1", [2, 2]),
        ("m", ["snack bar", "Beside enclosure 3"], "0 move snacks e2", [2, 2]),
        ("s", ["Enclosure 2", "Enclosure 1"], "0 swap e0 e1", [2, 2]),
        ("s", ["Ca  ×1", "Enclosure 2"], "0 swap e1 barn camel", [2, 2]),
        ("b", ["Fl♀", "Enclosure 3"], "0 buy 1 flamingo:f e2", [1, 3]),
        ("b", ["Pop", "Barn"], "0 buy 1 popcorn barn", [1, 3]),
        ("c", ["snack bar"], "0 discard snacks", [1, 2]),
        ("e", ["5 more spaces"], "0 expand", [0, 2]),
        ("f", ["Kio", "Beside enclosure 2"], "0 shift kiosk e0 e1", [2, 2]),
        ("f", ["Kio", "Barn"], "0 shift kiosk e0 barn", [2, 2]),
    ],
)
async def test_a_money_action_is_a_source_then_a_target(key, rows, move, purses):
    async with at_table(PAIR, boxed=True) as user:
        table = user.page
        expected = table.state.apply(table.match.game.parse(move)).position()
        await user.press(key)
        for row in rows:
            assert played(user) == []
            await choose(user, row)
            shown = user.text
            await user.press("enter")
        assert user.position == expected and coins(user) == purses
        assert f"→ {expected['scores'][0]}, coins $3 → ${purses[0]}".replace("-", "−") in shown


async def test_a_forced_load_plays_itself_if_the_player_wants_that():
    settings.override(play_forced_moves=True)
    async with at_table(PAIR) as user:
        await user.press("d")
        assert played(user)[-1] == "0 load 2"


# By mouse


@pytest.mark.parametrize("size", SIZES)
async def test_a_click_on_the_pile_draws_and_two_on_a_truck_load_it(size):
    async with at_table(FIVE, size=size) as user:
        await click(user, PILE)
        await click(user, truck_target(3))
        assert user.position["phase"] == "load"
        await click(user, truck_target(3))
        assert played(user)[-1] == "0 load 3" and len(user.position["trucks"][3]) == 2


@pytest.mark.parametrize("size", SIZES)
async def test_a_truck_is_taken_and_placed_on_the_board(size):
    async with at_table(FIVE, size=size) as user:
        await click(user, truck_target(3))
        assert "Score 9 → 7" in user.text
        await click(user, truck_target(3))
        await click(user, place_target(0, "e0"))
        assert "home to the panda" in user.text and played(user) == []
        await click(user, place_target(0, "barn"))
        assert played(user) == ["0 take 3", "0 place camel:m barn"] and "camel:m" in barn(user)


async def test_the_buttons_start_over_and_place_everything():
    async with at_table(PAIR) as user:
        await click(user, truck_target(1))
        for button in ("⏎ Take", "⏎ Place", "Start over"):
            await user.click(button)
        assert played(user) == [] and "Take a truck" in user.text
        await user.click("Best for all")
        assert len(pen(user, 0)["animals"]) == 5


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("targets", "move"),
    [
        ([tile_target(0, "barn", "camel"), place_target(0, "e2")], "0 move camel e2"),
        ([place_target(0, "e0"), place_target(0, "e1")], "0 swap e0 e1"),
        ([place_target(0, "e1"), tile_target(0, "barn", "camel")], "0 swap e1 barn camel"),
        ([tile_target(1, "barn", "popcorn"), place_target(0, "e2")], "0 buy 1 popcorn e2"),
        ([tile_target(0, "e0", "kiosk"), place_target(0, "e2")], "0 shift kiosk e0 e2"),
        (["Discard a tile", "Discard a tile", tile_target(0, "barn", "snacks")], "0 discard snacks"),
        ([place_target(0, "e3")], "0 expand"),
    ],
)
async def test_money_actions_are_clicked_on_the_board(size, targets, move):
    async with at_table(PAIR, size=size, boxed=True) as user:
        expected = user.page.state.apply(user.page.match.game.parse(move)).position()
        for target in targets:
            assert played(user) == []
            await (user.click(target) if isinstance(target, str) else click(user, target))
        if not played(user):
            await user.click("⏎ Pay")
        assert user.position == expected


# What cannot be done


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("d", "every truck in the middle is full"),
        ("m", "Your barn is empty."),
        ("s", "no two groups of different species"),
        ("b", "this costs $2, and you have $1"),
        ("e", "this costs $3, and you have $1"),
    ],
)
async def test_an_action_that_cannot_be_done_says_why(key, reason):
    full = position([zoo(coins=1), zoo()], ["coin", "coin coin", "coin coin coin"])
    async with at_table(full) as user:
        await user.press(key)
        assert reason in user.text and played(user) == [] and not user.page.panels


@pytest.mark.parametrize(
    ("keys", "target", "reason"),
    [
        ([], truck_target(4), "already taken truck 5"),
        (["d"], truck_target(1), "no room on truck 2"),
        (["b", "home", "enter"], place_target(0, "e1"), "home to the flamingo"),
        (["s", "home", "enter"], place_target(0, "e3"), "has no enclosure 4"),
    ],
)
async def test_a_click_on_what_is_not_lit_says_why(keys, target, reason):
    async with at_table(FIVE) as user:
        await user.press(*keys)
        before = user.position
        await click(user, target)
        assert reason in user.text and user.position == before
