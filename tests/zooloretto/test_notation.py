import pytest

from engine import BadNotation
from zooloretto import GAME, moves

WRITTEN = {
    "0 draw": moves.draw(0),
    "* tile zebra:m": moves.tile("zebra:m"),
    "1 load 0": moves.load(1, 0),
    "0 take 2": moves.take(0, 2),
    "0 place kiosk barn": moves.place(0, "kiosk", "barn"),
    "0 move panda:f e1": moves.move(0, "panda:f", "e1"),
    "0 shift kiosk e1 e0": moves.shift(0, "kiosk", "e1", "e0"),
    "0 swap e0 e2": moves.swap(0, "e2", "e0"),
    "0 swap e0 barn panda": moves.swap(0, "barn", "e0", "panda"),
    "0 buy 2 kiosk e1": moves.buy(0, 2, "kiosk", "e1"),
    "4 discard camel:young": moves.discard(4, "camel:young"),
    "0 expand": moves.expand(0),
}


@pytest.mark.parametrize(("text", "move"), WRITTEN.items())
def test_a_move_is_written_one_way_and_read_in_any_case_and_spacing(text, move):
    assert str(move) == text
    assert GAME.parse(text) == GAME.parse("\t" + text.upper().replace(" ", " \u3000") + "\r\n") == move


def test_two_enclosures_may_be_read_in_either_order():
    assert str(GAME.parse("0 swap e2 e0")) == "0 swap e0 e2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a move"),
        ("0 fly", "The moves are: draw, tile"),
        ("* draw", 'like "0 draw"'),
        ("0 tile coin", r'like "\* tile zebra:m"'),
        ("0 take", 'like "0 take 2"'),
        ("0 draw 1", 'like "0 draw"'),
        ("0 swap e0 barn", 'like "0 swap e0 barn panda"'),
        ("0 swap barn e0 panda", 'like "0 swap e0 barn panda"'),
        ("0 swap e0 e1 panda", 'like "0 swap e0 e2"'),
        ("-1 draw", "not the number"),
        ("0 take 100", "not the number"),
        ("0 take ٣", "not the number"),
        ("0 discard dodo", 'no tile called "dodo"'),
        ("0 move panda e5", 'no place called "e5"'),
        pytest.param("0 take " + "9" * 100_000, "at most 200 characters", id="endless"),
        (7, "must be text"),
    ],
)
def test_what_is_no_move_is_refused_with_the_cause(text, message):
    with pytest.raises(BadNotation, match=message):
        GAME.parse(text)
