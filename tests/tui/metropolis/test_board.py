"""The ring, its motion, the banners and the log."""

import re
from itertools import combinations
from random import Random

import pytest

from engine.match import Match
from engine.record import Player
from metropolis import GAME, events, moves
from tests.tui.driver import NAMES, running
from tests.tui.metropolis.positions import TO_ORANGE, crowded, deeds, midgame, table
from tui.kit.canvas import Sheet
from tui.metropolis.play.narrator import MetropolisNarrator
from tui.metropolis.play.worth_history import MOST_SAMPLES, WorthHistory
from tui.metropolis.table.layout import lay_out, square_towards
from tui.players.cast import Cast
from tui.prefs.settings import settings


def square_text(user, square):
    sheet: Sheet = user.sheet
    x, y, width, height = lay_out(sheet.width, sheet.height - 2, len(user.page.match.players)).squares[square]
    return ["".join(row[x : x + width]) for row in sheet.chars[y + 1 : y + 1 + height]]


def overlap(first, second):
    return all(
        first[axis] < second[axis] + second[axis + 2] and second[axis] < first[axis] + first[axis + 2]
        for axis in (0, 1)
    )


def test_the_layout_fits_any_window_and_nothing_overlaps():
    random = Random(1)
    for width, height in [(80, 22), *((random.randint(80, 260), random.randint(22, 80)) for _ in range(60))]:
        layout = lay_out(width, height, random.randint(2, 6))
        boxes = [*layout.squares, *filter(None, layout[1:])]
        assert all(x >= 0 and y >= 0 and x + w <= width and y + h <= height for x, y, w, h in boxes)
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))


def test_the_cursor_follows_the_screen():
    assert [square_towards(0, -1, 0), square_towards(0, 0, -1), square_towards(15, 1, 0)] == [1, 39, 35]


async def test_squares_show_owners_buildings_mortgages_and_tokens():
    async with running(table()) as user:
        assert square_text(user, 1) == [" Mill ", "■⌂⌂⌂⌂ "]
        assert square_text(user, 3) == ["Tanner", "■HOTEL"]
        assert square_text(user, 37) == ["Crown ◆┓", "mtg    ┛"]
        assert square_text(user, 12) == ["┏■Power ", "┗    [●]"]
        assert square_text(user, 35) == [" East  ╮", "200(◆) ╯"]


async def test_a_crowd_covers_the_name_and_prisoners_stand_behind_bars():
    position = crowded()
    position["players"][2] = position["players"][3]
    async with running(table(position)) as user:
        assert square_text(user, 34) == ["(■◆★▼)●┓", "⌂⌂⌂⌂   ┛"]
        assert square_text(user, 10)[1] == "  ╫▲╫[●]"


async def test_dice_tumble_tokens_walk_and_money_changes_hands():
    game = table(midgame(at=(14, 24, 7, 35)), *TO_ORANGE)
    async with running(game):
        motion, (before, _move) = game.view.motion, game.match.history[1]
        rolled, walked, paid = game.match.events_at(1)[:3]
        motion.start_from(before)
        assert len({motion.dice for _ in motion.play(rolled)}) > 1 and motion.dice == (3, 4)
        assert [motion.at[0] for _ in motion.play(walked)] == list(range(15, 22))
        purses = [motion.cash[:2] for _ in motion.play(paid)]
        assert purses[0] != purses[-1] == [622, 933] and motion.changes == {0: -18, 1: 18}


