import pickle

import pytest

from tests.zooloretto.positions import LAST_ROUND, play, position, zoo
from zooloretto import GAME, ScoreLine, TruckView, View, events
from zooloretto import refusals as no


def test_the_score_opens_into_its_lines():
    sheet = zoo(
        "elephant " * 4,
        "chimp chimp barrow kiosk",
        "panda",
        "zebra " * 5 + "kiosk",
        barn="camel camel:m snacks",
    )
    assert View(position(sheet, players=5)).score_lines(0) == (
        ScoreLine("one_short", "e0", "elephant", 4, 5),
        ScoreLine("with_stall", "e1", "chimp", 2, 2),
        ScoreLine("too_empty", "e2", "panda", 1, 0),
        ScoreLine("full", "e3", "zebra", 5, 9),
        ScoreLine("stall", None, "barrow", 1, 2),
        ScoreLine("stall", None, "kiosk", 2, 2),
        ScoreLine("barn_species", "barn", "camel", 2, -2),
        ScoreLine("barn_stall", "barn", "snacks", 1, -2),
    )


def test_trucks_show_their_room_and_their_taker():
    assert View(play(position(trucks=["coin", "", "camel"]), "0 take 0")).trucks == (
        TruckView(0, 1, (), 0, taken=True, taken_by=0),
        TruckView(1, 2, (), 2, taken=False, taken_by=None),
        TruckView(2, 3, ("camel",), 2, taken=False, taken_by=None),
    )


def test_the_end_pile_shrinks_once_the_draw_pile_is_gone():
    view = View(position(bag=LAST_ROUND))
    assert (view.draw_pile, view.end_pile, view.last_round) == (0, 13, True)
    assert view.unseen["panda"] == 0 and "zebra" not in view.unseen


def test_the_boxed_rules_add_a_money_action_and_for_two_an_expansion():
    plain, boxed = View(position()), View(position(boxed=True))
    assert plain.costs == {"move": 1, "swap": 1, "buy": 2, "discard": 2, "expand": 3}
    assert boxed.costs == plain.costs | {"shift": 1}
    assert [[plot.place for plot in view.zoo(0).unopened] for view in (plain, boxed)] == [
        ["e3"],
        ["e3", "e4"],
    ]


def test_a_preview_shows_points_coins_and_births():
    state = position(zoo("panda panda panda panda:f", barn="panda:m"))
    preview = View(state).preview(GAME.parse("0 move panda:m e0"))
    assert (preview.points, preview.coins, preview.filled) == (3, 1, ("e0",))
    assert preview.births == (events.YoungBorn(0, "panda", "e0", "barn"),)
    assert preview.after == play(state, "0 move panda:m e0")


@pytest.mark.parametrize(
    ("state", "verb", "reason"),
    [
        (position(trucks=["coin", "coin coin", "coin coin coin"]), "draw", no.NoRoomOnTrucks()),
        (position(), "take", no.TrucksAreEmpty()),
        (position(), "move", no.BarnIsEmpty()),
        (position(), "discard", no.BarnIsEmpty()),
        (position(zoo("camel", "camel", "camel", barn="panda")), "move", no.NothingFits()),
        (position(), "swap", no.NoSwapPossible()),
        (position(zoo(barn="panda")), "buy", no.NothingForSale()),
        (position(zoo(coins=1), zoo(barn="panda")), "buy", no.TooFewCoins(2, 1)),
        (position(zoo("", "", "", "", coins=0)), "expand", no.FullyExpanded()),
        (position(zoo("kiosk")), "shift", no.StallsStay()),
        (position(boxed=True), "shift", no.NoStallToShift()),
        (play(position(), "0 draw"), "swap", no.TileComesFirst()),
    ],
)
def test_a_kind_of_move_that_is_impossible_says_why(state, verb, reason):
    assert View(state).why_none(verb) == reason


def test_an_enclosure_cannot_be_changed_and_survives_pickling():
    home = View(position(zoo("panda kiosk"))).zoo(0).enclosures[0]
    with pytest.raises(AttributeError):
        home.room = 9
    assert pickle.loads(pickle.dumps(home)) is home
