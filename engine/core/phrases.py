"""Sentences kept as an English template plus values, so that a table can say them in any language.

A placeholder may name the kind of its value, as in "{lot:square} costs {price:money}". A vocabulary
says how each kind reads: plainly here, and with names, colours and a currency at a table.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from string import Formatter
from typing import Any, ClassVar
from unicodedata import category

from engine.core.facts import Fact

Vocabulary = Mapping[str, Callable[[Any], object]]

QUOTE_LIMIT = 60

_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ud800-\udfff\ufff9-\ufffb\ufffe\uffff]")
"""Control codes, line breaks, direction overrides, and what no file can hold."""


def N_(message: str) -> str:
    """Mark a message for the catalogues without translating it yet."""
    return message


def printable(text: object) -> str:
    """Text that a terminal shows and never obeys: what is unsafe becomes U+FFFD, and all else stays."""
    plain = str(text)
    return plain if plain.isprintable() else _UNSAFE.sub("\ufffd", plain)


def trimmed(text: str) -> str:
    """Without the space around it, and empty if nothing in it can be seen."""
    return text.strip() if any(category(char) not in ("Cf", "Zs", "Mn") for char in text) else ""


def quoted(value: object) -> str:
    """Somebody's input, made safe and short enough to repeat in a message."""
    text = str(value)
    return '"' + printable(text[:QUOTE_LIMIT]) + ("..." if len(text) > QUOTE_LIMIT else "") + '"'


PLAIN: Vocabulary = {
    "player": lambda seat: f"seat {seat}",
    "money": str,
    "quoted": quoted,
    "list": lambda items: ", ".join(map(printable, items)),
}


def pieces(template: str, values: Mapping[str, Any], vocabulary: Vocabulary) -> Iterator[object]:
    """The template's literal text and its values, each value read by the kind that it names."""
    for literal, name, kind, _ in Formatter().parse(template):
        if literal:
            yield literal
        if name:
            value = values[name]
            if not kind:
                yield value
            else:
                yield vocabulary[kind](value) if kind in vocabulary else format(value, kind)


class Phrase(Fact):
    """A fact that can be said. Its fields fill its template."""

    template: ClassVar[str]
    vocabulary: ClassVar[Vocabulary] = PLAIN

    def __str__(self) -> str:
        return "".join(map(printable, pieces(self.template, vars(self), self.vocabulary)))


class Refusal(Phrase):
    """Why a move is illegal. `rule` is its number in the rule book, such as "M12"."""

    rule: ClassVar[str]


class Remark(Phrase):
    """A reason for a move."""

    judges: ClassVar[bool] = False
    """Whether it calls the other move worse, and so is true only of the better one."""

    def targets(self, kind: str) -> list[Any]:
        """What it names of one kind, such as "square", to be lit. A bare field is its own kind."""
        fields = [
            (vars(self)[name], spec or name) for _, name, spec, _ in Formatter().parse(self.template) if name
        ]
        inner = [target for value, _ in fields if isinstance(value, Remark) for target in value.targets(kind)]
        return [*(value for value, its_kind in fields if its_kind == kind), *inner]
