"""The Textual app: a stack of pages, of which the top one is drawn and gets the keys and the mouse."""

import asyncio
from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from time import monotonic

from textual import events

from engine.core.errors import GameError
from tui import archive, online, puzzles, replay, screens, table
from tui.app.setting_checks import has_late_checks, late_faults, load_keys
from tui.app.title import TitlePage
from tui.kit.canvas import Canvas, Sheet
from tui.kit.guard import KeyGuard, Verdict
from tui.kit.keys import pressed, typed_text
from tui.kit.page import Page
from tui.kit.palette import Palette
from tui.kit.panel import Panel
from tui.kit.question_dialog import QuestionDialog
from tui.kit.terminal.app import TerminalApp, event_clock
from tui.kit.text import wrap
from tui.play.background import in_background
from tui.play.keys import is_remapped
from tui.play.questions import Draft
from tui.prefs.settings import settings
from tui.words.wording import say

SMALLEST, SMALLEST_UPRIGHT = (80, 24), (44, 32)
FRAME_SECONDS = 1 / 30
_LAYOUTS = {
    **archive.LAYOUTS,
    **online.LAYOUTS,
    **puzzles.LAYOUTS,
    **replay.LAYOUTS,
    **screens.LAYOUTS,
    **table.LAYOUTS,
}
"""By the class of a draft, the page or dialog that lays it out. As names, for a quick start."""


