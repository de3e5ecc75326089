import gc
import multiprocessing
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction

import pytest

from engine import CHANCE, BadFile, BadSetup, GameError, game_names
from engine.arena import simulate
from engine.arena.tally import FORFEITS_KEPT
from engine.record_file import open_match
from tests.engine.arena import bots
from tests.engine.arena.bots import entrant

FIELD = ["normal", "random", "random"]


def saved(folder):
    return [open_match(file) for file in sorted(folder.iterdir())]


def test_a_third_game_is_found_by_its_entry_point_and_plays():
    assert "pig" in game_names()
    normal, random = simulate("pig", ["CPU:Normal", " random"], 60, jobs=1).players
    assert (normal.label, random.label) == ("normal", "random")
    assert normal.wins + random.wins == 60
    assert normal.interval[0] > 0.5


def test_entrants_rotate_through_the_seats_with_the_same_dice(tmp_path):
    simulate("pig", FIELD, 6, jobs=1, save=tmp_path / "out")
    matches = saved(tmp_path / "out")
    assert [[player.level for player in match.players].index("normal") for match in matches] == [0, 1, 2] * 2
    dice = [[move for _, move in match.history if move.seat == CHANCE][:10] for match in matches]
    assert dice[0] == dice[1] == dice[2] != dice[3] == dice[4] == dice[5]


def test_equal_entrants_do_not_repeat_a_game(tmp_path):
    simulate("pig", ["random", "random"], 2, jobs=1, save=tmp_path / "out")
    first, second = saved(tmp_path / "out")
    assert first.record().moves != second.record().moves


def test_the_tally_is_that_of_the_records(tmp_path):
    tally = simulate("pig", FIELD, 20, jobs=1, save=tmp_path / "out", summarise=bots.last_round)
    matches = saved(tmp_path / "out")
    winners = Counter(match.players[match.state.winners[0]].name for match in matches)
    assert [player.wins for player in tally.players] == [
        winners[name] for name in ("normal 1", "random 2", "random 3")
    ]
    assert tally.moves == sum(len(match.history) for match in matches)
    assert tally.summaries == Counter(match.state.round for match in matches)
    assert tally.rounds == sum(tally.summaries.elements())


def test_a_seed_gives_one_result_however_the_games_are_spread():
    def run(seed=4, **where):
        field = [*FIELD, entrant(bots.Raises)]
        tally = simulate("pig", field, 41, seed=seed, summarise=bots.last_round, **where)
        return tally, [(forfeit.number, forfeit.position) for forfeit in tally.forfeits]

    expected = run(jobs=1)
    assert run(jobs=2) == run(jobs=3) == expected
    with ThreadPoolExecutor(2) as threads:
        assert run(executor=threads) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as spawned:
        assert run(executor=spawned) == expected
    assert run(seed=5, jobs=1) != expected


def test_quick_games_with_the_same_dice_stay_in_one_batch(monkeypatch):
    monkeypatch.setattr("engine.arena.running.BATCH_SECONDS", 3600)
    counts = []
    simulate("pig", FIELD, 100, jobs=1, progress=lambda tally: counts.append(tally.games))
    batch_ends = [count for count in counts if 2 < count < 96]  # The first and last games go one by one.
    assert batch_ends and all(count % len(FIELD) == 0 for count in batch_ends)


def test_the_cap_ends_a_game_by_score_and_a_shared_win_is_split():
    tally = simulate("pig", FIELD, 2, jobs=1, move_cap=1)
    assert tally.endings == {"move-cap": 2} and tally.moves == 2
    assert [player.exact_wins for player in tally.players] == [Fraction(2, 3)] * 3