@pytest.mark.parametrize(
    ("position", "before", "keys", "banner"),
    [
        (midgame(), TO_ORANGE, "a n n n n", "Ben's turn"),
        (midgame(), TO_ORANGE, "enter", "Synergy complete!"),
        (midgame(), (), "b right enter", "A new house on Rose Court"),
        (midgame(more=deeds(0, 11, 13, 14, houses=4)), (), "b right enter", "A new hotel on Rose Court"),
        (midgame(), (), "b m enter", "Rose Court is mortgaged"),
    ],
)
async def test_banners(position, before, keys, banner, monkeypatch):
    monkeypatch.setattr("tui.table.tabletop.BANNER_SECONDS", 3600)
    settings.override(banners=True)
    async with running(table(position, *before)) as user:
        await user.press(*keys.split())
        top_bar, _names, _marks, stage, *_rest = user.text.splitlines()
        assert (banner in top_bar) != (banner in stage) and user.page.acting is not None
        await user.resize(120, 40)
        assert banner in user.text.splitlines()[6]


async def test_jail_and_bankruptcy_have_banners_too():
    settings.override(banners=True)
    async with running(table()) as user:
        for event, words in (
            (events.Jailed(0, "card"), "goes to jail!"),
            (events.WentBankrupt(0, 1, 0, (), (), 0, 0), "is bankrupt"),
        ):
            user.page.view.animate(event)
            assert words in user.text


async def test_an_idle_table_has_no_timer():
    async with running(table(None, *TO_ORANGE)) as user:
        await user.press("enter")
        assert user.app._next_frame is None and user.page._tasks == {user.page.playback._task}


@pytest.fixture(scope="module")
def long_match():
    players = [Player(name=f"P{seat}", kind="cpu:random") for seat in range(4)]
    match = Match.new(GAME, players, {"max_rounds": 150}, seed=4)
    match.run()
    return match


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_move_and_event_of_a_long_game_can_be_told(long_match, language):
    settings.override(language=language)
    narrator, silent = MetropolisNarrator(Cast(long_match.players)), set()
    for index, (state, move) in enumerate(long_match.history):
        assert narrator.move(state, move)
        silent |= {type(event) for event in long_match.events_at(index) if not narrator.event(event)}
    assert silent <= {events.TurnBegan, events.Moved, events.Freed, events.AuctionWon, events.DebtPaid}
    assert any(isinstance(move, moves.Bankrupt) for _state, move in long_match.history)


def test_the_worth_chart_takes_few_samples_and_ends_at_the_moment_shown(long_match):
    history = WorthHistory()
    for shown in (len(long_match.history), 700, 0):
        series = history.up_to(long_match, shown)
        assert len(series[0]) <= MOST_SAMPLES + 1
        assert [values[-1] for values in series] == list(GAME.scores(long_match.state_at(shown)))


async def test_all_six_players_are_listed_above_the_skyline():
    async with running(table(crowded())) as user:
        assert all(name in user.text for name in NAMES)


async def test_without_colour_a_letter_tells_each_group(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(table(None, *TO_ORANGE)) as user:
        assert all(words in user.text for words in ("EForge", "EUnion", "D●Baker", "CCC DD R", "D: orange"))


async def test_a_utility_card_is_whole():
    async with running(table()) as user:
        await user.press("v")
        assert re.search("2 owned +10 × dice", user.text)


@pytest.mark.parametrize("size", [(44, 32), (80, 24), (120, 40)])
async def test_only_a_lone_person_is_called_you(size):
    async with running(table(seats=["human", *["cpu:easy"] * 3]), size) as user:
        assert re.findall(r"(\w+) you\b", user.text) == ["Ada"]
    async with running(table(), size) as user:
        assert not re.search(r"\w you\b", user.text)


async def test_a_drawn_card_names_its_player_and_goes_with_the_turn():
    doubles = table(midgame(at=(32, 24, 7, 35)), "0 roll", "* dice 2 2", "* card repairs")
    async with running(doubles, (120, 40)) as user:
        x, y = user.find("CHANCE")
        assert any("● Ada" in "".join(row[x - 8 : x + 14]) for row in user.sheet.chars[y : y + 6])
    async with running(table(midgame(at=(29, 24, 7, 35)), *TO_ORANGE, "* card repairs"), (120, 40)) as user:
        assert "CHANCE" not in user.text
