"""What the table offers besides moves, line by line."""

import pytest

from engine.record_file import read_record
from tests.tui.driver import local_table
from tests.tui.plain.listener import heard, heard_from, moves
from tests.tui.table.test_evening import full_disk
from tui.play.guided import GuidedSession


async def test_a_cpu_plays_for_one_who_rests_until_the_next_line():
    game = local_table("zooloretto", ["human", "cpu:easy"])
    said = await heard(game, "rest", "")
    assert said.index("A CPU plays for you") < said.index("While you were away") and moves(game)
    assert [it.why for it in game.match.header.handovers] == ["rest", "back"]


@pytest.mark.parametrize("typed", [["minutes 2"], ["minutes", "2"], ["minutes 0", "minutes x", "minutes 2"]])
async def test_the_rest_of_the_line_answers_the_next_question(typed):
    game = local_table("metropolis", position={})
    said = await heard(game, *typed, "resign ben", "2")
    assert game.match.header.clock.limit == 120 and game.match.resigned() == [1], said


async def test_a_game_is_saved_under_another_name(tmp_path):
    game = local_table("zooloretto")
    await heard(game, "draw", f"save {tmp_path / 'Copy'}")
    assert read_record(tmp_path / "Copy.json").moves == moves(game) != []


@pytest.mark.parametrize("way_out", [["quit"], ["menu", "leave"], ["menu", "8"]])
async def test_leaving_asks_while_saving_fails(way_out, tmp_path):
    game = local_table("zooloretto")
    with full_disk():
        said = await heard(game, "draw", *way_out, "", "2", str(tmp_path / "kept"), "scores")
    assert said.count("the latest moves are lost") == 2 and "Ada 0" not in said
    assert read_record(tmp_path / "kept.json").moves == moves(game)


@pytest.mark.parametrize("interactive", [True, False])
async def test_a_person_is_offered_a_rematch_and_a_pipe_is_not(interactive):
    session = local_table("zooloretto").session
    said = await heard_from(session, "stop", "2", "", "1", interactive=interactive)
    assert (said.count("Zooloretto, round 1"), "Rematch" in said) == (1 + interactive, interactive)


async def test_the_guide_explains_and_turns_another_move_down():
    session = GuidedSession("metropolis")
    said = await heard_from(session, "", "mortgage 16", "guide", "", "")
    assert said.count("Guide 1 of") == 2 and "follow the guide" in said and session.done == 1


async def test_notation_with_its_seat_is_never_read_as_a_number():
    game = local_table(
        "zooloretto", moves=["0 draw", "* tile panda", "0 load 1", "1 draw", "* tile panda", "1 load 1"]
    )
    await heard(game, "0 take x", "0 take 1")
    assert moves(game)[6:] == ["0 take 1"]
