import pytest

from engine import BadPosition
from tests.zooloretto.positions import play, position, zoo
from zooloretto import GAME, View


def test_an_empty_position_is_a_new_game():
    assert GAME.from_position({}, 4) == GAME.start(4)


def test_tiles_are_read_in_any_order_and_case_and_written_in_order():
    assert position(zoo(barn="Panda KIOSK camel")).position()["zoos"][0]["barn"] == [
        "camel",
        "kiosk",
        "panda",
    ]


@pytest.mark.parametrize(
    ("plain", "left"), [(7, (0, 2, 2)), (8, (1, 1, 1)), (9, (0, 1, 1)), (10, (1, 0, 0)), (11, (0, 0, 0))]
)
def test_plain_tiles_beyond_seven_are_parents(plain, left):
    unseen = View(position(zoo(barn="panda " * plain + "panda:young"))).unseen
    assert (unseen["panda"], unseen["panda:m"], unseen["panda:f"]) == left


def test_keys_that_are_only_written_out_are_ignored():
    written = {"phase": "load", "to_act": 1, "hand": ["coin"], "last_round": 1, "scores": [9], "winners": [0]}
    assert GAME.from_position(written, 2) == GAME.start(2)


def test_who_took_a_truck_is_known_only_if_the_position_says():
    written = play(position(trucks=["", "coin", "camel"]), "0 take 1").position()
    assert written["taken_by"] == [None, 0, None]
    for takers in (None, [], [0, 1, 7], [None, 1, None]):
        view = View(GAME.from_position(written | {"taken_by": takers}, 2))
        assert view.trucks[1].taken and view.zoo(0).sitting_out
        assert [truck.taken_by for truck in view.trucks] == [None] * 3


def first(sheet):
    return {"zoos": [sheet, {}]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (first(zoo("camel panda")), "zoos.0.enclosures.0 holds more than one species"),
        (first(zoo("", "panda " * 5)), "enclosures.1.animals has too many entries: 5"),
        (first(zoo("kiosk barrow")), "enclosures.0.stalls has too many"),
        (first(zoo("panda:m panda:f")), "fertile pair"),
        (first(zoo("", "", "", "", "")), "enclosures has too many"),
        (first({"enclosures": [{}]}), "enclosures has too few"),
        (first({"enclosures": [{"animals": ["kiosk"]}, {}, {}]}), '"kiosk" cannot be there'),
        (first({"enclosures": [{"stalls": ["panda"]}, {}, {}]}), '"panda" cannot be there'),
        (first(zoo(barn="coin")), '"coin" cannot be there'),
        (first(zoo(barn="dodo")), 'no tile called "dodo"'),
        (first(zoo(barn="zebra:m")), '"zebra" is not in play'),
        (first(zoo(barn="panda " * 12)), 'more of the tile "panda"'),
        (first(zoo(barn="panda " * 8 + "panda:m panda:m")), 'more of the tile "panda:m"'),
        (first(zoo(barn="panda:young " * 3)), 'more of the tile "panda:young"'),
        (first(zoo(coins=-1)), "coins must be at least 0"),
        (first(zoo(coins=10**30)), "coins must be at most"),
        (first(zoo(coins=True)), "coins must be a whole number"),
        (first(zoo(done=True)), "do not match"),
        ({"zoos": [{}]}, "zoos has too few"),
        ({"trucks": [[], []]}, "trucks has too few"),
        ({"trucks": [["coin", "coin"], [], []]}, "trucks.0 has too many"),
        ({"trucks": [["panda:young"], [], []]}, "cannot be there"),
        ({"bag": {"coin": 12, "panda:young": 1}}, "cannot be there"),
        ({"bag": {"panda": 8}}, 'more of the tile "panda"'),
        ({"bag": {"coin": 12}, "trucks": [["coin"], [], []]}, 'more of the tile "coin"'),
        ({"bag": {"coin": 5}}, r"fewer tiles \(5\)"),
        ({"turn": 2}, "the last seat is 1"),
        ({"round": 0}, "round must be at least 1"),
        ({"truck": []}, "not a known key"),
    ],
)
def test_what_the_rules_could_not_hold_is_refused_with_the_reason(data, message):
    with pytest.raises(BadPosition, match=message):
        GAME.from_position(data, 2)
