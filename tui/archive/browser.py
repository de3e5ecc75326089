"""The browser of saved games."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.core.errors import BadFile
from engine.record import MAX_NAME
from engine.record_file import open_match
from engine.storage.index_entry import Entry
from tui.archive.file_picker import FilePicker
from tui.archive.opening import open_copy, open_game
from tui.archive.page import ArchivePage
from tui.archive.preview import Preview, bad_move, draw_preview, fault_words, read_preview
from tui.archive.rows import Columns
from tui.archive.selection import STATES, Selection
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Message, Prompt
from tui.kit.field import TextField
from tui.kit.keys import LEFT, NEXT, RIGHT
from tui.kit.listing import Listing
from tui.kit.tabs import draw_tabs, turned
from tui.kit.text import cut
from tui.play.background import in_background
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.replay import replay_table
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

FILTER = Key("saved.filter", "/", N_("filter"))
REPLAY = Key("saved.replay", "w", N_("replay"))
REVIEW = Key("saved.review", "r", N_("review"))
RENAME = Key("saved.rename", "n f2", N_("rename"))
DELETE = Key("saved.delete", "d delete", N_("delete"))
RESTORE = Key("saved.restore", "u", N_("undo delete"))
OPEN_FILE = Key("saved.open", "o", N_("open a file"))

PREVIEW_DELAY = 0.03
"""Rows that the cursor only passes over are not read."""


class CopyOffer(Message):
    def __init__(self, fault: BadFile, played: int, copy: Callable[[], object]) -> None:
        offer = say("A copy can be opened up to move {number:,}. The file is left as it is.", number=played)
        super().__init__(_("Damaged"), [fault_words(fault), "", offer])
        self.copy = copy

    def buttons(self) -> list[Choice]:
        return [Choice(CONFIRM, self._copy, _("Open a copy")), Choice(BACK, self.close, _("Cancel"))]

    def _copy(self) -> None:
        self.close()
        self.copy()


class SavedGamesPage(ArchivePage):
    def __init__(self) -> None:
        super().__init__()
        self.folder = self.game_index.folder
        self.selection, self.listing = Selection(), Listing(wraps=False)
        self.found = self.selection.by_state([])
        self.filtering = False
        self.preview: Preview | None = None
        self._can_restore = self.folder.can_restore()
        self._wanted: str | None = None
        """A file to put the cursor on when it appears."""
        self._previewed: Entry | None = None
        self._preview: asyncio.Task[None] | None = None

    @property
    def rows(self) -> list[Entry]:
        return self.found[self.selection.state]

    @property
    def chosen(self) -> Entry | None:
        return self.rows[min(self.listing.cursor, len(self.rows) - 1)] if self.rows else None

    def entries_changed(self) -> None:
        kept = self.chosen.path if self.chosen and self.listing.cursor else None
        self.found = self.selection.by_state(self.game_index.entries)
        paths = [entry.path for entry in self.rows]
        if self._wanted in paths:
            kept, self._wanted = self._wanted, None
        if kept in paths:
            self.listing.cursor = paths.index(kept)

    def heading(self) -> Words:
        return _("Saved games")

    # Keys

    def typed(self, key: str, text: str | None) -> bool:
        if self.filtering and self.selection.words.typed(key, text):
            self._select(self.selection.state)
            return True
        return False

    def _select(self, state: str) -> None:
        self.selection.state, self.listing.cursor = state, 0
        self.entries_changed()

    def _set_filtering(self, filtering: bool) -> None:
        self.filtering = filtering

    def _clear_filter(self) -> None:
        self.filtering = False
        self.selection.words.set("")
        self.entries_changed()

    def actions(self) -> list[Choice]:
        clear = Choice(BACK, self._clear_filter, _("clear the filter"))
        moving = self.listing.actions() if self.rows else []
        if self.filtering:
            return [Choice(CONFIRM, partial(self._set_filtering, False), _("OK")), *moving, clear]
        later, earlier = (turned([*STATES], self.selection.state, step) for step in (1, -1))
        for action in moving:
            action.listed = False
        return [
            *(self._game_actions(self.chosen) if self.chosen else []),
            *([Choice(RESTORE, self._restore)] if self._can_restore else []),
            Choice(OPEN_FILE, lambda: self.open_dialog(FilePicker(self._open_file))),
            Choice(FILTER, partial(self._set_filtering, True), listed=False),
            Choice(LEFT, partial(self._select, earlier), _(earlier), listed=False),
            *(Choice(key, partial(self._select, later), _(later), listed=False) for key in (RIGHT, NEXT)),
            *moving,
            clear if self.selection.words.text else Choice(BACK, self.close),
        ]

    def _game_actions(self, entry: Entry) -> list[Choice]:
        path = Path(entry.path)
        delete = Choice(DELETE, partial(self._delete, entry), commits=True)
        if entry.fault:
            opening = Choice(CONFIRM, partial(self._open_file, path), _("open a copy"))
            return [opening, delete] if bad_move(entry.fault) else [delete]
        return [
            Choice(CONFIRM, partial(self._open_file, path), _("replay") if entry.finished else _("go on")),
            Choice(REPLAY, partial(self._replay, path, False), listed=not entry.finished),
            Choice(REVIEW, partial(self._replay, path, True)),
            Choice(RENAME, partial(self._ask_title, entry)),
            delete,
        ]

    def _open_file(self, path: Path) -> None:
        try:
            self.app.open_page(open_game(path))
        except BadFile as fault:
            if (move := bad_move(fault)) is None:
                raise
            self.open_dialog(CopyOffer(fault, move.played, lambda: self.app.open_page(open_copy(path))))

    def _replay(self, path: Path, review: bool) -> None:
        self.app.open_page(replay_table(open_match(path), review=review))

    def _ask_title(self, entry: Entry) -> None:
        ask = _("A title for this game. With none, the list shows its players.")
        rename = partial(self.folder.rename, Path(entry.path))
        self.open_dialog(Prompt(_("Rename"), ask, TextField(entry.title, MAX_NAME), rename))

    def _delete(self, entry: Entry) -> None:
        path = Path(entry.path)
        self.folder.delete(path)
        self._can_restore = True
        self.found = {state: [row for row in rows if row is not entry] for state, rows in self.found.items()}
        self.refresh()
        if self.folder.holds(path):
            self.notice(say("Deleted. Press {key} to bring it back.", key=RESTORE.cap), "gold")
        else:
            template = N_("Taken off the list; {file} itself is kept. Press {key} to bring it back.")
            self.notice(say(template, file=path, key=RESTORE.cap), "gold")

    def _restore(self) -> None:
        try:
            self._wanted = str(self.folder.restore())
        finally:
            self._can_restore = self.folder.can_restore()
        self.refresh()
        self.notice(_("The game is back."), "good")

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        top = 4 if canvas.upright else 1
        self._draw_filters(canvas.sub(1, 0, canvas.width - 2, top))
        if (entry := self.chosen) is None:
            self._draw_nothing(canvas)
            return
        height = 9 if canvas.upright else max(8, min(canvas.height * 2 // 5, 16))
        table = canvas.sub(0, top, height=canvas.height - height - top)
        columns = Columns(table.width - 4)
        if not canvas.upright:
            columns.draw_head(table.sub(2))
        self.listing.draw(
            table.sub(0, not canvas.upright),
            len(self.rows),
            lambda row, index: columns.draw(row, self.rows[index]),
            self._choose,
            one_click=False,
        )
        self._ask_for_preview(entry)
        draw_preview(canvas.sub(0, canvas.height - height), entry, self.preview)

    def _choose(self) -> None:
        if entry := self.chosen:
            self._open_file(Path(entry.path))

    def _draw_filters(self, row: Canvas) -> None:
        selection = self.selection
        states = [
            state for state in STATES if state != "Damaged" or self.found[state] or state == selection.state
        ]
        tabs = [(state, Line(_(state), f" {len(self.found[state]):,}")) for state in states]
        box = row.sub(draw_tabs(row, tabs, selection.state, self._select) + 1)
        box = row.sub(0, 2, height=1) if row.upright else box.sub(max(box.width - 34, 0))
        box.on_click(partial(self._set_filtering, True))
        box.put(0, 0, FILTER.cap, "bold gold")
        selection.words.draw(box.sub(2), self.filtering)
        if not (self.filtering or selection.words.text):
            box.put(3, 0, cut(styled(_("name, game or date"), "dim"), box.width - 3))

    def _draw_nothing(self, canvas: Canvas) -> None:
        if self.game_index.entries:
            self.draw_empty(canvas, _("No saved game matches."))
        elif self.reading:
            self.draw_empty(canvas, _("Reading the saved games…"))
        else:
            advice = _("Every game that you play is saved by itself, move by move, and appears here.")
            self.draw_empty(canvas, _("There are no saved games yet."), advice)

    def _ask_for_preview(self, entry: Entry) -> None:
        async def read() -> None:
            await asyncio.sleep(PREVIEW_DELAY)
            self.preview = await in_background(partial(read_preview, entry))

        if entry is not self._previewed and not entry.fault:
            if self._preview:
                self._preview.cancel()
            self._previewed, self._preview = entry, self.spawn(read())