class MeepleApp(TerminalApp):
    TITLE = "Meeple"
    load_keys = staticmethod(load_keys)

    def __init__(self, first: Page | None = None) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self.guard = KeyGuard()
        self._first_page = first
        self._next_frame: asyncio.TimerHandle | None = None
        self._last_frame = 0.0
        self._doubtful: asyncio.Task[None] | None = None

    def on_mount(self) -> None:
        if self._first_page:
            self.open_page(self._first_page)
        else:
            self._reveal()
        for fault in settings.faults:
            self.page.notice(fault)
        if has_late_checks():
            self._checking = asyncio.create_task(self._check_settings())
        self.paint()

    async def _check_settings(self) -> None:
        await asyncio.sleep(FRAME_SECONDS)
        for fault in await in_background(late_faults):
            settings.faults.append(fault)
            if self.pages:
                self.page.notice(fault)

    def on_unmount(self) -> None:
        while self.pages:
            self._drop(self.pages[-1])

    def crash(self, error: BaseException) -> None:
        """End with an error from outside Textual's own handlers, as if it had come from one."""

        def raise_again() -> None:
            raise error

        self.call_later(raise_again)

    # Pages

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open_page(self, page: Page, *, instead_of: Page | None = None) -> None:
        if instead_of:
            self._drop(instead_of)
        page.app = self
        self.pages.append(page)
        page.begin(page.draft)
        page.opened()
        self.redraw()

    def lay_out(self, draft: Draft) -> Page | Panel:
        own = next((_LAYOUTS[it.__name__] for it in type(draft).__mro__ if it.__name__ in _LAYOUTS), None)
        shown: Page | Panel = (resolve_name(own) if own else QuestionDialog)(draft)
        return shown

    def close_page(self, page: Page) -> None:
        """Close the page, and any that it has opened."""
        self._drop(page)
        self._reveal()

    def leave(self, go: Callable[[], object]) -> None:
        if not any(page.asks_before_leaving(go) for page in self.pages):
            go()

    async def action_quit(self) -> None:
        self.leave(self.exit)

    def _drop(self, page: Page) -> None:
        while page in self.pages:
            top = self.pages.pop()
            top.cancel_tasks()
            top.closed()
            for draft in filter(None, [*(it.draft for it in top.dialogs), top.draft]):
                draft.closed()

    def _reveal(self) -> None:
        if self.pages:
            self.page.resumed()
            self.redraw()
        else:
            self.open_page(TitlePage())

    # Drawing

    @property
    def too_small(self) -> bool:
        least = SMALLEST_UPRIGHT if self.upright else SMALLEST
        return self.size.width < least[0] or self.size.height < least[1]

    @property
    def upright(self) -> bool:
        return self.size.width < SMALLEST[0]

    @property
    def palette(self) -> Palette:
        sixteen = self.console.color_system in ("standard", "windows")
        on_black = sixteen and settings.theme in ("dark", "contrast")
        return Palette("terminal" if sixteen else settings.theme, self.no_color, on_black=on_black)

    def redraw(self, at_once: bool = False) -> None:
        """Ask for a frame. However many ask, frames come no faster than `FRAME_SECONDS`, except for a key."""
        if self._next_frame:
            if not at_once:
                return
            self._next_frame.cancel()
        wait = 0 if at_once else max(self._last_frame + FRAME_SECONDS - monotonic(), 0)
        self._next_frame = asyncio.get_running_loop().call_later(wait, self.call_later, self.paint)

    def paint(self) -> None:
        if self._next_frame:
            self._next_frame.cancel()
        self._next_frame, self._last_frame = None, monotonic()
        if not self.pages:
            return
        sheet = Sheet(*self.size, colourless=self.no_color)
        sheet.upright = self.upright
        if self.too_small:
            self._ask_for_room(Canvas(sheet))
        else:
            self.page.paint(Canvas(sheet))
        self.guard.show(None if self.too_small else self.page.attended(), event_clock())
        self.show(sheet, self.palette._replace(dimmed=sheet.dimmed))

    def _ask_for_room(self, canvas: Canvas) -> None:
        words = say(
            "Please make the window at least {least} or {upright}. It is {size} now. Nothing is lost.",
            least="{}x{}".format(*SMALLEST),
            upright="{}x{}".format(*SMALLEST_UPRIGHT),
            size=f"{canvas.width}x{canvas.height}",
        )
        lines = wrap(words, max(canvas.width - 2, 1))
        for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
            canvas.centre(y, line, "gold")

    def on_resize(self) -> None:
        if self.pages and not self.page.dialogs:
            self.page.resumed()
        self.redraw(at_once=True)

    # Input

    def on_key(self, event: events.Key) -> None:
        key = pressed(event.key, event.character)
        text = typed_text(event.key, event.character)
        if key == "ctrl+z" and not is_remapped(key):
            self.action_suspend_process()
            return
        self._answer(key, lambda: self.page.press(key, text), event.time)

    def on_paste(self, event: events.Paste) -> None:
        def paste() -> None:
            self.page.press("paste", " ".join(event.text.replace("\t", " ").splitlines()))

        self._answer("paste", paste, event.time)

    def on_click(self, event: events.Click) -> None:
        def click() -> None:
            cell = event.screen_x, event.screen_y
            spot = next((spot for spot in reversed(self.sheet_widget.sheet.spots) if spot.holds(*cell)), None)
            counts = self.guard.click_counts(self.page.attended(), spot and spot[:4], cell, event.time)
            if not self.page.clicked() and counts and spot and spot.click:
                spot.click()

        self._paint_if_stale()
        self._answer(None, click, event.time)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_wheel(event, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_wheel(event, 1)

    def _turn_wheel(self, event: events.MouseEvent, rows: int) -> None:
        self._paint_if_stale()
        for spot in reversed(self.sheet_widget.sheet.spots):
            if spot.scroll and spot.holds(event.screen_x, event.screen_y):
                self._answer(None, partial(spot.scroll, rows), event.time)
                return

    def _paint_if_stale(self) -> None:
        """The mouse must never reach a button that has gone."""
        if self._next_frame:
            self.paint()

    def _answer(self, key: str | None, respond: Callable[[], object], when: float) -> None:
        if not self.pages or self.too_small:
            return
        if self._doubtful:
            self._doubtful.cancel()
        self.guard.press(key, when)
        page = self.page
        page.notices = []
        try:
            respond()
        except GameError as error:
            (self.pages or [page])[-1].notice(error)
        self.redraw(at_once=True)

    def when_deliberate(self, run: Callable[[], object]) -> None:
        """Run what commits the player, unless the key was held or came before the question was seen."""
        question = self.page.attended()
        verdict = self.guard.verdict(question)
        if verdict is Verdict.RUN:
            run()
        elif verdict is Verdict.WAIT:
            self._doubtful = self.page.after(
                KeyGuard.REPEAT, lambda: self.page.attended() is question and run()
            )
