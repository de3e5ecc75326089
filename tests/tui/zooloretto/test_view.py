"""What the table shows: snapshots, any window, the zoos that can be opened, banners and the result."""

import pytest

from engine import load_game
from engine.match import Match
from engine.record import Player
from tests.tui.driver import SIZES, local_table, running
from tests.tui.zooloretto.positions import (
    FIVE,
    FULLEST,
    FULLEST_OF_FIVE,
    PAIR,
    at_table,
    last_turn,
    many,
    played,
    position,
    zoo,
)
from tui.kit.canvas import Canvas, Sheet
from tui.play.local import LocalSession
from tui.play.session import Session
from tui.prefs.settings import settings
from tui.table.page import Table
from tui.zooloretto.play.targets import place_target
from tui.zooloretto.table.barn import stack
from tui.zooloretto.table.layout import lay_out

TIED = last_turn(
    zoo(many("panda", 5) + "/ kiosk", barn="camel", coins=3),
    zoo("elephant / snacks", many("flamingo", 4), coins=1),
)
SCREENS = {
    "two-turn": (PAIR, []),
    "two-take": (PAIR, ["t"]),
    "two-swap": (PAIR, ["s", "enter"]),
    "two-fullest": (FULLEST, []),
    "two-fullest-score": (FULLEST, ["v"]),
    "two-result": (TIED, ["t", "enter"]),
    "five-turn": (FIVE, []),
    "five-load": (FIVE, ["d"]),
    "five-place": (FIVE, ["t", "enter"]),
    "five-buy": (FIVE, ["b"]),
    "five-unseen": (FIVE, ["n"]),
    "five-fullest": (FULLEST_OF_FIVE, []),
}


@pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size, snapshot):
    start, keys = SCREENS[name]
    async with at_table(start, size=size, boxed=start is FULLEST) as user:
        await user.press(*keys)
        assert user.picture() == snapshot


async def test_large_window(snapshot):
    async with at_table(FIVE, size=(160, 50)) as user:
        assert user.picture() == snapshot


@pytest.mark.parametrize("look", ["japanese", "ascii", "light", "no-colour"])
async def test_look(look, snapshot, monkeypatch):
    settings.override(
        language="ja" if look == "japanese" else "en",
        ascii=look == "ascii",
        theme="light" if look == "light" else "dark",
    )
    if look == "no-colour":
        monkeypatch.setenv("NO_COLOR", "1")
    async with at_table(FIVE) as user:
        await user.press("t", "enter")
        assert user.picture() == snapshot
        assert user.text.isascii() == (look == "ascii")


def paint(user, width, height):
    sheet = Sheet(width, height)
    user.page.paint(Canvas(sheet))
    return sheet


@pytest.mark.parametrize("looks", [{}, {"language": "ja"}, {"ascii": True, "currency": "CHF"}], ids=str)
@pytest.mark.parametrize("start", [FULLEST, FULLEST_OF_FIVE, TIED], ids=["two", "five", "end"])
async def test_nothing_is_cut_off_in_any_window_with_long_names(start, looks):
    settings.override(**looks)
    players = [Player(name=f"{seat}山田 太郎 [red]Wolfeschlegel") for seat in range(len(start["zoos"]))]
    match = Match.new(load_game("zooloretto"), players, {"boxed": True}, seed=1, position=start)
    flows = [[], ["enter"], ["v"], ["n"], ["t"], ["t", "enter"]]
    if start is not TIED:
        flows += [["b"], ["b", "enter"], ["s", "enter"], ["f", "enter"], ["c"], ["2"], ["d"]]
    async with running(Table(LocalSession.begin(match))) as user:
        for keys in flows:
            await user.press(*keys)
            for size in [(80, 24), (93, 31), (104, 39), (120, 40), (147, 47), (160, 50), (250, 70)]:
                assert paint(user, *size).overflow == [], (keys, size)
            if keys:
                await user.press(*["escape"] * len(user.page.panels))


@pytest.mark.parametrize("size", [(120, 40), (160, 50)])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
async def test_larger_windows_picture_every_rival(players, size):
    zoos = [zoo(), *(zoo(many(kind, 2)) for kind in ("panda", "camel", "leopard", "flamingo"))]
    async with at_table({"zoos": zoos[:players]}, size=size) as user:
        sheet = user.sheet
        for seat in range(1, players):
            x, y = user.page.view.anchors[place_target(seat, "e0")]
            assert {"▀", "▄", "█"} & {char for row in sheet.chars[y - 4 : y] for char in row[x - 3 : x + 6]}
        assert user.text.count("2/5") == players - 1 and user.text.count("10/6") == 1


@pytest.mark.parametrize("size", [(120, 38), (160, 48)])
@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_large_window_has_room_for_the_chat_beside_the_log_and_the_question(players, size):
    layout = lay_out(*size, players, 4, chat=True)
    assert layout.aside[3] >= 5 and layout.log[3] >= 7 and layout.panel[3] >= 12
    assert layout.aside[1] >= layout.log[1] + layout.log[3]


async def test_one_key_or_a_click_opens_any_zoo_in_the_smallest_window():
    async with at_table(FIVE) as user:

        def in_full():
            user.app.paint()
            return [seat for seat in range(5) if place_target(seat, "e0") in user.page.view.anchors]

        assert in_full() == [0]
        for key, seat in [("4", 3), ("tab", 4), ("shift+tab", 3), ("4", 0), ("２", 1)]:
            await user.press(key)
            assert in_full() == [seat]
        await user.click("Cleo")
        assert in_full() == [2]
        await user.press("t")
        assert in_full() == [0]
        await user.press("a")
        assert in_full() == [1]


