"""The errors that bad input raises. Each keeps its template and values, so that it can be translated."""

from functools import partial
from typing import Any

from engine.core.phrases import N_, PLAIN, Refusal, pieces, printable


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


class BadFile(GameError):
    """A file that cannot be read or written. `cause` is the fault without the file's name."""

    @classmethod
    def at(cls, path: object, cause: GameError, line: int | None = None) -> "BadFile":
        if line is None:
            return cls("{file}: {cause}", file=str(path), cause=cause)
        return cls(N_("{file}, line {line}: {cause}"), file=str(path), line=line, cause=cause)

    @property
    def cause(self) -> GameError:
        cause: GameError = self.values["cause"]
        return cause


class BadWeights(BadFile):
    """A game's learned weights are missing or damaged. It is the installation's fault, so no CPU forfeits."""


class BadMove(GameError):
    """A record's move that cannot be read or played. The `played` moves before it are good."""

    @classmethod
    def at(cls, played: int, text: str, cause: GameError) -> "BadMove":
        return cls(N_("Move {number}, {move:quoted}: {cause}"), number=played + 1, move=text, cause=cause)

    @property
    def played(self) -> int:
        return int(self.values["number"]) - 1
