import pytest

from tui.kit.field import TextField
from tui.kit.guard import KeyGuard, Verdict
from tui.kit.keys import pressed

QUESTION = object()


def verdict(*presses):
    """The question appears at second 10."""
    guard = KeyGuard()
    guard.show(QUESTION, 10)
    for key, when in presses:
        guard.press(key, when)
    return guard.verdict(QUESTION)


def test_a_key_after_a_look_at_the_question_counts():
    assert verdict(("enter", 9), ("enter", 10.5)) is Verdict.RUN


@pytest.mark.parametrize("key", ["enter", None])
def test_a_key_or_click_that_beats_the_question_is_ignored(key):
    assert verdict((key, 10.1)) is Verdict.IGNORE


def test_a_held_key_is_ignored_however_long_it_is_held():
    assert verdict(*[("enter", 9 + step * 0.04) for step in range(100)]) is Verdict.IGNORE


def test_what_may_be_a_held_keys_first_repeat_waits_for_the_second():
    assert verdict(("enter", 9.9), ("enter", 10.4)) is Verdict.WAIT


@pytest.mark.parametrize(
    ("character", "key"),
    [("ａ", "a"), ("Ｂ", "b"), ("３", "3"), ("？", "?"), ("\u3000", "space"), ("ー", "-")],
)
def test_keys_from_an_input_method_count_as_the_plain_ones(character, key):
    assert pressed(character, character) == key


def test_an_amount_takes_full_width_digits_and_no_letters():
    field = TextField(digits=True, limit=3)
    assert [field.typed(char, char) for char in "１x２０5"] == [True, False, True, True, True]
    assert field.number == 120
