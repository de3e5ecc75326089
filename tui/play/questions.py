"""A decision as data. A front lays a `Question` out, and passes on what was chosen or changed."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from engine.core.errors import GameError
from tui.play.inputs import Input, Text
from tui.play.keys import BACK, NO_KEY, YES, Key
from tui.words.i18n import _
from tui.words.line import Line, Words


class Front(Protocol):
    """What shows drafts: a page of the terminal, or lines of text."""

    def open(self, draft: "Draft", instead_of: "Draft | None" = None) -> None: ...

    def dismiss(self, draft: "Draft") -> None:
        """Close it, if it is open."""

    def notice(self, words: Words | GameError, colour: str = "bad") -> None: ...

    def redraw(self) -> None:
        """A question may have changed, though nothing was chosen."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """A `GameError` from it becomes a notice."""


class Fatal(Exception):
    """Its cause is a refusal that ends the program, where any other would become a notice."""


class Notice(NamedTuple):
    words: Words
    colour: str = "info"


@dataclass
class Choice:
    """Something that can be done now."""

    name: str | Key
    """Its id, which no other entry of the question has; or its key, which gives it an id and words."""
    run: Callable[[], object]
    """May return a `Draft` to open, a `Notice`, or a coroutine of either. It refuses with a `GameError`."""
    label: Words = ""
    brief: Words = ""
    """Fewer words, for a list of keys."""
    _: KW_ONLY
    note: Words = ""
    """What it costs or brings, in a few words."""
    help: Words = ""
    why_not: Words | None = None
    """If given, it is shown but closed, and trying it says this."""
    targets: Collection[Hashable] = ()
    """The squares, trucks or enclosures that it is about."""
    key: Key = NO_KEY
    number: int | None = None
    """In a numbered list, if not its place there: a truck keeps its own number."""
    commits: bool = False
    """It spends or gives up something, so a held key or a stray tap must not take it."""
    closes: bool = False
    """Its question closes once it has run."""
    listed: bool = True
    """False keeps it out of a short list of the choices, such as the footer."""
    draft: "Draft | None" = field(default=None, repr=False)
    """Whose question it is in. `Draft.ask` sets it."""

    def __post_init__(self) -> None:
        if isinstance(self.name, Key):
            self.key = self.key or self.name

    @property
    def id(self) -> str:
        return self.name if isinstance(self.name, str) else self.name.id

    @property
    def words(self) -> Line:
        return Line(self.label or _((self.name if isinstance(self.name, Key) else self.key).name))

    def take(self, front: Front) -> asyncio.Task[None] | None:
        """Gives the task that awaits a slow reply."""
        if self.why_not is not None:
            front.notice(self.why_not)
        elif isinstance(reply := self.run(), Coroutine):
            return front.spawn(self._await(reply, front))
        else:
            self._follow(reply, front)
        return None

    async def _await(self, reply: Coroutine[Any, Any, object], front: Front) -> None:
        self._follow(await reply, front)

    def _follow(self, reply: object, front: Front) -> None:
        done = self.draft if self.closes else None
        if isinstance(reply, Notice):
            front.notice(*reply)
        if isinstance(reply, Draft):
            front.open(reply, instead_of=done)
        elif done:
            front.dismiss(done)


Entry: TypeAlias = Choice | Input


class Draft:
    """Whatever stands behind a question, such as a trade or a set-up. It gives it anew after each change."""

    front: Front
    """Set by whatever shows it."""

    def question(self) -> "Question":
        raise NotImplementedError

    def opened(self) -> None:
        """It is being shown."""

    def closed(self) -> None:
        """It is shown no longer."""

    def setter(self, name: str) -> Callable[[Any], None]:
        """The `change` of an input that stands for the attribute of this name."""
        return partial(setattr, self, name)

    def ask(self) -> "Question":
        """The question, for a front. A text that is too long closes the choice that would take it."""
        question = self.question()
        for text in question.inputs:
            if isinstance(text, Text) and text.too_long and (id := text.then or question.obvious):
                question[id].why_not = text.too_long
        for choice in question.choices:
            choice.draft = self
        return question


class LiveDraft(Draft):
    """One that changes by itself, such as a lobby."""

    @property
    def settled(self) -> bool:
        """False while its question is about to be out of date."""
        return True

    def take_news(self) -> list[Words]:
        """What has happened since the last call, for a front that shows nothing at a glance."""
        return []


class FromFiles(Draft):
    """One that shows what is in files, which a game played meanwhile may change."""

    loading = False
    """While it is, an answer would come too early."""

    def resumed(self) -> None:
        """What it opened has closed."""


@dataclass(eq=False)
class Question(Draft):
    """One that never changes is its own draft."""

    id: str
    """Its kind, such as "trade"."""
    title: Words
    lines: Sequence[Words] = ()
    entries: Sequence[Entry] = ()
    """Its inputs and choices, in the order in which they are read."""
    obvious: str | None = None
    """The id of the choice that Enter takes. It is never one that the player may regret."""
    colour: str = "gold"

    def question(self) -> "Question":
        return self

    @property
    def choices(self) -> list[Choice]:
        return [entry for entry in self.entries if isinstance(entry, Choice)]

    @property
    def inputs(self) -> list[Input]:
        return [entry for entry in self.entries if isinstance(entry, Input)]

    def __contains__(self, id: object) -> bool:
        return any(entry.id == id for entry in self.entries)

    def __getitem__(self, id: str) -> Any:
        return {entry.id: entry for entry in self.entries}[id]


class Asking(Draft):
    """A draft whose state is kept elsewhere."""

    def __init__(self, question: Callable[[], Question]) -> None:
        self._question = question

    def question(self) -> Question:
        return self._question()


def nothing() -> None:
    """For a choice that only closes its question."""


def message(title: Words, lines: Sequence[Words]) -> Question:
    return Question("message", title, lines)


def menu(title: Words, choices: Sequence[Choice], obvious: str | None = None) -> Question:
    """One of a list, which then closes."""
    return Question("menu", title, (), [replace(choice, closes=True) for choice in choices], obvious)


def confirm(title: Words, lines: Sequence[Words], yes: Words, run: Callable[[], object]) -> Question:
    """For what cannot be taken back. Enter is the safe answer."""
    choices = [
        Choice(BACK, nothing, _("Cancel"), closes=True),
        Choice(YES, run, yes, commits=True, closes=True),
    ]
    return Question("confirm", title, lines, choices, BACK.id, "bad")


@dataclass(eq=False)
class Prompt(Draft):
    """Asks for a line of text. If `submit` raises a `GameError`, the prompt stays."""

    title: Words
    words: Words
    submit: Callable[[str], object]
    text: str = ""
    limit: int = 200
    optional: bool = False

    def question(self) -> Question:
        entries: list[Entry] = [
            Text("text", "", self.text, self.setter("text"), self.limit, optional=self.optional, then="ok"),
            Choice("ok", lambda: self.submit(self.text.strip()), _("OK"), closes=True),
            Choice(BACK, nothing, _("Cancel"), closes=True),
        ]
        return Question("prompt", self.title, [self.words], entries, "ok")
