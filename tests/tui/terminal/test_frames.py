"""What Textual sends for one frame after another, as a terminal shows it."""

import random
import signal
import sys

import pyte
import pytest
from textual.driver import Driver
from textual.events import Resize
from textual.geometry import Size

from tests.tui.terminal.emulator import Terminal
from tui.kit.canvas import Canvas, Sheet
from tui.kit.palette import Palette
from tui.kit.terminal.app import TerminalApp


class Recorder(Driver):
    def write(self, data):
        self._app.sent += data

    def start_application_mode(self):
        self.process_message(Resize(Size(12, 3), Size(12, 3)))

    def disable_input(self): ...

    def stop_application_mode(self): ...


class Recorded(TerminalApp):
    sent = ""

    def get_driver_class(self):
        return Recorder


async def frames(*sheets):
    """What is sent for each."""
    sent = []
    async with (app := Recorded()).run_test(headless=False, size=(12, 3)) as pilot:
        for sheet in sheets:
            app.sent = ""
            app.show(sheet, Palette())
            await pilot.pause(0)
            await app.sheet_widget.wait_for_refresh()
            sent.append(app.sent)
    return sent


def sheet_of(*rows):
    Canvas(sheet := Sheet(12, 3)).lines(0, rows)
    return sheet


async def test_the_changes_add_up_to_the_whole_frame():
    rng, screen = random.Random(3), pyte.Screen(12, 3)
    screen.reset_mode(pyte.modes.DECAWM)
    sheets = [Sheet(12, 3) for _ in range(60)]
    for sheet in sheets:
        for _ in range(rng.randrange(6)):
            text, style = rng.choice(["ab", "日本", "  ", "x語 "]), rng.choice(["", "bold", "on good"])
            Canvas(sheet).put(rng.randrange(12), rng.randrange(3), text, style)
    for sheet, sent in zip(sheets, await frames(*sheets), strict=True):
        pyte.Stream(screen).feed(sent.replace("\n", "\r\n"))
        assert "\n".join(row.rstrip() for row in screen.display) == str(sheet)


async def test_only_what_changed_is_sent():
    sheets = [sheet_of("rent", f"${sum}0 due") for sum in (12, 15, 15)]
    _first, changed, same = await frames(*sheets)
    assert "$15" in changed and "due" not in changed and "rent" not in changed
    assert same == ""


async def test_a_row_goes_on_at_the_right_column_after_an_emoji():
    (sent,) = await frames(sheet_of("a👍🏽b"))
    assert sent.index("👍🏽") < sent.index("\x1b[4G") < sent.index("b", sent.index("👍🏽"))


BARE = """
from textual.app import App
from textual.widgets import Label
class Bare(App):
    def compose(self):
        yield Label("ready")
Bare().run()
"""


@pytest.mark.parametrize("mishap", ["a signal", "a stray byte"])
def test_textuals_own_driver_still_fails_at(mishap):
    """When it no longer does, `PosixDriver` can go."""
    with Terminal([sys.executable, "-c", BARE]) as terminal:
        terminal.sees("ready")
        if mishap == "a signal":
            terminal.process.send_signal(signal.SIGTERM)
            terminal.ends()
            assert not terminal.is_given_back
        else:
            terminal.send(b"\xe9x")
            terminal.until(lambda: b"UnicodeDecodeError" in terminal.received)
