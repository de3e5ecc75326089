import pickle

import pytest

from engine import BadSetup, GameError, IllegalMove, load_game
from engine.core.chance import seeded_number
from engine.match import Match, Person
from engine.polling import MAX_FLOOR_MOVES, MAX_OFFERS
from engine.record import Player

METROPOLIS = load_game("metropolis")
BROWNS = {"deeds": {"1": {"owner": 1}, "3": {"owner": 1}, "5": {"owner": 0}, "15": {"owner": 2}}}


class Scripted:
    """Plays the first of its moves that is legal, and otherwise the game's fallback when it must."""

    def __init__(self, *texts):
        self.moves = [METROPOLIS.parse(text) for text in texts]

    def choose(self, state, seat, history):
        fallback = METROPOLIS.fallback(state) if state.to_act == seat else None
        return next((move for move in self.moves if state.is_legal(move)), fallback)


def match_of(*seats, game=METROPOLIS, seed=7, **keys):
    bots = {seat: bot for seat, bot in enumerate(seats) if not isinstance(bot, str)}
    players = [Player(name="P", kind=kind if isinstance(kind, str) else "cpu") for kind in seats]
    return Match.new(game, players, seed=seed, bots=bots, **keys)


def moves(match, verb=None):
    return [str(move) for _, move in match.history if verb in (None, move.verb)]


def play(match, *texts):
    for text in texts:
        match.play(match.game.parse(text))


def test_the_seeds_algorithm_is_pinned():
    assert seeded_number(7, "dice", 0) == 7798854353565851881
    city, zoo = (
        match_of("cpu:random", "cpu:random", game=load_game(name)) for name in ("metropolis", "zooloretto")
    )
    city.run(60)
    zoo.run(60)
    assert moves(city, "dice")[:3] == ["* dice 5 2", "* dice 2 2", "* dice 3 4"]
    assert moves(zoo, "tile")[:3] == ["* tile snacks", "* tile flamingo:f", "* tile elephant"]


def test_the_nth_roll_does_not_depend_on_who_plays():
    first, second = match_of("cpu:random", "cpu:random"), match_of("cpu:easy", "cpu:normal", "cpu:random")
    first.run(300)
    second.run(300)
    assert moves(first, "dice")[:25] == moves(second, "dice")[:25]


@pytest.mark.parametrize("name", ["metropolis", "zooloretto"])
def test_reloading_or_undoing_changes_nothing_that_follows(name):
    whole = match_of("cpu:normal", "cpu:normal", "cpu:easy", game=load_game(name))
    whole.run(200)
    reloaded = Match(whole.record().model_copy(update={"moves": moves(whole)[:77], "result": None}))
    reloaded.run(200)
    assert moves(reloaded) == moves(whole)
    reloaded.undo(31)
    reloaded.run(200)
    assert moves(reloaded) == moves(whole)
    assert reloaded.record().undos == 1


def test_without_a_seed_the_dice_differ():
    games = [match_of("cpu:random", "cpu:random", seed=None) for _ in range(2)]
    for match in games:
        match.run(200)
    assert moves(games[0], "dice")[:15] != moves(games[1], "dice")[:15]
    assert games[0].record().seed is None


def test_an_illegal_move_names_its_rule_and_changes_nothing():
    match = match_of("human", "human", "human", position=BROWNS)
    before = match.record()
    with pytest.raises(IllegalMove, match=r"rule M\d+"):
        play(match, "0 build 1")
    assert match.record() == before


def test_an_unknown_level_lists_the_known_ones():
    with pytest.raises(BadSetup, match="random, easy, normal, hard, expert"):
        match_of("human", "cpu:genius")


def test_other_bots_act_before_the_first_roll():
    match = match_of(Scripted(), Scripted("1 build 1"), Scripted(), position=BROWNS)
    match.run(2)
    assert moves(match) == ["1 build 1", "0 roll"]


