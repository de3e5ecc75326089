"""Everything that a table offers, by numbers and short commands."""

from random import Random

import pytest

from tests.engine.games import played
from tests.tui.driver import local_table
from tests.tui.metropolis.positions import OFFER, PLEDGES, TO_HOTEL, TO_ORANGE, midgame, ruinous, table
from tests.tui.plain.listener import heard, heard_from, moves
from tui.play.replay.session import ReplaySession
from tui.prefs.settings import settings


@pytest.mark.parametrize(
    ("position", "before", "typed", "after"),
    [
        (None, (), ["5", "2 3", "4", "3", ""], ["0 build 11", "0 build 14"]),
        (None, (), ["５", "2 1", "1"], ["0 mortgage 11"]),
        (None, (), ["Build 13"], ["0 build 13"]),
        (None, (), ["4", "2 6", "3 3 4", "4", "$300", ""], ["0 offer 1 give 25,cash:300 get 5,31"]),
        (None, (OFFER,), [""], ["0 decline"]),
        (None, (OFFER,), ["3", "", "5 200", "9"], ["0 decline", "0 offer 1 give 14,25 get 21,cash:200"]),
        (None, TO_ORANGE, ["2", "100", "2"], ["0 auction", "0 bid 100", "1 pass"]),
        (ruinous(), (*TO_HOTEL, "0 appeal"), ["4", "3 6", "4 350", ""], [PLEDGES[1]]),
        (ruinous(), (*TO_HOTEL, *PLEDGES), [""], ["0 rescue 2,3"]),
    ],
)
async def test_numbers_lead_to_the_move(position, before, typed, after):
    game = table(position, *before)
    said = await heard(game, *typed)
    assert moves(game)[len(before) :] == after, said


async def test_a_limit_bids_until_it_is_passed():
    game = table(None, *TO_ORANGE, "0 auction")
    await heard(game, "4", "35", "20", "3", "3", "40")
    assert [move for move in moves(game) if " bid " in move] == [
        "0 bid 10",
        "1 bid 20",
        "0 bid 30",
        "1 bid 40",
    ]
    assert game.match.state.position()["deeds"]["19"]["owner"] == 1


async def test_a_cpu_accepts_the_deal_that_it_has_balanced():
    game = table(midgame(cash=(2000, 915, 180, 305)), seats=["human", *["cpu:normal"] * 3])
    await heard(game, "4", "3 3", "7", "")
    assert moves(game)[0].startswith("0 offer 1 give cash:") and moves(game)[1] == "1 accept"


async def test_another_person_acts_between_turns():
    game = table()
    said = await heard(game, "floor dai", "5", "2 5", "", "")
    assert "Dai: you have the floor" in said and moves(game)[0].startswith("3 build")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("me", "pink, 3 of 3: "),
        ("player c", "(Hotel)"),
        ("player zed", "Name one of the players: Ada, Ben, Cleo, Dai."),
        ("ahead", "9: Forge Avenue, $18 to Ben"),
        ("square mill", "Cleo owns it. Rent now: $160"),
        ("bank", "orange, 1 of 3: Clock Square."),
        ("scores", "Ada $"),
        ("rules", "Contents: 1 "),
        ("help", "hint: a strong player's move"),
        ("build 16", "orange"),
        ("1 roll", "Ben"),
        ("dance", "is no command and no move."),
        ("99", "Type one of these numbers: 1, 4, 5."),
        ("x" * 5000, "at most 1,000 characters"),
    ],
)
async def test_a_line_that_is_no_move_gets_an_answer_and_another_try(typed, answer):
    game = table()
    said = await heard(game, typed, "1")
    assert answer in said.split("Enter for 1.\n")[1] and moves(game)[0] == "0 roll"


async def test_undo_warns_once_and_says_what_it_took_back():
    game = local_table("zooloretto")
    said = await heard(game, "draw", "undo", "2", "redo", "undo", "hint")
    assert said.count("will not count") == 1 and said.count("Taken back for Ada: Draw a tile") == 2
    assert moves(game) == [] and game.match.header.hints == 1


async def test_trucks_are_numbered_as_they_are_spoken_of():
    game = local_table("zooloretto", ["human"] * 3)
    said = await heard(game, "", "load 3", "trucks", "3", "", "zoo ben")
    assert [move for move in moves(game) if move[0] != "*"][:3] == ["0 draw", "0 load 2", "1 take 2"]
    assert "truck 1: empty, with room for 3." in said and "Enclosure 1, " in said


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "make",
    [
        lambda: table(midgame(), seats=["human", "cpu:normal", "human", "cpu:easy"]),
        lambda: table(ruinous(), *TO_HOTEL, options={"auctions": False, "parking_pot": True}),
        lambda: local_table("zooloretto", ["human", "cpu:easy", "human"], options={"boxed": True}),
    ],
)
async def test_no_line_breaks_a_game(make, language):
    settings.override(language=language)
    words = "me player ahead square bank zoo tiles trucks again log back floor undo redo 120 -5 ² pause pause"
    lines = Random(1).choices([*words.split(), *"0123456789", *"111223", *[""] * 12], k=300)
    game = make()
    said = await heard(game, *lines)
    assert len(moves(game)) > 20 and "{" not in said


async def test_a_replay_goes_by_turns_and_answers_as_the_board_stood():
    match = played("zooloretto")
    said = await heard_from(ReplaySession(match), "", "trucks", "4", "go 99999", "3", "", "x")
    assert f"Move 3 of {len(match.history)}" in said and said.count("Move 0 of") == 2
    assert "with room for" in said and "Give a whole number" in said and " wins!" in said
