"""A dialog that finds a JSON file, by typing its path or by walking through folders."""

import os
from contextlib import suppress

from tui.kit.canvas import Canvas
from tui.kit.field import TextField
from tui.kit.listing import Listing
from tui.kit.panel import Panel
from tui.kit.stack import Stack
from tui.kit.text import cut
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice, Prompt
from tui.prefs.folders import typed_path
from tui.words.i18n import _
from tui.words.line import Line

_UP = os.pardir + os.sep


class FilePicker(Panel):
    """It lists what could follow the text so far."""

    def __init__(self, draft: Prompt) -> None:
        self.draft = draft
        self.field, self.listing = TextField(limit=1000), Listing()
        self._look()

    def _look(self) -> None:
        text = self.field.text.lstrip()
        cut_at = max(text.rfind(os.sep), text.rfind("/")) + 1
        self._folder, begun = text[:cut_at], text[cut_at:].casefold()
        names = [_UP]
        with suppress(OSError, ValueError), os.scandir(typed_path(self._folder or ".")) as entries:
            for entry in entries:
                if entry.name[0] != "." or begun[:1] == ".":
                    with suppress(OSError):
                        names += [entry.name + os.sep] if entry.is_dir() else [entry.name]
        wanted = (name for name in names if name.endswith(os.sep) or name.lower().endswith(".json"))
        self.names = sorted(
            (name for name in wanted if name.casefold().startswith(begun)),
            key=lambda name: (name.endswith(os.sep), name == _UP, name.casefold()),
        )
        self.listing.cursor = 0

    def typed(self, key: str, text: str | None) -> bool:
        before = self.field.text
        if key == "tab" and self.names:
            self.field.set(self._folder + self.names[self.listing.cursor])
        elif not self.field.typed(key, text):
            return False
        if self.field.text != before:
            self._look()
        return True

    def _choose(self) -> None:
        name = self.names[self.listing.cursor] if self.names else None
        text = self.field.text if name is None else self._folder + name
        if name and name.endswith(os.sep):
            self.field.set(os.path.normpath(text).rstrip(os.sep) + os.sep)
            self._look()
        else:
            self.question["text"].change(text)
            self.page.perform(self.question["ok"])

    def actions(self) -> list[Choice]:
        return [*self._buttons(), *self.listing.actions()]

    def _buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self._choose, _("Open")), Choice(BACK, self.close, _("Cancel"))]

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 70), min(height, 16)

    def parts(self, stack: Stack) -> None:
        folder = os.path.realpath(typed_path(self._folder or "."))
        stack.block(self.field.draw, 1)
        stack.text(str(cut(str(Line(folder))[::-1], stack.width))[::-1], style="dim")
        stack.text(*[_("No folder or JSON file begins like that.")] * (not self.names), style="dim")
        stack.listing(self.listing, len(self.names), self._draw_row, choose=self._choose)
        stack.gap()
        stack.buttons(self._buttons())

    def _draw_row(self, row: Canvas, index: int) -> None:
        name = self.names[index]
        row.put(0, 0, cut(name, row.width), "info" if name.endswith(os.sep) else "")
