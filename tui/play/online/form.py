"""What joining, hosting and a table's terms have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from engine.core.errors import GameError
from tui.play.inputs import PickOne, Text
from tui.play.questions import Choice, Draft, Entry, LiveDraft, Question
from tui.words.line import Words


class FormDraft(LiveDraft):
    busy = False
    wrong: str | None = None
    """The id of the input that was last refused, until a front has put its cursor there."""

    @property
    def settled(self) -> bool:
        return not self.busy

    def status(self) -> Words:
        return ""

    async def submit(self) -> Draft | None:
        raise NotImplementedError

    async def submit_once(self) -> Draft | None:
        """A second Enter does nothing while the first is at work."""
        if self.busy:
            return None
        self.busy = True
        self.front.redraw()
        try:
            return await self.submit()
        finally:
            self.busy = False

    def form(self, id: str, title: Words, about: Words, rows: Sequence[Entry], submit: Words) -> Question:
        return Question(id, title, [about], [*rows, Choice("submit", self.submit_once, submit)], "submit")

    def text(self, name: str, label: Words, help: Words, **more: Any) -> Text:
        """An input for the attribute of this name."""
        return Text(name, label, getattr(self, name), self.setter(name), help=help, **more)

    def pick(self, id: str, name: str, label: Words, options: Sequence[Any], help: Words) -> PickOne:
        return PickOne(id, label, options, getattr(self, name), self.setter(name), help=help)

    @contextmanager
    def checking(self, id: str) -> Iterator[None]:
        try:
            yield
        except GameError:
            self.wrong = id
            raise
