"""The values that a question lets one change. Changing one gives the question anew."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from engine.core.errors import GameError
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import listed, money, say


class Option(NamedTuple):
    value: Any
    words: Words
    note: Words = ""
    targets: Collection[Hashable] = ()
    """The squares, trucks or enclosures that it is about."""


@dataclass
class Input:
    id: str
    label: Words
    _: KW_ONLY
    help: Words = ""
    then: str | None = None
    """The id of the choice that follows by itself once a value has been typed and entered."""
    number: int | None = None
    """In a numbered list, if not its place there."""

    @property
    def words(self) -> Words:
        """Its value, as it reads."""
        raise NotImplementedError


@dataclass
class PickOne(Input):
    listing: Sequence[Option | tuple[Any, Words]]
    value: Any
    change: Callable[[Any], object]

    @property
    def options(self) -> list[Option]:
        return [Option(*each) for each in self.listing]

    @property
    def words(self) -> Words:
        return next((each[1] for each in self.listing if each[0] == self.value), str(self.value))

    def turn(self, step: int) -> None:
        values = [each[0] for each in self.listing]
        self.change(values[(values.index(self.value) + step if self.value in values else 0) % len(values)])


def switch(id: str, label: Words, value: bool, change: Callable[[bool], object], help: Words = "") -> PickOne:
    return PickOne(id, label, [(False, _("off")), (True, _("on"))], value, change, help=help)


@dataclass
class PickMany(Input):
    options: Sequence[Option]
    value: Collection[Any]
    change: Callable[[list[Any]], object]

    @property
    def words(self) -> Words:
        return listed([each.words for each in self.options if each.value in self.value]) or _("nothing")

    def toggle(self, value: object) -> None:
        self.change([it.value for it in self.options if (it.value in self.value) != (it.value == value)])


@dataclass
class Amount(Input):
    """Only stepping keeps within `bounds`. The question says what is wrong with a typed one."""

    value: int
    change: Callable[[int], object]
    bounds: range
    unit: int = 1
    reads: Callable[[int], Words] = money

    @property
    def words(self) -> Words:
        return self.reads(self.value)

    def step(self, units: int) -> None:
        on_a_unit = (self.value // self.unit if units > 0 else -(-self.value // self.unit)) + units
        self.change(max(min(on_a_unit * self.unit, self.bounds.stop - 1), self.bounds.start))


@dataclass
class Text(Input):
    value: str
    change: Callable[[str], object]
    limit: int = 200
    secret: bool = False
    optional: bool = False
    """A command with no text after it empties it, and does not ask."""

    @property
    def words(self) -> Words:
        return Line("•" * len(self.value) if self.secret else self.value)

    @property
    def too_long(self) -> Words | None:
        if (extra := len(self.value.strip()) - self.limit) <= 0:
            return None
        return say("Too long by {extra}: the limit is {most} characters.", extra=extra, most=self.limit)


def within(number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise GameError(N_("Give a whole number from {least} to {most}."), least=least, most=most)
    return number
