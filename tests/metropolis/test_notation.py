import pytest

from engine import BadNotation
from metropolis import GAME


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("  0   ROLL\t", "0 roll"),
        ("* Card Railroad-1", "* card railroad-1"),
        ("１　ｂｉｄ　１２０", "1 bid 120"),
        (
            "2 offer 0 give Cash : 100, 3 ,1 get card:chest,39",
            "2 offer 0 give 1,3,cash:100 get 39,card:chest",
        ),
        ("1 pledge give card:chest,card:chance get 1", "1 pledge give card:chance,card:chest get 1"),
        ("0 rescue 3, 1", "0 rescue 1,3"),
    ],
)
def test_any_case_spacing_and_order_reads_as_the_written_form(text, written):
    assert str(GAME.parse(text)) == written
    assert GAME.parse(text) == GAME.parse(written)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a seat and a verb"),
        ("0 fly", "must be one of: dice, card"),
        ("0 dice 1 2", r"written \"\* dice DIE DIE"),
        ("* roll", "from 0 to 5"),
        ("0 roll 3", 'written "SEAT roll"'),
        ("* dice 0 7", "from 1 to 6"),
        ("0 build 40", "from 0 to 39"),
        ("0 bid -10", "whole number"),
        ("0 bid 1_0", "whole number"),
        ("0 bid " + "9" * 400, "whole number"),
        ("0 raze mauve", "brown, sky"),
        ("0 rescue 1,1", "named twice"),
        ("0 offer 1 give 1,01 get 3", "named twice"),
        ("0 offer 1 give cash:1,cash:2 get 3", "named twice"),
        ("0 offer 1 give 1,cash:0 get 3", "from 1 to"),
        ("0 offer 1 give get 3", "give ITEMS get ITEMS"),
        ("0 roll" + " " * 500, "at most 500 characters"),
        (None, "is text"),
    ],
)
def test_bad_notation_names_its_cause(text, cause):
    with pytest.raises(BadNotation, match=cause):
        GAME.parse(text)


def test_moves_with_equal_fields_but_different_verbs_differ():
    assert GAME.parse("0 build 1") != GAME.parse("0 sell 1")
