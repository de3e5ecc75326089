"""What the ids and values from a page mean to a question. Whatever does not fit it is dropped."""

from collections.abc import Callable
from functools import partial

from engine.core.errors import GameError
from tui.play.inputs import Amount, Input, PickMany, PickOne, Text
from tui.play.questions import Choice, Question
from tui.web.markup import token
from tui.words.i18n import N_
from tui.words.line import folded
from tui.words.wording import whole_number


def change(entry: Input, value: str | int) -> None:
    """An option is named by its index."""
    text = str(value)
    if isinstance(entry, Text):
        if len(text) > entry.limit:
            raise GameError(N_("A line has at most {most:,} characters."), most=entry.limit)
        entry.change(text)
    elif isinstance(entry, Amount):
        entry.change(whole_number(folded(text) or "0"))
    elif isinstance(entry, PickOne | PickMany):
        for index, option in enumerate(entry.options):
            if text == str(index):
                _picker(entry)(option.value)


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
