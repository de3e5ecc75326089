"""What the scenarios leave out: the options' limits, the sets, and rules that meet."""

import pytest

from engine import BadPosition, BadSetup
from engine.arena import simulate
from engine.match import Match
from engine.record import Player
from metropolis import GAME, Bundle, View, events
from metropolis.options import LIMITS, SETS, STANDARD
from tests.metropolis.invariants import mix
from tests.metropolis.positions import colour, events_of, listed, owned, play, position


@pytest.mark.parametrize("name", STANDARD._fields)
def test_a_bad_value_is_refused_by_name(name):
    least, most = LIMITS.get(name, (1, 0))
    for value in (least - 1, most + 1, "yes", 1.5, *([True] if name in LIMITS else [None])):
        with pytest.raises(BadSetup, match=f"^{name} must be"):
            GAME.start(2, {name: value})


@pytest.mark.parametrize("name", ["fast", 3, None, ["quick"]])
def test_an_unknown_set_is_refused_with_the_known_ones(name):
    with pytest.raises(BadSetup, match=r"standard.*quick.*family"):
        GAME.start(2, {"rules": name})


def test_the_record_holds_a_sets_options_and_not_its_name():
    match = Match.new(GAME, [Player(name="A"), Player(name="B")], {"rules": "Quick", "deal": 1})
    assert match.record().options == {"deal": 1, "end_after": 1, "max_rounds": 30}


def test_a_sets_round_limit_beats_the_arenas():
    tally = simulate(GAME, ["random"] * 2, 3, jobs=1, options={"rules": "quick", "start_cash": 10_000})
    assert tally.rounds <= 3 * SETS["quick"]["max_rounds"]


def test_a_card_to_go_pays_the_bonus():
    state = position(at=[4], options={"go_bonus": True, "salary": 300})
    assert play(state, "0 roll", "* dice 1 2", "* card go").cash[0] == 2100


def test_two_ones_pay_in_jail_but_not_for_the_utility_card():
    options = {"snake_eyes": 100}
    assert play(position(at=[10], jail=[0], options=options), "0 roll", "* dice 1 1").cash[0] == 1600
    state = position({12: owned(1)}, at=[4], options=options)
    assert play(state, "0 roll", "* dice 1 2", "* card utility", "* dice 1 1").cash == (1480, 1520)


def test_the_utility_card_throws_no_dice_for_a_jailed_owner():
    state = position({12: owned(1)}, at=[4, 10], jail=[None, 0], options={"jail_rent": False})
    drawn = play(state, "0 roll", "* dice 1 2")
    assert events.RentWaived(0, 1, 12, "jail") in events_of(drawn, "* card utility")
    assert play(drawn, "* card utility").turn == 1


def test_a_debt_reaches_the_pot_only_when_it_is_paid():
    state = play(position({39: owned(0)}, cash=[10], options={"parking_pot": True}), "0 roll", "* dice 1 3")
    assert (View(state).pot, View(play(state, "0 mortgage 39", "0 pay")).pot) == (0, 200)


def test_without_auctions_a_bankrupts_deeds_stay_with_the_bank():
    state = position({1: owned(0, mortgaged=True)}, 3, {"auctions": False}, cash=[0])
    after = play(state, "0 roll", "* dice 1 3", "0 appeal", "1 pass", "2 pass", "0 bankrupt")
    assert (after.phase, after.turn, after.position()["deeds"]) == ("turn", 1, {})


def test_going_to_jail_is_no_lap():
    start = GAME.from_position({"players": [{"at": 27, "lapped": False}, {}]}, 2, {"first_lap": True})
    assert not View(play(start, "0 roll", "* dice 1 2")).lapped(0)
    with pytest.raises(BadPosition, match="first_lap"):
        GAME.from_position(start.position(), 2)


def test_an_uneven_hotel_still_needs_four_houses_in_the_bank_to_break():
    full = colour("sky", 1, 4) | colour("pink", 1, 4) | colour("navy", 1, 3)
    state = position(full | {1: owned(0, 5), 3: owned(0, 1)}, options={"even_building": False})
    assert listed(state) == {"0 roll", "0 build 3", "0 sell 3", "0 raze brown"}


def test_without_floors_any_cash_is_a_price():
    view = View(position({39: owned(1)}, cards=[[], ["chest"]], options={"price_floors": False}))
    for wanted in (Bundle([39]), Bundle(cards=["chest"])):
        assert view.terms(0, 1, Bundle(), wanted).pay == range(1, 1501)


@pytest.mark.parametrize("seed", range(12))
def test_the_cpus_play_any_mix_legally(seed):
    players = [Player(name=level, kind=f"cpu:{level}") for level in ("random", "easy", "normal", "hard")]
    match = Match.new(GAME, players, mix(seed) | {"max_rounds": 25}, seed=seed)
    match.run()
    assert match.result.reason == "rules"
