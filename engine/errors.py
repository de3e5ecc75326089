"""The errors that bad input raises. Each keeps its template and values, so that it can be translated."""

from functools import partial
from typing import Any

from engine.phrases import N_, PLAIN, Refusal, pieces, printable


class GameError(ValueError):
    """Input that the engine refuses. A value may itself be a `GameError` or a `Phrase`."""

    def __init__(self, template: str, /, **values: Any) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return "".join(map(printable, pieces(self.template, self.values, PLAIN)))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.values), (self.template,), self.__dict__


class BadNotation(GameError):
    """Text that is no move of this game."""


class BadPosition(GameError):
    """A position that the rules could not hold."""


class BadSetup(GameError):
    """An unknown game, level or option, or a number of players that the game does not take."""


class IllegalMove(GameError):
    """A well-formed move that a rule forbids now."""

    def __init__(self, move: object, reason: Refusal) -> None:
        super().__init__(N_("{reason} (rule {rule})"), reason=reason, rule=reason.rule)
        self.move = move
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return IllegalMove, (self.move, self.reason)
