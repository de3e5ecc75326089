import pytest

from tui.kit.field import TextField
from tui.kit.guard import KeyGuard, Verdict
from tui.kit.keys import pressed
from tui.play.keys import Key
from tui.prefs.settings import settings
from tui.words.line import Line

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


@pytest.mark.parametrize("letter", "щЩοםخนოㅐらお")
def test_a_letter_of_another_layout_counts_as_its_latin_key(letter):
    assert pressed(letter, letter) == "o"


def test_a_letter_that_the_user_has_bound_stays_itself():
    settings.override(keys={"back": "щ"})
    assert pressed("щ", "щ") == "щ"


def test_an_amount_takes_full_width_digits_and_no_letters():
    field = TextField(digits=True, limit=3)
    assert [field.typed(char, char) for char in "１x２０5"] == [True, False, True, True, True]
    assert field.number == 120


@pytest.mark.parametrize(
    ("pasted", "number"),
    [
        *((text, 1200) for text in ("1,200", "$1,200", " 1200 ", "１，２００円", "1.200", "1\u202f200")),
        *((text, 0) for text in ("12.50", "-5", "1,20", "1e3", "12,000", "3 4")),
    ],
)
def test_a_pasted_amount_is_read_whole_or_not_at_all(pasted, number):
    field = TextField(digits=True, limit=4)
    field.typed("paste", pasted)
    assert field.number == number


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("one tw|o", "ctrl+a", "|one two"),
        ("o|ne two", "ctrl+e", "one two|"),
        ("one two |x", "ctrl+w", "one |x"),
        ("~/games/old|", "ctrl+w", "~/games/|"),
        ("one| two", "ctrl+k", "one|"),
        ("one| two", "ctrl+u", "| two"),
        ("one| two three", "alt+d", "one| three"),
        ("one two|", "ctrl+left", "one |two"),
        ("|", "ctrl+w", "|"),
        ("a👍🏽|", "backspace", "a|"),
        ("|🇯🇵🇫🇷", "delete", "|🇫🇷"),
        ("|👨\u200d👩\u200d👧!", "right", "👨\u200d👩\u200d👧|!"),
    ],
)
def test_the_editing_keys_of_an_input_line(before, key, after):
    field = TextField(before.replace("|", ""))
    field.caret = before.index("|")
    assert field.typed(key, None)
    assert f"{field.text[: field.caret]}|{field.text[field.caret :]}" == after


def test_a_paste_past_the_limit_is_kept_whole():
    field = TextField(limit=4)
    field.typed("paste", "a🇯🇵🇫🇷")
    assert field.text == "a🇯🇵🇫🇷"


def test_no_two_keys_look_alike_in_ascii(monkeypatch):
    monkeypatch.setattr("tui.play.keys.KEYS", {})
    settings.override(ascii=True)
    keys = ["left", "right", "up", "down", "enter", *"<>"]
    assert len({str(Line(Key("test", key, "").cap)) for key in keys}) == len(keys)
