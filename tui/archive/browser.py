"""The browser of saved games."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.storage.index_entry import Entry
from tui.archive.page import ArchivePage
from tui.archive.preview import Preview, draw_preview, read_preview
from tui.kit.canvas import Canvas
from tui.kit.field import TextField
from tui.kit.keys import LEFT, NEXT, RIGHT
from tui.kit.listing import Listing
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import cut, pad
from tui.play.archive.opening import open_game
from tui.play.archive.saved import STATES, SavedGames
from tui.play.archive.wording import game_title, outcome_words, players_words
from tui.play.background import in_background
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import local_time

FILTER = Key("saved.filter", "/", N_("filter"))
DATE_CELLS, GAME_CELLS = 17, 13
PREVIEW_DELAY = 0.03
"""Rows that the cursor only passes over are not read."""


def _columns(width: int, date: Words, game: Words, players: Words, outcome: Words) -> Line:
    last = max(16, (rest := width - DATE_CELLS - GAME_CELLS) // 3)
    start = Line(styled(pad(date, DATE_CELLS), "dim"), pad(game, GAME_CELLS))
    return Line(start, pad(cut(players, rest - last - 1), rest - last), cut(outcome, last))


class SavedGamesPage(ArchivePage):
    draft: SavedGames

    def __init__(self, draft: SavedGames) -> None:
        super().__init__(draft)
        self.listing, self.words = Listing(wraps=False), TextField(limit=60)
        self.filtering = False
        self.preview: Preview | None = None
        self._rows: list[Entry] = []
        self._previewed: Entry | None = None
        self._preview: asyncio.Task[None] | None = None

    @property
    def rows(self) -> list[Entry]:
        """As they change, the cursor stays with its game, or goes to one that has been brought back."""
        draft, cursor = self.draft, self.listing.cursor
        if draft.rows is not self._rows:
            kept = self._rows[cursor].path if 0 < cursor < len(self._rows) else None
            self._rows, paths = draft.rows, [entry.path for entry in draft.rows]
            if draft.restored in paths:
                kept, draft.restored = draft.restored, None
            if kept in paths:
                self.listing.cursor = paths.index(kept)
        return self._rows

    @property
    def chosen(self) -> Entry | None:
        return rows[min(self.listing.cursor, len(rows) - 1)] if (rows := self.rows) else None

    def heading(self) -> Words:
        return _("Saved games")

    def typed(self, key: str, text: str | None) -> bool:
        if taken := self.filtering and self.words.typed(key, text):
            self._select(self.draft.state)
        return taken

    def _select(self, state: str) -> None:
        self.listing.cursor = 0
        self.draft.select(state, self.words.text)

    def _set_filtering(self, filtering: bool) -> None:
        self.filtering = filtering

    def _clear_filter(self) -> None:
        self.filtering = False
        self.words.set("")
        self.draft.select(self.draft.state, "")

    def actions(self) -> list[Choice]:
        clear = Choice(BACK, self._clear_filter, _("clear the filter"))
        moving = self.listing.actions() if self.rows else []
        if self.filtering:
            return [Choice(CONFIRM, partial(self._set_filtering, False), _("OK")), *moving, clear]
        later, earlier = (turned([*STATES], self.draft.state, step) for step in (1, -1))
        return [
            *(self.draft.choices_for(self.chosen) if self.chosen else []),
            *self.draft.own_choices(),
            Choice(FILTER, partial(self._set_filtering, True), listed=False),
            Choice(LEFT, partial(self._select, earlier), _(earlier), listed=False),
            *(Choice(key, partial(self._select, later), _(later), listed=False) for key in (RIGHT, NEXT)),
            *(replace(it, listed=False) for it in moving),
            clear if self.words.text else Choice(BACK, self.close),
        ]

    def draw(self, canvas: Canvas) -> None:
        top, height = (4, 9) if canvas.upright else (2, max(8, min(canvas.height * 2 // 5, 16)))
        self._draw_filters(canvas.sub(1, 0, canvas.width - 2, top))
        if (entry := self.chosen) is None:
            self.draw_empty(canvas, *self.draft.nothing_found())
            return
        width = canvas.width - 4
        if not canvas.upright:
            canvas.put(2, 1, _columns(width, _("Date"), _("Game"), _("Players"), _("Winner or round")), "dim")

        def draw_row(row: Canvas, index: int) -> None:
            it = self.rows[index]
            date, game = styled(local_time(it.date), "dim"), game_title(it.game)
            players, outcome = players_words(it), outcome_words(it)
            whole = _columns(width, date, game, players, outcome)
            row.fold(whole, Line(game, " ", players), Line(date, " ", outcome))

        table = canvas.sub(0, top, height=canvas.height - height - top)
        self.listing.draw(table, len(self.rows), draw_row, self._choose, one_click=False)
        self._ask_for_preview(entry)
        draw_preview(canvas.sub(0, canvas.height - height), entry, self.preview)

    def _choose(self) -> None:
        if self.chosen:
            self.open(open_game(Path(self.chosen.path)))

    def _draw_filters(self, row: Canvas) -> None:
        box = row.sub(draw_tabs(row, self.draft.states(), self.draft.state, self._select) + 1, height=1)
        box = row.sub(0, 2, height=1) if row.upright else box.sub(max(box.width - 34, 0))
        box.on_click(partial(self._set_filtering, True))
        box.put(0, 0, FILTER.cap, "bold gold")
        self.words.draw(box.sub(2), self.filtering)
        if not (self.filtering or self.words.text):
            box.put(3, 0, cut(styled(_("name, game or date"), "dim"), box.width - 3))

    def _ask_for_preview(self, entry: Entry) -> None:
        async def read() -> None:
            await asyncio.sleep(PREVIEW_DELAY)
            self.preview = await in_background(partial(read_preview, entry))

        if entry is not self._previewed and not entry.fault:
            if self._preview:
                self._preview.cancel()
            self._previewed, self._preview = entry, self.spawn(read())