def test_a_bots_offers_in_one_gap_are_bounded():
    nagger = Scripted("1 offer 0 give cash:150 get 5")
    match = match_of(Scripted("0 decline"), nagger, Scripted(), position=BROWNS)
    match.run(2 * MAX_OFFERS + 1)
    assert moves(match) == ["1 offer 0 give cash:150 get 5", "0 decline"] * MAX_OFFERS + ["0 roll"]


def test_a_bots_moves_in_one_gap_are_bounded():
    position = BROWNS | {"players": [{"cash": 100_000}, {}, {}]}
    match = match_of(Scripted("0 mortgage 5", "0 unmortgage 5"), Scripted(), Scripted(), position=position)
    match.run(MAX_FLOOR_MOVES + 1)
    assert moves(match).index("0 roll") == MAX_FLOOR_MOVES


def test_the_one_who_declines_keeps_the_floor():
    proposal, counter = "0 offer 2 give cash:150 get 15", "2 offer 0 give 15 get cash:400"
    match = match_of(
        Scripted(proposal, "0 accept"), Scripted(), Scripted("2 decline", counter), position=BROWNS
    )
    match.run(4)
    assert moves(match) == [proposal, "2 decline", counter, "0 accept"]


def test_only_a_person_who_asks_gets_the_floor():
    match = match_of(Scripted(), "human", Scripted(), position=BROWNS)
    assert str(match.next_move()) == "0 roll"
    match.ask_floor(1)
    assert (match.next_move(), match.person_to_act) == (None, 1)
    play(match, "1 build 1")
    assert match.next_move() is None
    match.give_up_floor(1)
    assert str(match.next_move()) == "0 roll"


def test_undo_gives_the_floor_back():
    match = match_of("human", "human", "human", position=BROWNS)
    play(match, "1 build 1", "0 roll", "* dice 5 5", "0 roll")
    match.undo(0)
    assert (moves(match), match.person_to_act) == ([], 1)


def test_a_player_who_resigns_is_played_by_a_cpu_and_ranks_last():
    position = {"players": [{"cash": 90_000}, {}, {}]}
    match = match_of("human", "human", "cpu", position=position, options={"max_rounds": 2})
    match.hand_over(1, "rest")
    match.hand_over(0, "resign")
    match.hand_over(0, "back")
    match.run()
    assert match.state.winners == (0,)
    assert match.result.places[0] == 3
    assert 0 not in match.result.winners
    assert Match(match.record()).result == match.result


@pytest.mark.parametrize(
    ("seats", "resigning", "places"),
    [
        (("human", "human"), [0], [2, 1]),
        (("human", "human", "human"), [0, 2], [3, 1, 2]),
        (("human", "cpu", "cpu"), [0], [3, 1, 2]),
    ],
)
def test_a_resignation_that_leaves_one_seat_or_no_person_ends_the_game(seats, resigning, places):
    match = match_of(*seats, position={"players": [{"cash": 9000 - seat} for seat in range(len(seats))]})
    for seat in resigning:
        assert not match.over
        match.hand_over(seat, "resign")
    assert (match.result.places, match.history) == (places, [])
    assert Match(match.record()).result == match.result


def test_a_bot_may_counter_the_person_who_holds_the_floor():
    counter = "1 offer 0 give 1 get cash:400"
    match = match_of("human", Scripted("1 decline", counter), "human", position=BROWNS | {"turn": 2})
    match.ask_floor(0)
    play(match, "0 offer 1 give cash:150 get 1")
    match.run()
    assert (moves(match)[1:], match.what_next()) == (["1 decline", counter], Person(0))


def test_bots_that_have_passed_are_not_asked_again():
    match = match_of("human", Scripted(), position={})
    match.passed(match.what_next())
    assert match.what_next() == Person(0)


