"""Runs the real app under Textual's pilot, and uses it as a person would."""

import asyncio
import re
import string
from contextlib import ExitStack, asynccontextmanager
from time import monotonic
from unittest.mock import patch

from rich.cells import cell_len
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual import events

from engine import load_game
from engine.match import Match
from engine.record import Player
from tui.app.app import MeepleApp
from tui.kit.guard import KeyGuard
from tui.play.local import LocalSession
from tui.table.page import Table

SIZES = [(80, 24), (120, 40)]
USUAL_SIZE, UPRIGHT = SIZES[0], (44, 32)
PATIENCE = 120
NAMES = ["Ada", "Ben", "Cleo", "Dai", "Emi", "Finn"]


class TextSnapshot(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    _file_extension = file_extension = "txt"


def local_table(
    game, seats=("human", "human"), *, position=None, options=None, moves=(), seed=1, minutes=None
):
    """A table for these kinds of player, after these moves."""
    rules = load_game(game)
    players = [Player(name=name, kind=kind) for name, kind in zip(NAMES, seats, strict=False)]
    match = Match.new(rules, players, options, seed=seed, position=position, minutes=minutes)
    for text in moves:
        match.play(rules.parse(text))
    return Table(LocalSession.begin(match))


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.page

    @property
    def sheet(self):
        self.app.paint()
        return self.app.sheet_widget.sheet

    @property
    def text(self):
        return str(self.sheet)

    @property
    def position(self):
        return self.page.match.state.position()

    async def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert self.app._exception is None, self.app._exception
            assert monotonic() < deadline, f"Still waiting at:\n{self.text}"
            await asyncio.sleep(0.002)

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def settle(self):
        """Wait until the table, if that is on top, has nothing more to show."""
        await self.pilot.pause(0)
        await self.until(
            lambda: not (self.app.pages and isinstance(self.page, Table) and self.page.playback.busy)
        )
        self.app.paint()

    async def press(self, *keys, settle=True):
        for key in keys:
            await self.pilot.press(key)
            if settle:
                await self.settle()

    async def type(self, text):
        await self.press(*["space" if char == " " else char for char in text])

    def find(self, words, nth=0):
        """The cell where the words begin."""
        rows = enumerate(self.text.splitlines())
        found = [
            (cell_len(row[: hit.start()]), y) for y, row in rows for hit in re.finditer(re.escape(words), row)
        ]
        assert found, f"No {words!r} in:\n{self.text}"
        return found[nth]

    async def click(self, where, nth=0, settle=True):
        """Click on words, or on a cell."""
        x, y = self.find(where, nth) if isinstance(where, str) else where
        await self.pilot.click(offset=(x, y))
        if settle:
            await self.settle()

    async def scroll(self, where, rows):
        x, y = self.find(where) if isinstance(where, str) else where
        wheel = events.MouseScrollDown if rows > 0 else events.MouseScrollUp
        await self.pilot._post_mouse_events([wheel] * abs(rows), offset=(x, y))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def picture(self):
        """For a snapshot: the text, then a letter per cell for its style. Nothing may be cut off."""
        sheet, palette = self.sheet, self.app.sheet_widget.palette
        assert sheet.overflow == []
        letters, marks = {}, string.ascii_letters + string.digits + "".join(map(chr, range(0xC0, 0x2B0)))
        rows = [
            "".join(
                letters.setdefault(str(palette.style(ink, background)), marks[len(letters)])
                for ink, background in zip(*sheet.row(y)[1:], strict=True)
            )
            for y in range(sheet.height)
        ]
        runs = [re.sub(r"(.)\1{2,}", lambda run: f"{run[1]}({len(run[0])})", row) for row in rows]
        legend = [f"{letter} {style}" for style, letter in letters.items()]
        return "\n".join([str(sheet), "", *runs, "", *legend, ""])


async def _no_wait(*args, **kwargs):
    await asyncio.sleep(0)


@asynccontextmanager
async def running(page=None, size=None, *, guard=False):
    """The app on a page, by default the title. Without `guard`, keys may come faster than fingers."""
    with ExitStack() as patches:
        # The pilot would sleep after every key until the process looks idle; `settle` knows exactly.
        for module in ("textual.app", "textual.pilot"):
            patches.enter_context(patch(f"{module}.wait_for_idle", _no_wait))
        if not guard:
            patches.enter_context(patch.multiple(KeyGuard, SEEN=0, REPEAT=0, FIRST_REPEAT=0, DOUBLE_CLICK=0))
        async with MeepleApp(page).run_test(size=size or USUAL_SIZE) as pilot:
            user = User(pilot)
            await user.settle()
            yield user


def small_targets(sheet):
    """The places that answer a tap, but nowhere show two rows of themselves."""
    shown = {}
    for spot in sheet.spots:
        for y in range(spot.y, min(spot.y + spot.height, sheet.height)):
            shown |= dict.fromkeys(((x, y) for x in range(spot.x, spot.x + spot.width)), spot)
    tall = {id(spot) for (x, y), spot in shown.items() if shown.get((x, y + 1)) is spot}
    # What is left of a large place between others is a margin, and no target.
    small = {spot[:4] for spot in shown.values() if spot.click and id(spot) not in tall and spot.height <= 2}
    return sorted(small)
