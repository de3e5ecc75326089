"""Saves a running game, and does not give up when that fails."""

import atexit
import sys
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from engine.core.errors import BadFile
from engine.match import Match
from engine.record import new_id, now
from engine.storage.disk import unused_path
from engine.storage.forwarding import is_temporary, leave_note, rescue_folders
from engine.storage.games_folder import GamesFolder
from engine.storage.saving import SaveFile
from tui.play.latest import claim, remember
from tui.prefs.folders import games_folder
from tui.words.i18n import N_
from tui.words.line import Line
from tui.words.wording import say


def new_path(match: Match, folder: Path | None = None) -> Path:
    """By default in the user's games folder. Nothing from a record enters its name."""
    name = f"{match.game.name}-{datetime.now():%Y%m%d-%H%M%S}-{new_id()[:6]}.json"
    return unused_path((folder or games_folder()) / name)


def save_copy(match: Match, path: Path) -> None:
    with closing(claim(path, new=True)) as copy:
        copy.save(match.record())


def _say_at_exit(words: Line) -> None:
    atexit.register(print, words, file=sys.stderr)  # By then the screen has been given back.


class AutoSave:
    def __init__(self, match: Match, file: SaveFile) -> None:
        self.match, self.file = match, file
        self.fault: BadFile | None = None
        """Why the latest moves are not on the disk."""
        self.behind = False
        """Whether there are moves that no save has been tried for."""
        self.abandoned = False

    def save(self) -> None:
        self.match.amend(updated=now())
        self.behind = False
        try:
            self.file.save(self.match.record())
            self.fault = None
        except BadFile as error:
            self.fault = error

    def retry(self) -> BadFile | None:
        if self.fault or self.behind:
            self.save()
        return self.fault

    def move_to(self, path: Path) -> None:
        """Save there from now on. If that fails too, it raises and nothing changes."""
        save_copy(self.match, path)
        self._go_on_in(claim(path))

    def _go_on_in(self, file: SaveFile) -> None:
        stale, self.file, self.fault = self.file, file, None
        stale.close()
        remember(file.path)
        if not leave_note(GamesFolder(games_folder()).folder, stale.path, file.path):
            template = N_("Continue cannot find the latest moves. Go on with: meeple resume {file}")
            _say_at_exit(say(template, file=file.path))

    def leave_temporary_folder(self) -> None:
        """The system empties that folder, so a game that was rescued there goes home as soon as it can."""
        games, path = GamesFolder(games_folder()), self.file.path
        if not (is_temporary(path) and games.is_rescue(path)):
            return
        with suppress(BadFile):
            with closing(claim(next(iter(games.left_behind(path)), new_path(self.match)))) as home:
                home.save(self.match.record())
            self._go_on_in(claim(home.path))

    def give_up(self) -> None:
        self.fault, self.behind, self.abandoned = None, False, True

    def close(self) -> None:
        """Where nobody can be asked any more, as after a signal, any place is better than none."""
        if fault := self.retry():
            words = say("The game could not be saved. {cause}", cause=fault)
            for folder in rescue_folders():
                with suppress(BadFile):
                    self.move_to(new_path(self.match, folder))
                    words = say("{trouble} It is saved as {file}.", trouble=words, file=self.file.path)
                    break
            self.give_up()
            _say_at_exit(words)
        self.file.close()
