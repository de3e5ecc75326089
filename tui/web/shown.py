"""A question as a page shows it."""

from dataclasses import dataclass

from tui.play.questions import Question


@dataclass(eq=False)
class Shown(Question):
    serial: str = ""
    """The page sends it back with an answer. It changes only when the question becomes another one."""