def test_metropolis_has_a_round_limit_unless_told_otherwise_and_knockouts_are_counted(tmp_path):
    tally = simulate("metropolis", ["random", "random"], 4, jobs=1, save=tmp_path / "out")
    matches = saved(tmp_path / "out")
    assert matches[0].header.options == {"max_rounds": 200}
    assert tally.knockouts == sum(bool(match.state.position()["out"]) for match in matches) > 0
    assert simulate("metropolis", ["random", "random"], 4, jobs=1, options={"max_rounds": 2}).rounds == 8


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        (bots.Raises, "raised ZeroDivisionError"),
        (bots.Exits, "raised SystemExit"),
        (bots.Silent, 'chose "None"'),
        (bots.Cheats, 'chose "* die 6"'),
        (bots.CannotStart, "raised RuntimeError: no weights"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_run_goes_on(kind, said, tmp_path):
    tally = simulate("pig", ["normal", entrant(kind)], 10, jobs=1, save=tmp_path / "out")
    assert tally.games == tally.endings["forfeit"] == tally.players[1].forfeits == tally.players[0].wins == 10
    assert len(tally.forfeits) == FORFEITS_KEPT
    forfeit = tally.forfeits[1]
    assert (forfeit.number, forfeit.entrant, forfeit.seat) == (2, 1, 0)
    assert said in str(forfeit.fault)
    assert ("bots.py" in forfeit.trace) == ("raised" in said) and "polling.py" not in forfeit.trace
    match = open_match(forfeit.file)
    assert match.state.position() == forfeit.position
    assert (match.result.reason, match.result.forfeited) == ("forfeit", 0)


def test_saving_overwrites_nothing(tmp_path):
    mine = tmp_path / "out" / "pig-0-000001.json"
    mine.parent.mkdir()
    mine.write_text("mine")
    for _ in range(2):
        simulate("pig", FIELD, 2, jobs=1, save=mine.parent)
    assert mine.read_text() == "mine"
    assert len(list(mine.parent.iterdir())) == 5


def test_a_folder_that_cannot_be_made_is_refused_before_any_game(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(BadFile, match="A file is in the way"):
        simulate("pig", FIELD, 2, save=tmp_path / "out", progress=pytest.fail)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"game": "chess"}, "The games are: metropolis, pig, zooloretto"),
        ({"entrants": ["normal", "genius"]}, "The levels are: random, normal"),
        ({"entrants": ["normal"]}, "2 to 4 players"),
        ({"options": {"gaol": 1}}, "The options are: goal"),
        ({"games": 0}, "games must be at least 1"),
        ({"jobs": 0}, "jobs must be at least 1"),
    ],
)
def test_a_bad_run_is_refused(change, said):
    with pytest.raises(BadSetup, match=said):
        simulate(**{"game": "pig", "entrants": FIELD, **change})


@pytest.mark.parametrize("jobs", [1, 2])
def test_progress_is_always_the_result_of_the_first_games(jobs):
    seen = []
    tally = simulate("pig", FIELD, 30, jobs=jobs, progress=seen.append)
    assert seen[0].games == 0 and seen[-1] == tally
    assert seen[3] == simulate("pig", FIELD, seen[3].games, jobs=1)


def test_an_interruption_ends_even_a_worker_that_hangs():
    def interrupt(tally):
        raise KeyboardInterrupt

    before = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt):
        simulate("pig", ["normal", entrant(bots.Hangs)], 100, jobs=2, progress=interrupt)
    assert set(multiprocessing.active_children()) <= before


def test_a_dead_worker_is_a_clear_error():
    with pytest.raises(GameError, match="worker process died"):
        simulate("pig", ["normal", entrant(bots.Dies)], 10, jobs=2)


def test_memory_stays_flat_even_when_every_game_is_forfeited():
    blocks = []

    def note(tally):
        if (tally.games >= 300 and not blocks) or tally.games == 1500:
            gc.collect()
            blocks.append(sys.getallocatedblocks())

    simulate("pig", ["normal", entrant(bots.Silent)], 1500, jobs=1, progress=note)
    assert blocks[1] - blocks[0] < 500
