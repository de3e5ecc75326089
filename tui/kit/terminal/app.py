"""A Textual app that shows sheets, with the mended input and output in place of Textual's own."""

import os
import sys
from typing import ClassVar

from rich.console import COLOR_SYSTEMS, RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from tui.kit.canvas import Sheet
from tui.kit.cells import set_ambiguous_width
from tui.kit.palette import Palette
from tui.kit.sheet_widget import SheetWidget
from tui.kit.terminal.input import InputParser
from tui.kit.terminal.output import Output
from tui.prefs.settings import settings

_MEASURE = "\x1b[H○\x1b[6n"
"""Writes a character of ambiguous width, and asks where that has left the cursor."""
_MOST_WRITTEN = 8192
"""Windows loses part of a longer write: https://github.com/python/cpython/issues/82052"""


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
        self._output = Output(COLOR_SYSTEMS.get(self.console.color_system or ""))
        self._measuring = True

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from textual.drivers import win32

            win32.XTermParser = InputParser
            return super().get_driver_class()
        from tui.kit.terminal.posix import PosixDriver

        return PosixDriver

    def compose(self) -> ComposeResult:
        self._write(_MEASURE)
        yield self.sheet_widget

    def show(self, sheet: Sheet, palette: Palette) -> None:
        self.sheet_widget.sheet, self.sheet_widget.palette = sheet, palette
        if not self.is_headless:
            self._write(self._output.changes(sheet, palette))

    def _write(self, text: str) -> None:
        if self._driver:
            for start in range(0, len(text), _MOST_WRITTEN):
                self._driver.write(text[start : start + _MOST_WRITTEN])
            self._driver.flush()

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        """Textual would send whole rows, a frame late, and would shift one that holds an emoji."""

    def on_resize(self) -> None:
        self._output.forget()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        if self._measuring and event.x > 1:
            set_ambiguous_width(2)
            settings.override(ascii=True)
            self.post_message(events.Resize(self.size, self.size))
        self._measuring = False

    def suspend_job(self) -> None:
        if self._driver and self._driver.can_suspend:
            self._driver.suspend_application_mode()
