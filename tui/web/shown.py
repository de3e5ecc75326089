"""A question as a page shows it, and how an answer finds its way back to the draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from tui.play.questions import Draft, Question


class Layout(NamedTuple):
    template: str
    page: bool = False
    """Whether it fills the window. Otherwise it is a sheet over the page."""


@dataclass(eq=False)
class Shown(Question):
    serial: str = ""
    """The page sends it back with an answer. It changes only when the question becomes another one."""


class Offer(NamedTuple):
    draft: Draft
    question_id: str


class Offers:
    """The questions that one tab's page can answer."""

    def __init__(self, prefix: str) -> None:
        """The prefix keeps an answer to an earlier tab, as before a restart, from fitting this one."""
        self._new = (f"{prefix}{number}" for number in count())
        self._serials: dict[Offer, str] = {}
        self._asked: dict[Draft, Shown] = {}
        self._collected: dict[str, Offer] = {}
        self.open: dict[str, Offer] = {}
        """By serial."""

    @contextmanager
    def collecting(self) -> Iterator[dict[str, Offer]]:
        """Whatever `show` is given inside."""
        self._collected, token = {}, _offers.set(self)
        try:
            yield self._collected
        finally:
            _offers.reset(token)

    def forget_questions(self) -> None:
        self._asked = {}

    def shown(self, draft: Draft) -> Shown:
        """A draft is asked once for each frame."""
        if draft not in self._asked:
            question = self._asked[draft] = _as_shown(draft)
            if (offer := Offer(draft, question.id)) not in self._serials:
                self._serials[offer] = next(self._new)
            question.serial = self._serials[offer]
        return self._asked[draft]

    def add(self, draft: Draft) -> Shown:
        question = self.shown(draft)
        self._collected[question.serial] = Offer(draft, question.id)
        return question

    def keep(self, offers: dict[str, Offer]) -> None:
        """These are on the page now, and no others."""
        self.open = offers
        self._serials = {it: serial for serial, it in offers.items()}


_offers: ContextVar[Offers | None] = ContextVar("offers", default=None)


def show(draft: Draft) -> Shown:
    """Its question, which the page can answer if a tab is being drawn."""
    return offers.add(draft) if (offers := _offers.get()) else _as_shown(draft)


def _as_shown(draft: Draft) -> Shown:
    question = draft.ask()
    return Shown(**{name: getattr(question, name) for name in Question.__dataclass_fields__})
