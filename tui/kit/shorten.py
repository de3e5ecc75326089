"""Shortens a set of names to fit a width, so that different names stay different."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile

from tui.kit.text import cut, width_of
from tui.words.graphemes import graphemes

LEAST_CELLS = 3
MOST_UNMARKED = 6
"""Up to this width, a cell is too precious for an ellipsis."""


def head(text: str, cells: int) -> str:
    return str(cut(text, cells, "")).rstrip()


def shortened(wishes: Mapping[str, Sequence[str]], cells: int) -> dict[str, str]:
    """For each name, the first of the forms wished for it that fits and is its alone, or else one made up."""
    cells = max(cells, LEAST_CELLS)
    forms = {name: _forms(name, wishes, cells) for name in wishes}
    chosen = {name: next(forms[name]) for name in wishes}
    while True:
        users = Counter(form.casefold() for form in chosen.values())
        # A name that is whole keeps its form, and the others give way.
        clashing = [name for name, form in chosen.items() if users[form.casefold()] > 1 and form != name]
        if not clashing:
            return chosen
        chosen |= {name: next(forms[name]) for name in clashing}


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    return len([*takewhile(bool, map(str.__eq__, first, second))])


def _forms(name: str, wishes: Mapping[str, Sequence[str]], cells: int) -> Iterator[str]:
    yield from (form for form in wishes[name] if form and width_of(form) <= cells)
    yield head(name, cells)
    # Its beginning, and then the part where it leaves the name that is most like it.
    letters = graphemes(name)
    shared = max((_shared(letters, graphemes(other)) for other in wishes if other != name), default=0)
    word = max((at + 1 for at in range(shared) if letters[at] == " "), default=0)
    for start in (word, shared):
        if tail := head("".join(letters[start:]).strip(), cells // 2):
            yield f"{cut(name, cells - width_of(tail), '…' * (cells > MOST_UNMARKED))}{tail}"
    for number in count(list(wishes).index(name) + 1, len(wishes)):
        yield f"{head(name, cells - len(str(number)))}{number}"
