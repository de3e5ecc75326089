"""The dialogs that any page may open: a message, a confirmation, a prompt and a menu."""

from collections.abc import Callable, Sequence
from functools import partial

from tui.kit.canvas import Canvas
from tui.kit.field import TextField
from tui.kit.form import Form
from tui.kit.listing import Scroller
from tui.kit.panel import Panel
from tui.kit.text import pad, width_of, wrap
from tui.play.keys import BACK, CONFIRM, YES
from tui.play.questions import Choice, Entry
from tui.words.i18n import _
from tui.words.line import Line, Words, styled


class Message(Panel):
    """Paragraphs, which scroll if they must, above a row of buttons."""

    def __init__(self, title: Words, paragraphs: Sequence[Words]) -> None:
        self._title, self.paragraphs = title, paragraphs
        self.scroller = Scroller()

    def title(self) -> Words:
        return self._title

    def _lines(self, width: int) -> list[Line]:
        return [line for words in self.paragraphs for line in wrap(words, width - 2)]

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 64)
        return width, min(len(self._lines(width)) + 1 + self.button_height(self.buttons(), width), height)

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("OK"))]

    def draw(self, canvas: Canvas) -> None:
        top = self.draw_buttons(canvas, self.buttons())
        self.scroller.draw_lines(canvas.sub(height=top - 1), self._lines(canvas.width))

    def actions(self) -> list[Choice]:
        scrolling = self.scroller.actions() if self.scroller.count > self.scroller.height else []
        return [*self.buttons(), *scrolling, Choice(BACK, self.close)]


class Confirm(Message):
    """For what cannot be taken back. Enter is the safe answer, so going ahead takes a key of its own."""

    colour = "bad"

    def __init__(
        self, title: Words, paragraphs: Sequence[Words], yes: Words, run: Callable[[], object]
    ) -> None:
        super().__init__(title, paragraphs)
        self.yes, self.run = yes, run

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self.close, _("Cancel")), Choice(YES, self._go, self.yes, commits=True)]

    def _go(self) -> None:
        self.close()
        self.run()


class Prompt(Panel):
    """Asks for a line of text. If `submit` raises a `GameError`, that is shown and the prompt stays."""

    def __init__(self, title: Words, ask: Words, field: TextField, submit: Callable[[str], object]) -> None:
        self._title, self.ask, self.field, self.submit = title, ask, field, submit

    def title(self) -> Words:
        return self._title

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 64)
        return width, len(wrap(self.ask, width)) + 1 + 2 * self.touch

    def draw(self, canvas: Canvas) -> None:
        self.field.draw(canvas.sub(0, canvas.paragraph(0, self.ask), height=1))
        self.draw_buttons(canvas, self.actions())

    def typed(self, key: str, text: str | None) -> bool:
        return self.field.typed(key, text)

    def actions(self) -> list[Choice]:
        return [Choice(CONFIRM, self._done, _("OK")), Choice(BACK, self.close, _("Cancel"))]

    def _done(self) -> None:
        self.submit(self.field.text.strip())
        self.close()


class Menu(Panel):
    """A form in a dialog. Wrap a command in `closing` if the menu should go when it is chosen."""

    def __init__(self, title: Words, rows: Callable[[], Sequence[Entry]], width: int = 40) -> None:
        self._title, self.form, self.width = (
            title,
            Form(rows, lambda choice: self.page.perform(choice)),
            width,
        )

    def title(self) -> Words:
        return self._title

    def closing(self, run: Callable[[], object]) -> Callable[[], None]:
        def close_and_run() -> None:
            self.close()
            run()

        return close_and_run

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, self.width), min(height, len(self.form.rows()) * self.touch)

    def draw(self, canvas: Canvas) -> None:
        self.form.draw(canvas)

    def typed(self, key: str, text: str | None) -> bool:
        return self.form.typed(key, text)

    def actions(self) -> list[Choice]:
        return [*self.form.actions(), Choice(BACK, self.close)]


class KeyList(Menu):
    """Every key that works now, for when the footer has no room for them all."""

    def __init__(self, actions: Sequence[Choice]) -> None:
        column = max((width_of(action.key.cap) for action in actions), default=0) + 2
        rows = [
            Choice(
                "entry",
                self.closing(partial(self._perform, action)),
                Line(styled(pad(action.key.cap, column), "bold gold"), action.words),
            )
            for action in actions
            if action.why_not is None
        ] or [Choice("back", self.close, _("back"))]
        super().__init__(_("Keys"), lambda: rows, max(width_of(row.label) for row in rows) + 6)

    def _perform(self, action: Choice) -> None:
        # The game may have moved on while the list was open.
        for live in self.page.live_actions():
            if live.key is action.key and str(live.words) == str(action.words):
                live.take(self.page)
                return
