"""Keeps finished reviews, so that a game's review opens at once the next time."""

import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from engine.coach.review import Judgement, Review
from engine.coach.swings import Step
from engine.core.adviser import Rated
from engine.core.errors import GameError
from engine.storage.textfiles import read_text, write_atomically

MOST_KEPT = 500
JUDGING = 2
"""Goes up when decisions are judged in another way, so that what was kept is worked out again."""


class _Kept(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    steps: list[tuple[list[float], list[float] | None, list[float] | None]]
    judgements: list[tuple[int, float, str | None, float, float]]


def cached_work(review: Review, folder: Path) -> Iterator[float]:
    """As `Review.work`. A cache that cannot be read or written only costs time."""
    path = folder / f"{_key(review)}.json"
    try:
        steps, judgements = _read(review, path)
    except (GameError, ValueError):
        yield from review.work()
        with suppress(GameError, OSError):
            _write(review, path)
        return
    review.take_steps(steps)
    for judged in judgements:
        review.take_judgement(judged)
    review.finish()
    yield 1.0


def _key(review: Review) -> str:
    """The estimate for one state stands for the game's learned weights."""
    match = review.match
    record = match.record().model_dump(
        include={"game", "options", "position", "moves", "handovers", "clock", "last_round"}
    )
    probe = [round(chance, 5) for chance in match.game.win_chances(match.state_at(len(match.history) // 2))]
    whole = [version("meeple"), JUDGING, record, len(match.players), review.seats, probe]
    return sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest()[:32]


def _read(review: Review, path: Path) -> tuple[list[Step], list[Judgement]]:
    match, kept = review.match, _Kept.model_validate_json(read_text(path))
    steps = [Step(*step) for step in kept.steps]
    judgements = [
        Judgement(at, chance, Rated(match.game.parse(move) if move else None, best), worst)
        for at, chance, move, best, worst in kept.judgements
    ]
    sizes = {len(shares) for step in steps for shares in step if shares is not None}
    whole = len(steps) == len(match.history) + 1 and sizes == {len(match.players)}
    if not (whole and all(_fits(review, judged) for judged in judgements)):
        raise ValueError(path)
    return steps, judgements


def _fits(review: Review, judged: Judgement) -> bool:
    if judged.at not in range(len(review.match.history)):
        return False
    (state, played), best = review.match.history[judged.at], judged.best.move
    if played.seat not in review.seats:
        return False
    return bool(best.seat == played.seat and state.is_legal(best) if best else played.seat != state.to_act)


def _write(review: Review, path: Path) -> None:
    judgements = [
        (at, chance, best.move and str(best.move), best.chance, worst)
        for at, chance, best, worst in review.judgements
    ]
    write_atomically(path, json.dumps({"steps": review.steps, "judgements": judgements}))
    for old in sorted(path.parent.glob("*.json"), key=lambda file: file.stat().st_mtime)[:-MOST_KEPT]:
        old.unlink()
