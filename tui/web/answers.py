"""What the ids and values from a page mean to a question. Whatever does not fit it is dropped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tui.play.inputs import Amount, Input, PickMany, PickOne, Text
from tui.play.questions import Choice, Question
from tui.web.markup import token
from tui.words.line import folded
from tui.words.wording import whole_number


def change(entry: Input, value: str | int) -> None:
    """An option is named by its index."""
    text = str(value)
    if isinstance(entry, Text):
        entry.change(text)
    elif isinstance(entry, Amount):
        entry.change(whole_number(folded(text) or "0"))
    elif isinstance(entry, PickOne | PickMany):
        for index, option in enumerate(entry.options):
            if text == str(index):
                _picker(entry)(option.value)


def chosen(question: Question, id: str) -> Choice | None:
    """A text that is too long stays in its field, and closes the choice that would send it."""
    choice = next((it for it in question.choices if it.id == id), None)
    texts = (it for it in question.inputs if isinstance(it, Text) and id in (it.then, question.obvious))
    why_not = next(filter(None, (it.too_long for it in texts)), None)
    return replace(choice, why_not=why_not) if choice and why_not else choice


def _picker(entry: PickOne | PickMany) -> Callable[[object], object]:
    return entry.toggle if isinstance(entry, PickMany) else entry.change


def about(question: Question, target: str) -> Choice | None:
    """What a tap on the board does: an open choice before an option, and that before a closed choice."""
    found = [it for it in question.choices if target in map(token, it.targets)]
    for entry in question.inputs:
        if isinstance(entry, PickOne | PickMany):
            options = (it for it in entry.options if target in map(token, it.targets))
            found += [Choice(entry.id, partial(_picker(entry), it.value)) for it in options]
    return min(found, key=lambda choice: choice.why_not is not None, default=None)
