"""Each profile's puzzles, own slips, rungs and daily games, and each reviewed game's accuracy."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from engine.coach.puzzles import Puzzle, puzzle_of
from engine.coach.review import Review
from engine.coach.review_cache import cached_work
from engine.core.errors import BadFile, GameError
from engine.storage.locks import sole_writer
from engine.storage.textfiles import read_json, set_aside, write_atomically
from engine.validation import validated
from tui.players import profiles
from tui.prefs.folders import cache_folder, data_folder
from tui.prefs.settings import settings
from tui.prefs.settings.tomlfile import NEWER_FORMAT

VERSION: Final = 2
FIRST_RATING = 1000
MOST_RATING_CHANGE = 60
MOST_SLIPS = 200
"""For each profile. The oldest make way."""
MAX_BYTES = profiles.MOST_PROFILES * MOST_SLIPS * 5_000
"""Room for every profile's slips, at several times the size of a real one."""


class FirstTry(BaseModel):
    """Of one day's game."""

    model_config = ConfigDict(defer_build=True)

    id: str
    """Its record's."""
    on_the_day: bool
    helped: bool = False
    """By an undo or a hint, or by beginning again after its file was lost."""
    score: int | None = None
    place: int | None = None
    par: int | None = None


class Learner(BaseModel):
    model_config = ConfigDict(defer_build=True)

    solved: list[str] = []
    missed: list[str] = []
    """The puzzles in which the first try was wrong, or the answer was shown."""
    ratings: dict[str, Annotated[int, Field(ge=0, le=10_000)]] = {}
    """At puzzles, by game."""
    puzzled: int = 0
    """When it last took up the puzzles, in nanoseconds."""
    slips: list[Puzzle] = []
    rungs: dict[str, Annotated[int, Field(ge=0)]] = {}
    """How many are won, by game."""
    days: dict[str, dict[str, FirstTry]] = {}
    """By game and date."""

    def rating(self, game: str) -> int:
        return self.ratings.get(game, FIRST_RATING)

    def has_tried(self, puzzle: Puzzle) -> bool:
        return puzzle.id in self.solved or puzzle.id in self.missed


class Progress(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: Literal["meeple-progress"] = "meeple-progress"
    version: Literal[1, 2] = 2
    profiles: dict[str, Learner] = {}
    accuracy: dict[str, list[Annotated[float, Field(ge=0, le=1)] | None]] = {}
    """By the id of a finished game, for each seat."""
    rescaled: list[str] = []
    """The games whose accuracy is on today's scale. Version 1 had a kinder one."""

    def of(self, profile: str) -> Learner:
        return self.profiles.setdefault(profile, Learner())


def path() -> Path:
    return data_folder() / "progress.json"


def _read() -> Progress:
    if not settings.writable:
        return Progress()
    if not os.path.lexists(path()):
        return Progress()
    data = read_json(path(), MAX_BYTES)
    try:
        if isinstance(data, dict) and isinstance(found := data.get("version"), int) and found > VERSION:
            raise GameError(NEWER_FORMAT, found=found, known=VERSION)
        return validated(Progress, data, GameError)
    except GameError as cause:
        raise BadFile.at(path(), cause) from None


def load() -> tuple[Progress, BadFile | None]:
    """Empty, with the fault, if the file cannot be read."""
    try:
        return _read(), None
    except BadFile as fault:
        return Progress(), fault


@contextmanager
def editing() -> Iterator[Progress]:
    """A damaged file is set aside, and one of a newer program is left alone."""
    if not settings.writable:
        yield Progress()
        return
    with sole_writer(path()):
        progress, fault = load()
        if fault and fault.cause.template == NEWER_FORMAT:
            raise fault
        before = progress.model_dump_json(exclude_none=True)
        yield progress
        if progress.model_dump_json(exclude_none=True) != before:
            progress.version = VERSION
            if fault:
                set_aside(path())
            write_atomically(path(), progress.model_dump_json(exclude_none=True) + "\n")


def note_solver(profile: str) -> None:
    with editing() as progress:
        progress.of(profile).puzzled = time.time_ns()


def note_try(profile: str, puzzle: Puzzle, solved: bool) -> tuple[int, int]:
    """Gives the rating before and after. Only a first try moves it, as a game against the puzzle would."""
    with editing() as progress:
        learner, game = progress.of(profile), puzzle.record.game
        learner.puzzled, before = time.time_ns(), learner.rating(game)
        if puzzle.rating and not learner.has_tried(puzzle):
            expected = 1 / (1 + 10 ** ((puzzle.rating - before) / 400))
            learner.ratings[game] = before + round(MOST_RATING_CHANGE * (solved - expected))
            learner.missed += [puzzle.id] * (not solved)
        if solved and puzzle.id not in learner.solved:
            learner.solved.append(puzzle.id)
    return before, learner.rating(game)


def _note_review(review: Review) -> None:
    match, own = review.match, {profile.id for profile in profiles.load()}
    with editing() as progress:
        if match.over and match.header.id:
            seats = range(len(match.players))
            progress.accuracy[match.header.id] = [*map(review.accuracy, seats)]
            progress.rescaled = sorted({*progress.rescaled, match.header.id})
        for slip in review.slips:
            profile = match.players[slip.seat].profile
            if profile and profile in own and slip.grade != "minor":
                learner, puzzle = progress.of(profile), puzzle_of(review, slip)
                learner.slips = [*{it.id: it for it in [*learner.slips, puzzle]}.values()][-MOST_SLIPS:]


def review_and_remember(review: Review) -> Iterator[float]:
    """As `Review.work`. A review is still worth reading where nothing can be written."""
    yield from cached_work(review, cache_folder() / "reviews") if settings.writable else review.work()
    with suppress(GameError):
        _note_review(review)
