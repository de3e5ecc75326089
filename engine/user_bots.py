"""Loads a user's bot from a Python file or module. Only an explicit request comes here, never a record."""

import inspect
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from importlib.util import decode_source
from json import detect_encoding
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any, NamedTuple

from engine.bot_imports import importing_from
from engine.core.chance import seeded_number
from engine.core.errors import BadFile, BadNotation, BadSetup, GameError
from engine.core.game import AnyGame
from engine.core.phrases import N_, Remark
from engine.core.protocols import Bot, Explains, History, Move, Seat
from engine.storage.textfiles import read_text


def load_user_bot(spec: str, game: AnyGame, seed: int = 0) -> Bot:
    """A new bot from `path/to/bot.py` or `package.module`. Either may end in `:Name` to choose one in it."""
    return find_user_bot(spec).make(game, seed)


class BotSource(NamedTuple):
    """Where a bot comes from. A file's text travels with it, so other machines need no copy."""

    spec: str
    module: str
    """A module's name, or a file's full path."""
    name: str | None
    folder: str
    """Where its imports are looked for, after the installed packages."""
    text: str | None = None

    def make(self, game: AnyGame, seed: int) -> Bot:
        with importing_from(self.folder), self._reporting_faults():
            maker = self._maker(_load(self))
            is_bot = hasattr(maker, "choose") and not inspect.isclass(maker)
            bot = maker if is_bot else _call(maker, game=game, seed=seed)
        if not callable(getattr(bot, "choose", None)):
            raise self._no_bot()
        return UserBot(bot, game, self.folder)

    def _maker(self, module: ModuleType) -> Any:
        """A bot, or a class or function that makes one."""
        found = vars(module)
        if self.name:
            if self.name not in found:
                raise self._fault(
                    GameError(N_("There is nothing called {name:quoted} in it."), name=self.name)
                )
            return found[self.name]
        if callable(found.get("make_bot")):
            return found["make_bot"]
        for name in ("bot", "BOT"):
            if hasattr(found.get(name), "choose"):
                return found[name]
        if callable(found.get("choose")):
            return module
        classes = {
            value: name
            for name, value in found.items()
            if inspect.isclass(value)
            and hasattr(value, "choose")
            and f"{value.__module__}.".startswith(f"{module.__name__}.")
        }
        if found.get("Bot") in list(classes):
            return found["Bot"]
        if len(classes) > 1:
            template = N_("It holds several bots: {names:list}. Name one, as in {example}.")
            names = list(classes.values())
            raise self._fault(GameError(template, names=names, example=f"{self.spec}:{names[-1]}"))
        if not classes:
            raise self._no_bot()
        return next(iter(classes))

    def _no_bot(self) -> GameError:
        template = N_("It holds no bot. Give it a class with the method choose(self, state, seat, history).")
        return self._fault(GameError(template))

    def _fault(self, cause: GameError, line: int | None = None) -> GameError:
        return _BadBot.at(self.spec, cause, line)

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except _BadBot:
            raise
        except SyntaxError as error:
            place = self.spec if error.filename in (None, self.module) else error.filename
            cause = GameError(N_("This is not valid Python: {message}"), message=error.msg)
            raise _BadBot.at(place, cause, error.lineno) from error
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and f"{self.module}.".startswith(f"{error.name}."):
                template = N_("There is no module called {name:quoted}. A bot's file name ends in .py.")
                raise BadSetup(template, name=self.module) from error
            lines = [
                frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == self.module
            ]
            template = N_("Loading the bot raised {kind}: {message}")
            cause = GameError(template, kind=type(error).__name__, message=str(error))
            raise self._fault(cause, lines[-1] if lines else None) from error


class _BadBot(BadFile):
    """Tells the loader's own refusals from those that the bot's code raises."""


def find_user_bot(spec: str) -> BotSource:
    """Read the spec, and the file if it names one. No code runs yet."""
    spec = spec.strip()
    place, _, name = spec.rpartition(":")
    if not (place and name.isidentifier()):
        place, name = spec, ""
    if not place.lower().endswith(".py") and all(part.isidentifier() for part in place.split(".")):
        return BotSource(spec, place, name or None, str(Path.cwd()))
    path = Path(place).expanduser() if place.startswith(("~/", "~\\")) else Path(place)
    text, full = _source_text(path), path.resolve()
    return BotSource(spec, str(full), name or None, str(full.parent), text)


def _source_text(path: Path) -> str:
    try:
        return read_text(path)
    except BadFile as fault:
        if "line" not in fault.values or detect_encoding(data := path.read_bytes()) != "utf-8":
            raise
        try:
            return decode_source(data)  # Python's own "coding:" line may name another encoding.
        except (SyntaxError, UnicodeError):
            raise fault from None


@lru_cache(maxsize=32)
def _load(source: BotSource) -> ModuleType:
    if source.text is None:
        return import_module(source.module)
    # A name of its own, so that a file called random.py or engine.py hides nothing.
    module = ModuleType(f"meeple_bot_{seeded_number(source.module):x}")
    module.__file__ = source.module
    sys.modules[module.__name__] = module
    exec(compile(source.text, source.module, "exec", dont_inherit=True), vars(module))
    return module


def _call(maker: Any, **offered: object) -> Any:
    """Call it with whichever of the offered arguments it names."""
    if not callable(maker):
        return maker
    wanted = inspect.signature(maker).parameters
    return maker(**{name: value for name, value in offered.items() if name in wanted})


class _ReadOnly(Sequence[Any]):
    """The match's history without the means to change it, and without the cost of a copy."""

    def __init__(self, items: History) -> None:
        self._items = items

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]


class UserBot:
    """Keeps a user's mistakes away from the match."""

    def __init__(self, bot: Bot, game: AnyGame, folder: str) -> None:
        self.bot, self.game, self.folder = bot, game, folder

    def choose(self, state: Any, seat: Seat, history: History = ()) -> Move | None:
        with importing_from(self.folder):
            chosen = self.bot.choose(state, seat, _ReadOnly(history))
        # Through the notation, so that the move played is the move that the record will hold.
        move: Any = None if chosen is None else str(chosen)
        with suppress(BadNotation):  # The match refuses text, and quotes it.
            move = move and self.game.parse(move)
        return move  # type: ignore[no-any-return]

    def explain(self, state: Any, move: Any, history: History = ()) -> Remark | None:
        if not isinstance(self.bot, Explains):
            return None
        try:
            with importing_from(self.folder):
                remark = self.bot.explain(state, move, _ReadOnly(history))
        except Exception:  # noqa: BLE001 (a missing remark is no reason to end a game)
            return None
        return remark if isinstance(remark, Remark) else None
