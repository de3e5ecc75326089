"""The base of the drafts that show saved games: they open at once, and read the files in the background."""

from collections.abc import Callable

from tui.play.archive.library import own_index
from tui.play.background import in_slices
from tui.play.questions import FromFiles
from tui.words.line import Words
from tui.words.wording import say


class Reading(FromFiles):
    def __init__(self) -> None:
        self.game_index = own_index()
        self._stale = False
        self.progress = (0, 0)
        self.in_view: Callable[[], bool] = lambda: True
        """Reading stops while it is not, so that a game on top has the processor to itself."""

    def opened(self) -> None:
        self.resumed()

    def resumed(self) -> None:
        self._stale = True
        if not self.loading:
            self.loading = True
            self.front.spawn(self._read())

    async def _read(self) -> None:
        try:
            while self._stale and self.in_view():
                self._stale = False
                async for progress in in_slices(self.game_index.refresh(), 0):
                    self.progress = progress
                    self.entries_changed()
                    self.front.redraw()
                    if self._stale or not self.in_view():
                        break
                else:
                    await self.all_read()
        finally:
            self.loading, self.progress = False, (0, 0)

    def entries_changed(self) -> None:
        """The index has more to show."""

    async def all_read(self) -> None:
        """The index is in step with the files."""

    def status(self) -> Words:
        done, total = self.progress
        return say("reading {done:,} of {total:,}", done=done, total=total) if done < total else ""