@pytest.mark.parametrize("by_clock", [True, False])
def test_a_last_round_gives_everyone_as_many_turns(by_clock):
    match = match_of(Scripted(), Scripted(), Scripted(), position={"turn": 1}, minutes=1, finish_round=True)
    match.spend(60) if by_clock else match.last_round()
    match = Match(match.record(), match.bots)
    match.run()
    assert {move.seat for _, move in match.history if move.verb == "roll"} == {1, 2}
    assert (moves(match)[-1], match.result.reason) == ("* time", "rules")


@pytest.mark.parametrize("name", ["metropolis", "zooloretto"])
def test_any_game_can_be_stopped_and_counted(name):
    match = match_of("human", "human", game=load_game(name), position={} if name == "metropolis" else None)
    match.stop_and_count()
    match.run()
    assert match.over and Match(match.record()).result == match.result


def test_added_time_takes_back_the_last_round_and_can_start_a_clock():
    match = match_of("human", "human", position={"round": 30})
    match.last_round()
    match.add_time(600)
    assert (match.header.last_round, match.header.clock.left, match.rounds_left()) == (None, 600, 15)
    match.spend(700)
    match.add_time(60)
    assert (match.header.clock.left, match.what_next()) == (60, Person(0))


def test_a_bot_is_told_the_rounds_left_and_who_wants_no_offers():
    bot = Scripted()
    bot.rounds_left, bot.silenced = None, frozenset()
    match = match_of(bot, "human", position={"round": 20}, minutes=1)
    match.silenced = match.people
    match.spend(51)
    match.next_move()
    assert 0 < bot.rounds_left < 0.5 and bot.silenced == {1}


class Broken:
    def __init__(self, answer):
        self.answer = answer

    def choose(self, state, seat, history):
        return self.answer()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: None, "None"),
        (lambda: "0 roll", "not one of its moves"),
        (lambda: METROPOLIS.parse("0 buy"), "rule M"),
        (lambda: METROPOLIS.parse("1 build 1"), "not one of its moves"),
        (lambda: METROPOLIS.parse("* time"), "not one of its moves"),
    ],
)
def test_a_faulty_bot_forfeits(answer, cause):
    match = match_of(Broken(answer), "cpu", "cpu", position=BROWNS)
    match.run()
    result = Match(match.record()).result
    assert (result.reason, result.forfeited, result.places[0]) == ("forfeit", 0, 3)
    assert cause in result.fault
    with pytest.raises(GameError, match="over"):
        play(match, "0 roll")


def test_a_bot_that_moves_for_the_roller_is_told_that_it_was_asked_out_of_turn():
    match = match_of("cpu", Broken(lambda: METROPOLIS.parse("0 roll")), "cpu", position=BROWNS)
    match.run()
    assert match.result.forfeited == 1 and "asked out of turn" in match.result.fault


def test_the_cap_ends_a_game_by_score():
    match = match_of("cpu", "cpu")
    match.run(90)
    result = match.result
    assert (len(match.history), result.reason) == (90, "move-cap")
    assert result.scores[result.winners[0]] == max(result.scores)


def test_the_clock_calls_time_and_survives_a_save():
    match = match_of("human", "human", position={}, minutes=1)
    match.spend(59)
    match = Match(match.record())
    assert match.next_move() is None
    match.spend(1)
    match.run()
    assert (moves(match), match.result.winners) == (["* time"], [0, 1])


def test_a_records_bot_is_never_loaded(tmp_path):
    mark = tmp_path / "loaded"
    (tmp_path / "bot.py").write_text(f"open({str(mark)!r}, 'w')")
    match = match_of(f"cpu:{tmp_path}/bot.py", "cpu")
    match.run(50)
    assert (len(match.history), mark.exists()) == (50, False)


def test_a_poll_gives_the_same_answer_in_another_process():
    poll = match_of("cpu:hard", "cpu:hard", "cpu:hard", position=BROWNS).what_next()
    assert pickle.loads(pickle.dumps(poll)).answer() == poll.answer() is not None
