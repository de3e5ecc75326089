"""One line of typed text."""

import unicodedata

from engine.core.phrases import printable
from tui.kit.canvas import Canvas
from tui.kit.text import width


class TextField:
    def __init__(
        self, text: str = "", limit: int = 200, *, digits: bool = False, secret: bool = False
    ) -> None:
        self.limit, self.digits, self.secret = limit, digits, secret
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.caret = text, len(text)

    @property
    def number(self) -> int:
        """The value of a field of digits."""
        return int(self.text or 0)

    def typed(self, key: str, text: str | None) -> bool:
        before, after = self.text[: self.caret], self.text[self.caret :]
        if text:
            if self.digits:
                text = unicodedata.normalize("NFKC", text)
                if not (text.isascii() and text.isdigit()):
                    return False
            before += printable(text)[: max(self.limit - len(self.text), 0)]
        elif key == "backspace":
            before = before[:-1]
        elif key == "delete":
            after = after[1:]
        elif key == "ctrl+u":
            before = ""
        elif key in ("left", "right", "home", "end") and not self.digits:
            places = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
            self.caret = min(max(places[key], 0), len(self.text))
            return True
        else:
            return False
        self.text, self.caret = before + after, len(before)
        return True

    def draw(self, canvas: Canvas, focused: bool = True) -> None:
        text = "•" * len(self.text) if self.secret else self.text
        start, end = 0, len(text)
        while focused and start < self.caret and width(text[start : self.caret]) > canvas.width - 2:
            start += 1
        while end > start and width(text[start:end]) > canvas.width:
            end -= 1
        canvas.tint("raised")
        canvas.put(0, 0, text[start:end])
        if focused:
            x = width(text[start : self.caret])
            canvas.put(x, 0, text[self.caret : self.caret + 1] or " ", "ink on gold")
            canvas.place_caret(x, 0)
