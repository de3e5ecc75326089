"""Any question, line by line: its entries are numbered, and a line chooses one or gives a value."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from engine.core.errors import GameError
from tui.plain.console import Console, sentences
from tui.play.inputs import Amount, Input, PickMany, PickOne, Text, within
from tui.play.keys import BACK
from tui.play.questions import Choice, Draft, Entry, Fatal, FromFiles, LiveDraft, Question, menu
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded
from tui.words.wording import say, whole_number

ONE_LINE = 100
"""A list of entries with more characters than this gets a line for each."""
MOST_JOINED = 8
"""A question with more lines than this is not said as one."""


def numbered(question: Question) -> dict[int, Entry]:
    kept = {entry.number for entry in question.entries}
    free = (number for number in count(1) if number not in kept)
    return {next(free) if entry.number is None else entry.number: entry for entry in question.entries}


def _entry_words(entry: Entry) -> Line:
    if isinstance(entry, Input):
        return Line.join(": ", filter(None, [entry.label or _("Text"), entry.words]))
    note = entry.note if entry.why_not is None else say("not now: {why}", why=entry.why_not)
    return Line(entry.words, Line(" (", note, ")") if note else "")


def wording(question: Question) -> list[str]:
    entries = numbered(question)
    rows = [str(Line(number, " ", _entry_words(entry))) for number, entry in entries.items()]
    rows += [str(say("Enter for {number}.", number=n)) for n in entries if entries[n].id == question.obvious]
    if only_typed(question):
        given = question.inputs[0].words
        rows = [str(say("Enter for {number}.", number=given))] if given and question.obvious else []
    together, parts = "; ".join(rows), [question.title, *question.lines]
    lines = [sentences(parts)] if question.obvious and len(parts) <= MOST_JOINED else parts
    return [*map(str, lines), *([together] if len(together) <= ONE_LINE else rows)]


def command_word(choice: Choice) -> str:
    return choice.id.rpartition(".")[2]


def is_called(choice: Choice, word: str) -> bool:
    return word in (command_word(choice), folded(_(command_word(choice))))


def only_typed(question: Question) -> bool:
    """It asks for one value and nothing else, so a number is that value."""
    typed = question.inputs[0] if len(question.inputs) == 1 else None
    if not isinstance(typed, Text | Amount) or not typed.then:
        return False
    return all(it.id in (typed.then, BACK.id) for it in question.choices)


def _option_words(entry: PickOne | PickMany) -> list[Line]:
    options = enumerate(entry.options, 1)
    return [
        Line(number, " ", it.words, Line(" (", it.note, ")") if it.note else "") for number, it in options
    ]


def _set(entry: Input, line: str) -> None:
    if isinstance(entry, Amount):
        entry.change(whole_number(line))
    elif isinstance(entry, Text):
        if len(line) > entry.limit:
            raise GameError(N_("A line has at most {most:,} characters."), most=entry.limit)
        entry.change(line)
    elif isinstance(entry, PickOne):
        entry.change(entry.options[within(whole_number(line), 1, len(entry.options)) - 1].value)
    elif isinstance(entry, PickMany):
        words = filter(None, re.split(r"[\s,、]+", line))
        numbers = {within(whole_number(word), 0, len(entry.options)) for word in words}
        entry.change([option.value for number, option in enumerate(entry.options, 1) if number in numbers])


class Dialogue:
    """The open drafts, of which the last is asked."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.drafts: list[Draft] = []
        self.said: list[str] = []
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._busy: set[asyncio.Task[None]] = set()
        """What the last line began, which must end before the next is read."""
        self._fault: BaseException | None = None

    # As a front

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        if instead_of:
            self.dismiss(instead_of)
            self.said = []
        if isinstance(draft, Question) and not draft.entries:
            self.console.say(draft.title, *draft.lines)
            return
        self.drafts.append(draft)
        self.begin(draft)
        self.redraw()

    def begin(self, draft: Draft) -> None:
        draft.front = self
        draft.opened()

    def end(self, draft: Draft) -> None:
        self.console.say(*draft.take_news() if isinstance(draft, LiveDraft) else ())
        draft.closed()

    def dismiss(self, draft: Draft) -> None:
        was_open = draft in self.drafts
        while draft in self.drafts:
            self.end(self.drafts.pop())
        if was_open and self.drafts and isinstance(top := self.drafts[-1], FromFiles):
            top.resumed()
        self.redraw()

    def notice(self, words: Words | GameError, colour: str = "") -> None:
        self.console.say(words)

    def redraw(self) -> None:
        self._changed.set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._task_done)
        return task

    def _task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if isinstance(error := None if task.cancelled() else task.exception(), GameError):
            self.notice(error)
        elif error:
            self._fault = error.__cause__ if isinstance(error, Fatal) else error
        self.redraw()

    # The loop

    @property
    def live(self) -> list[LiveDraft]:
        return [draft for draft in self.drafts if isinstance(draft, LiveDraft)]

    async def run(self, first: Draft) -> None:
        """Until it closes. The end of the input raises `EOFError`."""
        try:
            self.open(first)
            while self.drafts:
                self._changed.clear()
                self.console.say(*(words for draft in self.live for words in draft.take_news()))
                if all(draft.settled for draft in self.live):
                    await self.step()
                else:
                    await self._changed.wait()
                if self._fault:
                    raise self._fault
        finally:
            for task in [*self._tasks]:
                task.cancel()
            if self.drafts:
                self.dismiss(self.drafts[0])

    def put(self) -> None:
        """Say the question, unless it was the last to be said."""
        if (said := wording(self.drafts[-1].ask())) != self.said:
            self.console.say(*said)
        self.said = said

    async def step(self) -> None:
        """Ask, and obey a line unless something changes first."""
        self.put()
        if isinstance(top := self.drafts[-1], FromFiles) and top.loading:
            await self._changed.wait()
        elif (line := await self.console.read(self._changed)) is not None and self.drafts:
            try:
                self.obey(line)
            except GameError as error:
                self.notice(error)
        while self._busy:
            await asyncio.wait([self._busy.pop()])

    def obey(self, line: str) -> None:
        draft, text = self.drafts[-1], folded(line)
        question, live = draft.ask(), isinstance(draft, LiveDraft)
        word, _space, rest = line.replace("\u3000", " ").partition(" ")
        obvious = question[question.obvious] if question.obvious else None
        commands: dict[str, Callable[[], object]] = {
            N_("again"): self.said.clear,
            N_("help"): partial(self._explain, question),
            N_("back"): partial(self.take, question[BACK.id])
            if BACK.id in question
            else partial(self.dismiss, draft),
            N_("quit"): partial(self.dismiss, self.drafts[0]),
        }
        if run := next((run for name, run in commands.items() if text in (name, folded(_(name)))), None):
            run()
        elif named := [it for it in question.choices if live and it.key and is_called(it, folded(word))]:
            self.command(named[0], rest.strip())
        elif live and not (text or self.console.interactive or (obvious and obvious.why_not is None)):
            self.console.hold(line)
        elif not self.answer(question, line):
            if text or live or len(self.drafts) == 1:
                raise self.not_an_answer(question)
            self.dismiss(draft)

    def not_an_answer(self, question: Question) -> GameError:
        return GameError(N_("Type one of these numbers: {numbers:list}."), numbers=[*numbered(question)])

    def _explain(self, question: Question) -> None:
        self.console.say(
            _("Type a number, or Enter for the obvious choice. These work too: again, back, quit.")
        )
        self.console.say(
            *(Line(number, ": ", it.help) for number, it in numbered(question).items() if it.help)
        )

    def answer(self, question: Question, line: str) -> bool:
        """False if the line means nothing to the question."""
        text, typed = folded(line), [it for it in question.inputs if it.then and not isinstance(it, PickOne)]
        number, _space, rest = text.partition(" ")
        if only_typed(question):
            return bool(text or question.obvious) and self._give(typed[0], line or None)
        if not text:
            return question.obvious is not None and self.pick(question[question.obvious])
        if entry := numbered(question).get(int(number) if number.isdecimal() else -1):
            if rest and isinstance(entry, Choice) and entry.commits:
                return False
            return self.pick(entry, line.split(maxsplit=1)[1] if rest else "")
        typed = [it for it in typed if isinstance(it, Text) or text[-1].isdecimal()]
        if typed and not (isinstance(typed[0], Amount) and any(map(str.isalpha, text))):
            return self._give(typed[0], line)
        named = [it for it in question.choices if folded(str(it.words)).startswith(text)]
        return len(named) == 1 and not named[0].commits and self.pick(named[0])

    def pick(self, entry: Entry, rest: str = "") -> bool:
        """`rest` answers whatever question the entry opens."""
        before = [*self.drafts]
        if isinstance(entry, Choice):
            self.take(entry)
        else:
            self.open(self._ask_value(entry))
        if rest and self.drafts and (draft := self.drafts[-1]) not in before:
            try:
                if not self.answer(question := draft.ask(), rest):
                    raise self.not_an_answer(question)
            except GameError:
                self.dismiss(draft)
                raise
        return True

    def command(self, choice: Choice, rest: str) -> None:
        """`rest` is the first value that it asks for. What leaves nothing to choose is only said."""
        before = [*self.drafts]
        self.take(choice)
        if not self.drafts or (draft := self.drafts[-1]) in before:
            return
        question = draft.ask()
        first, done = next(iter(question.inputs), None), not question.choices
        try:
            if first and (rest or (isinstance(first, Text) and first.optional)):
                done = done or bool(first.then)
                self._give(first, rest)
            elif rest:
                self.answer(question, rest)
            if not question.choices:
                self.console.say((question := draft.ask()).title, *question.lines)
                if isinstance(first, PickOne):
                    self.console.say(Line(first.label, ": ", Line.join("; ", _option_words(first))))
        finally:
            if done and self.drafts[-1:] == [draft]:
                self.dismiss(draft)

    def take(self, choice: Choice) -> None:
        if waiting := choice.take(self):
            self._busy.add(waiting)

    def _give(self, entry: Input, line: str | None) -> bool:
        if line is not None:
            _set(entry, line)
        if entry.then:
            self.take(self.drafts[-1].ask()[entry.then])
        return True

    def _ask_value(self, entry: Input) -> Draft:
        lines = [entry.help]
        if isinstance(entry, PickOne):
            choices = [
                Choice(str(index), partial(entry.change, it.value), it.words, note=it.note)
                for index, it in enumerate(entry.options)
            ]
            now = next((str(at) for at, it in enumerate(entry.options) if it.value == entry.value), None)
            return replace(menu(entry.label, choices, now), lines=lines)
        if isinstance(entry, PickMany):
            lines.append(_("Type one number or several, or 0 for none."))
            lines += _option_words(entry)
        entries: list[Entry] = [Text("value", "", "", partial(_set, entry), 1000, then="ok")]
        entries.append(Choice("ok", lambda: None, closes=True))
        return Question("value", entry.label, [*lines, _("Enter goes back.")], entries)
