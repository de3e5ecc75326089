"""A Textual app that shows sheets."""

import os
import sys
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.geometry import Offset
from textual.message import Message

from tui.kit.canvas import Sheet
from tui.kit.cells import set_ambiguous_width
from tui.kit.palette import Palette
from tui.kit.sheet_widget import SheetWidget
from tui.prefs.settings import settings


def event_clock() -> float:
    """The time by the clock that dates Textual's events, which on Windows is not `time.monotonic`."""
    return Message().time


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self) -> None:
        if os.environ.get("NO_COLOR") == "":  # Textual takes an empty one for yes, against no-color.org.
            del os.environ["NO_COLOR"]
        super().__init__(ansi_color=True)
        self.sheet_widget = SheetWidget()
        self._measuring = True

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.kit.terminal.posix import PosixDriver

        return PosixDriver

    def compose(self) -> ComposeResult:
        yield self.sheet_widget

    def show(self, sheet: Sheet, palette: Palette) -> None:
        self.cursor_position = Offset(*sheet.caret or (0, 0))
        self.sheet_widget.show(sheet, palette)

    def on_resize(self) -> None:
        self.sheet_widget.refresh()  # The size may be the same, after a suspension.

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        """The answer to the driver's question of how wide an ambiguous character is."""
        if self._measuring and event.x > 1:
            set_ambiguous_width(2)
            settings.override(ascii=True)
            self.post_message(events.Resize(self.size, self.size))
        self._measuring = False
