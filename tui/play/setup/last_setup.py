"""Remembers each game's last set-up. It is only a convenience, so a file that cannot be used is ignored."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from engine.core.errors import BadFile, GameError
from engine.core.game import AnyGame
from engine.record import Lenient, Player, RulesData
from engine.storage.textfiles import read_json, write_atomically
from engine.validation import validated
from tui.play.plugin import SetupChoices
from tui.players import profiles
from tui.prefs.folders import data_folder
from tui.prefs.settings import settings

MAX_BYTES = 100_000


class LastSetup(Lenient):
    version: Literal[1] = 1
    players: list[Player]
    current: str | None = None
    """The profile that was the current one."""
    options: RulesData = Field(default_factory=dict)
    minutes: Annotated[float, Field(gt=0, le=10**5)] | None = None
    random_first: bool = False
    finish_round: bool = True

    def applied_to(self, defaults: SetupChoices) -> SetupChoices:
        minutes = int(self.minutes) if self.minutes and self.minutes % 1 == 0 else self.minutes
        return replace(
            defaults,
            options=dict(self.options),
            minutes=minutes,
            random_first=self.random_first,
            finish_round=self.finish_round,
        )


def _path(game: AnyGame) -> Path:
    return data_folder() / "set-ups" / f"{game.name}.json"


def recall(game: AnyGame) -> LastSetup | None:
    if settings.writable:
        with suppress(GameError):
            last = validated(LastSetup, read_json(_path(game), MAX_BYTES), BadFile)
            game.start(len(last.players), last.options)
            if all(player.level is None or game.has_level(player.level) for player in last.players):
                return last
    return None


def remember(game: AnyGame, players: Sequence[Player], choices: SetupChoices) -> None:
    if settings.writable:
        last = LastSetup(
            players=list(players),
            current=profiles.current().id,
            options=choices.options,
            minutes=choices.minutes,
            random_first=choices.random_first,
            finish_round=choices.finish_round,
        )
        text = json.dumps(last.model_dump(mode="json", exclude_none=True), ensure_ascii=False, indent=2)
        with suppress(BadFile):
            write_atomically(_path(game), text + "\n")
