"""A framed part of a screen that asks or shows one thing, with its own keys."""

from typing import Any, Protocol

from tui.kit.canvas import Canvas
from tui.kit.stack import Stack
from tui.play.keys import BACK
from tui.play.questions import Choice, Draft, Front, Question
from tui.words.line import Words


class PanelHost(Front, Protocol):
    """The page that a panel is on."""

    @property
    def upright(self) -> bool: ...

    def perform(self, action: Choice) -> None: ...

    def ask(self, draft: Draft) -> Question: ...

    def live_actions(self) -> list[Choice]: ...

    def open_dialog(self, panel: "Panel") -> None: ...

    def close_panel(self, panel: "Panel") -> None: ...


class Panel:
    page: PanelHost
    """Set when the panel is opened."""
    draft: Any = None
    """The `Draft` that it lays out, if any."""
    colour = "gold"
    widest = 64

    @property
    def question(self) -> Question:
        return self.page.ask(self.draft)

    def title(self) -> Words:
        return self.question.title if self.draft else ""

    def parts(self, stack: Stack) -> None:
        """Name what it shows, from the top down. This is called for every frame, so keep what is slow."""
        raise NotImplementedError

    def _stacked(self, width: int) -> Stack:
        self.parts(stack := Stack(width, self.page.upright, self.page.perform))
        return stack

    def size(self, width: int, height: int) -> tuple[int, int]:
        """The inside that it wants, given the most that there is."""
        width = min(width, self.widest)
        return width, min(self._stacked(width).height, height)

    def draw(self, canvas: Canvas) -> None:
        self._stacked(canvas.width).draw(canvas)

    def actions(self) -> list[Choice]:
        return [Choice(BACK, self.close)]

    def typed(self, key: str, text: str | None) -> bool:
        """See a key before the actions do, with the text that it types if any. True takes it."""
        return False

    def close(self) -> None:
        self.page.close_panel(self)