async def test_the_score_opens_into_its_lines_for_any_zoo():
    async with at_table(FIVE) as user:
        await user.click("score 9")
        lines = [" ".join(row[45:].strip("│ ").split()) for row in user.text.splitlines()]
        assert {
            "1 Pa 1 each, by a stall +3",
            "2 Fl one short +4",
            "Le a species in the barn −2",
            "Total 9",
        } < set(lines)
        await user.press("2")
        assert "Score of ▲ Ben" in user.text and "full enclosure" in user.text
        await user.press("enter")
        assert "Your turn" in user.text and played(user) == []


async def test_the_unseen_tiles_and_the_piles_count_down():
    async with at_table(PAIR | {"bag": {"panda": 3, "camel:m": 2, "coin": 11}}) as user:
        await user.press("n")
        for words in ("Unseen tiles: 16", "0 ♂2 ♀0", "3 ♂0 ♀0", "($) 11", "draw pile  1", "end pile  15"):
            assert words in user.text
        await user.press("n", "d")
        assert "draw pile  0" in user.text and "last round" in user.text


async def test_each_truck_shows_its_worth_to_each_player_before_loading():
    start = position(
        [zoo(many("panda", 4)), zoo("camel", "flamingo", "leopard")],
        ["", "coin", ""],
        bag={"panda": 3, "coin": 9},
    )
    async with at_table(start, ["0 draw", "* tile panda"]) as user:
        rows = [row[45:].strip("│ ▸").split() for row in user.text.splitlines()]
        assert ["1", "+3", "$2", "−2"] in rows and ["2", "+3", "$3", "−2", "$1"] in rows


@pytest.mark.parametrize("width", [7, 11, 27, 42, 70])
def test_a_barn_stacks_its_tiles_until_they_fit(width):
    tiles = tuple(sorted(FULLEST["zoos"][0]["barn"]))
    stacks = stack(tiles, width, 2)
    assert all(each.y < 2 and each.x + 3 + len(each.figure) <= width for each in stacks)
    assert (tuple(tile for each in stacks for tile in each.tiles) == tiles) == (width > 11)
    assert (len(stacks) == 20) == (width >= 42)


@pytest.mark.parametrize(
    ("start", "keys", "banners"),
    [
        (PAIR, ["t", "a"], ["A young panda is born to ● Ada!", "● Ada fills an enclosure with pandas!"]),
        (
            position([zoo(), zoo(done=True)], ["coin", None, ""]),
            ["t", "a"],
            ["Round 2: the trucks are back."],
        ),
        (PAIR | {"bag": {"camel": 5, "coin": 11}}, ["d"], ["Last round!"]),
    ],
)
async def test_banners(start, keys, banners, monkeypatch):
    settings.override(banners=True)
    async with at_table(start) as user:
        seen, announce = [], user.page.announce
        monkeypatch.setattr("tui.table.tabletop.BANNER_SECONDS", 1000)
        user.page.announce = lambda words, colour, **brief: (
            seen.append(str(words).strip("♥ ")),
            announce(words, colour, **brief),
        )
        await user.press(*keys)
        assert seen == banners and banners[-1] in user.text


@pytest.mark.parametrize(
    ("coins", "words"),
    [
        (1, "● Ada wins! Tied on points, so coins decide: $4 against $1."),
        (9, "▲ Ben wins! Tied on points, so coins decide: $9 against $4."),
        (4, "share the win! They have the same points and the same coins."),
    ],
)
async def test_the_result_explains_a_tie(coins, words):
    async with at_table(last_turn(TIED["zoos"][0], TIED["zoos"][1] | {"coins": coins})) as user:
        await user.press("t", "enter")
        assert words in user.text
        await user.press("2")
        assert "Score of ▲ Ben" in user.text


class Distant(Session):
    """As online: moves are only sent, and there is no undo."""

    own_seats = (0,)
    sent = ()

    def submit(self, moves):
        self.sent = [*self.sent, moves]


async def test_a_distant_game_gets_the_truck_as_one_message_and_the_board_waits_for_it():
    match = local_table("zooloretto", position=PAIR).match
    async with running(Table(session := Distant(match))) as user:
        await user.press("t", "enter", "enter", "o", "enter", "enter")
        assert session.sent == ()
        await user.press("enter")
        (moves,) = session.sent
        assert [move.verb for move in moves] == ["take", "place", "place"]
        for move in moves:
            match.play(move)
        user.page.wake()
        await user.sees("Ben is thinking.")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_spectator_sees_every_frame_of_a_game_in_motion(size):
    source = local_table("zooloretto", ["cpu:random"] * 3, options={"boxed": True}, seed=4).match
    match = local_table("zooloretto", ["human"] * 3, options={"boxed": True}).match
    async with running(Table(Session(match)), size) as user:
        table, frames = user.page, set()

        async def show_frame(seconds):
            motion = table.view
            if len(match.history) < 70:
                assert paint(user, *size).overflow == []
                frames.update(
                    name for name in ("flight", "leaving", "marks", "coin_changes") if getattr(motion, name)
                )

        table.playback._wait = show_frame
        while len(match.history) < 70:
            source.play(move := source.next_move())
            match.play(move)
            table.wake()
            await user.settle()
        assert frames == {"flight", "leaving", "marks", "coin_changes"}
        assert table.view.state is match.state
