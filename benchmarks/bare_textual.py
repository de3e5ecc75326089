"""The yardsticks of response.py: an app with one line of text, or with `redraw`, one Line API widget."""

import sys

from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.strip import Strip
from textual.widget import Widget

STYLES = [Style.parse("#e0e0e0 on #101820"), Style.parse("#f0c040 on #203040")]


class Hello(Widget):
    def render(self):
        return "ready"


class Rows(Widget):
    """Every cell changes with every key."""

    keys = 0

    def render_line(self, y):
        text = ("ready", "again")[self.keys % 2] * self.size.width
        return Strip([Segment(text[: self.size.width], STYLES[(y + self.keys) % 2])])


class Bare(App):
    def compose(self):
        self.widget = Rows() if "redraw" in sys.argv else Hello()
        yield self.widget

    def on_key(self):
        self.widget.keys += 1
        self.widget.refresh()


if __name__ == "__main__":
    Bare().run()
