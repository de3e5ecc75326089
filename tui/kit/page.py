"""A whole screen: a top bar, a body, a footer of keys, and dialogs over them."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, Protocol

from engine.core.errors import GameError
from tui.kit.buttons import draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.footer import draw_footer
from tui.kit.keys import ALL_KEYS, SCROLLING
from tui.kit.palette import Palette
from tui.kit.panel import Panel
from tui.kit.question_dialog import QuestionDialog
from tui.kit.text import cut, pad, width_of, wrap
from tui.play.keys import BACK
from tui.play.questions import Choice, Draft, Question
from tui.words.i18n import _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import tell

FLASH_SECONDS = 6


class App(Protocol):
    """What a page can ask of the program that shows it."""

    pages: list["Page"]
    no_color: bool

    @property
    def page(self) -> "Page": ...

    @property
    def palette(self) -> Palette: ...

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def too_small(self) -> bool: ...

    @property
    def upright(self) -> bool: ...

    def open_page(self, page: "Page", *, instead_of: "Page | None" = None) -> None: ...

    def close_page(self, page: "Page") -> None: ...

    def lay_out(self, draft: Draft) -> "Page | Panel":
        """Its own page or dialog, if it has one."""

    def leave(self, go: Callable[[], object]) -> None:
        """Take a way out, unless an open page has something to ask first."""

    def exit(self) -> None: ...

    def crash(self, error: BaseException) -> None: ...

    def redraw(self) -> None: ...

    def bell(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def when_deliberate(self, run: Callable[[], object]) -> None: ...

    def load_keys(self) -> None:
        """Make `KEYS` whole, by importing every page and table. It is slow the first time."""


class Page:
    """A page draws all of itself for each frame, so a new size, language or theme needs no code.

    The app draws again after every key and click. After any other change, call `redraw`.
    """

    app: App
    """Set when the page is opened."""

    def __init__(self, draft: Draft | None = None) -> None:
        self.draft: Any = draft
        self.dialogs: list[Panel] = []
        self.notices: list[tuple[Line, str]] = []
        self._flashed: tuple[Line, str] | None = None
        self._questions: dict[int, tuple[Draft, Question]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    # What a page defines

    def heading(self) -> Words:
        return self.question.title if self.draft else ""

    def status(self) -> Words:
        return ""

    def draw(self, canvas: Canvas) -> None:
        """Draw everything between the top bar and the footer."""
        raise NotImplementedError

    def actions(self) -> list[Choice]:
        """Most important first, and the way out last. Of two with the same key, the first has it."""
        return [Choice(BACK, self.close)]

    def typed(self, key: str, text: str | None) -> bool:
        """See a key before the actions do, with the text that it types if any. True takes it."""
        return False

    def opened(self) -> None:
        """The page is on the screen for the first time."""

    def resumed(self) -> None:
        """A dialog or another page has closed, and this page is on top again."""

    def closed(self) -> None:
        """The page has gone for good, or the program is ending."""

    def asks_before_leaving(self, go: Callable[[], object]) -> bool:
        """True if something would be lost. Then the page asks, and calls `app.leave(go)` if all is well."""
        return False

    def attended(self) -> object:
        """What the player is being asked. While it is new, keys that commit are ignored."""
        return self.dialogs[-1] if self.dialogs else self

    # What a page can do

    def ask(self, draft: Draft) -> Question:
        """Kept until something may have changed, since a frame asks many times."""
        if id(draft) not in self._questions:
            self._questions[id(draft)] = draft, draft.ask()
        return self._questions[id(draft)][1]

    @property
    def question(self) -> Question:
        return self.ask(self.draft)

    def redraw(self) -> None:
        self._questions.clear()
        self.app.redraw()

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        shown, replaced = self.app.lay_out(draft), instead_of is not None and instead_of is self.draft
        if instead_of and not replaced:
            self.dismiss(instead_of)
        if isinstance(shown, Page):
            self.app.open_page(shown, instead_of=self if replaced else None)
            return
        if replaced:
            self.close()
        (self.app.page if replaced else self).open_dialog(shown)

    def dismiss(self, draft: Draft) -> None:
        for panel in [it for it in self.dialogs if it.draft is draft]:
            self.close_panel(panel)
        if draft is self.draft:
            self.close()

    def begin(self, draft: Draft | None) -> None:
        if draft:
            draft.front = self
            draft.opened()

    def open_dialog(self, panel: Panel) -> None:
        panel.page = self
        self.dialogs.append(panel)
        self.begin(panel.draft)
        self.redraw()

    def close_panel(self, panel: Panel) -> None:
        if panel in self.dialogs:
            self.dialogs.remove(panel)
        if panel.draft:
            panel.draft.closed()
        if not self.dialogs:
            self.resumed()
        self.redraw()

    def perform(self, choice: Choice) -> None:
        if choice.commits and choice.why_not is None:
            self.app.when_deliberate(partial(choice.take, self))
        else:
            choice.take(self)

    @property
    def upright(self) -> bool:
        return self.app.upright

    def draw_button_bar(self, canvas: Canvas, choices: Sequence[Choice]) -> Canvas:
        """Buttons along the bottom. Returns the room above them."""
        return canvas.sub(height=draw_buttons(canvas.inset(1), choices, self.perform))

    def close(self) -> None:
        self.app.close_page(self)

    def notice(self, words: Words | GameError, colour: str = "bad") -> None:
        """Show a message over the top bar until the next key."""
        self.notices = [*self.notices[-2:], (self.worded(words), colour)]
        self.redraw()

    def flash(self, words: Words) -> None:
        """A notice that goes by itself. It leaves the status, with its clocks, in view."""
        self.notices = []
        self.notice(words, "info")
        shown = self._flashed = self.notices[-1]

        def withdraw() -> None:
            self.notices = [notice for notice in self.notices if notice is not shown]

        self.after(FLASH_SECONDS, withdraw)

    def worded(self, words: Words | GameError) -> Line:
        return tell(words) if isinstance(words, GameError) else Line(words)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run a coroutine until it ends or the page closes. A `GameError` from it becomes a notice."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_done)
        return task

    def after(self, seconds: float, run: Callable[[], object]) -> asyncio.Task[None]:
        async def wait() -> None:
            await asyncio.sleep(seconds)
            run()

        return self.spawn(wait())

    def _task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if task.cancelled():
            return
        if isinstance(error := task.exception(), GameError):
            self.notice(error)
        elif error:
            self.app.crash(error)
        self.redraw()

    def cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()

    # What the app calls

    def live_actions(self) -> list[Choice]:
        found: dict[str, Choice] = {}
        for action in self.dialogs[-1].actions() if self.dialogs else self.actions():
            found.setdefault(action.key.bound[0], action)
        return list(found.values())

    def press(self, key: str, text: str | None) -> None:
        self._questions.clear()
        if (self.dialogs[-1] if self.dialogs else self).typed(key, text):
            return
        for action in [*self.live_actions(), self._all_keys()]:
            if key in action.key.bound:
                self.perform(action)
                return

    def clicked(self) -> bool:
        """See a click before the place under it does. True takes it."""
        return False

    def _all_keys(self) -> Choice:
        label = pgettext("footer", "more") if self.upright else _("more keys")
        return Choice(ALL_KEYS, lambda: self.open_dialog(QuestionDialog(self._key_list())), label)

    def _key_list(self) -> Question:
        """Every key that works now, for when the footer has no room for them all."""

        def take(shown: Choice) -> None:
            self.close_panel(self.dialogs[-1])
            # The game may have moved on while the list was open.
            for live in self.live_actions():
                if live.key is shown.key and str(live.words) == str(shown.words):
                    live.take(self)
                    break

        keys = [
            it
            for it in self.live_actions()
            if it.why_not is None and not (self.upright and it.key in SCROLLING)
        ]
        column = max((width_of(it.key.cap) for it in keys), default=0) + 2
        rows = [
            Choice(it.key.id, partial(take, it), Line(styled(pad(it.key.cap, column), "bold gold"), it.words))
            for it in keys
        ]
        return Question("keys", _("Keys"), (), rows)

    def paint(self, screen: Canvas) -> None:
        self._questions.clear()
        body = screen.sub(0, 1, height=screen.height - 1 - screen.touch)
        self.draw(body)
        self.draw_top_bar(screen.sub(height=1).fill("panel").inset(1))
        if self.dialogs:
            dialog = self.dialogs[-1]
            screen.sheet.spots.clear()
            screen.sheet.caret = None
            screen.sheet.buttons.clear()
            if screen.upright:
                place = body.sub(0, body.height - 1 - dialog.size(body.width - 2, body.height - 1)[1])
            else:
                width, height = dialog.size(body.width - 6, body.height - 2)
                place = body.middle(width + 4, height + 2)
            dialog.draw(
                place.drawer(
                    dialog.title(), dialog.question.colour if dialog.draft else dialog.colour, "panel"
                )
            )
        draw_footer(screen.sub(0, 1 + body.height), self.live_actions(), self._all_keys(), self.perform)
        self._draw_notices(screen)

    def _draw_notices(self, screen: Canvas) -> None:
        y = 0
        if self.notices and self.notices[0] is self._flashed:
            beside = screen.width - width_of(self.status()) - 2
            if len(self.notices) == 1 and width_of(self.notices[0][0]) + 2 <= beside:
                screen = screen.sub(width=beside)
            else:
                y = 1
        for words, colour in self.notices:
            for line in wrap(words, screen.width - 2)[:4]:
                screen.sub(0, y, height=1).fill(colour).put(1, 0, str(line), "bold ink")
                y += 1

    def draw_top_bar(self, bar: Canvas) -> None:
        start = bar.right(0, cut(self.status(), bar.width - 12), "dim")
        bar.put(0, 0, cut(self.heading(), start - 1), "bold gold")
