"""The replay's panel: the timeline, and buttons for all of its keys."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from tui.kit.buttons import button
from tui.kit.canvas import Canvas
from tui.kit.chart import column_of, index_at
from tui.kit.keys import DOWN, FIRST, LAST, LEFT, LESS, MORE, RIGHT, UP
from tui.kit.stack import Stack
from tui.kit.text import flow, width_of
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice, Draft
from tui.play.replay import keys
from tui.play.replay.session import ReplaySession
from tui.replay.chances import draw_bar, draw_chances
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words, styled

LEAST_CHART_ROWS, MOST_CHART_ROWS = 4, 11
_KEYS = {"move-back": LEFT, "move-on": RIGHT, "turn-back": UP, "turn-on": DOWN, "start": FIRST, "end": LAST}
_KEYS |= {"decision-back": LEFT, "decision-on": RIGHT, "slower": LESS, "faster": MORE}
_BUTTONS = (keys.ANALYSE, keys.REVIEW, keys.BRANCH, keys.EXPORT)

Widget: TypeAlias = list[tuple[Line, Choice]]
"""Clickable parts that stay together on a row."""


def _stepper(words: Words, back: Choice, on: Choice, signs: str = "◂▸") -> Widget:
    less, more = (styled(sign, "bold gold on raised") for sign in (f"{signs[0]} ", f" {signs[1]}"))
    return [(less, back), (styled(words, "text on raised"), on), (more, on)]


def _flow(widgets: Sequence[Widget], width: int) -> list[list[Widget]]:
    return flow(widgets, lambda widget: sum(width_of(part) for part, _choice in widget), width, 1)


class ReplayPanel(TablePanel):
    def __init__(self, table: Tabletop, session: ReplaySession, draft: Draft) -> None:
        super().__init__(table, draft)
        self.session = session

    def pick(self, *wanted: str | Key) -> list[Choice]:
        """Those that there are, by id or by key, in this order and each on a key."""
        offered = [*self.question.choices, *self.session.moving(), *self.session.menu_choices()]
        found = {name: it for it in reversed(offered) for name in (it.id, it.key)}
        return [replace(it, key=_KEYS.get(it.id, it.key)) for name in wanted if (it := found.get(name))]

    def between_arrows(self, unit: str, middle: Sequence[Choice]) -> list[Choice]:
        """Without a keyboard, stepping needs buttons too."""
        back, on = self.pick(f"{unit}-back", f"{unit}-on")
        return [replace(back, label=" ◂ "), *middle, replace(on, label=" ▸ ")]

    def draw_bar(self, canvas: Canvas) -> None:
        """Not before the chart is there, since the first estimate is slow."""
        if self.session.chances:
            draw_bar(canvas, self.table.cast, self.session.chances_now())


class Controls(ReplayPanel):
    def _main(self) -> Choice:
        return replace(self.pick("result", keys.PLAY)[0], key=CONFIRM, listed=True)

    def actions(self) -> list[Choice]:
        steps = self.pick("move-back", "move-on", "turn-back", "turn-on", keys.ROUND_BACK, keys.ROUND_ON)
        return [
            self._main(),
            *(replace(it, listed=not self.page.upright) for it in steps),
            *self.pick("start", "end", keys.JUMP_BACK, keys.JUMP_ON),
            Choice(keys.LEAVE, self.session.leave),
            *self.pick(keys.JUMP_KIND, "slower", "faster", *_BUTTONS, keys.TRY, keys.PLAY),
        ]

    def _rows(self, width: int) -> list[list[Widget]]:
        pairs = self.pick("move-back", "move-on", "turn-back", "turn-on", keys.ROUND_BACK, keys.ROUND_ON)
        steppers = [_stepper(on.brief, back, on) for back, on in zip(pairs[::2], pairs[1::2], strict=True)]
        back, on, kind, slower, faster = self.pick(
            keys.JUMP_BACK, keys.JUMP_ON, keys.JUMP_KIND, "slower", "faster"
        )
        jump = _stepper(_(self.session.landmark), back, on)
        jump[1] = (Line(jump[1][0], styled(" ▾", "dim on raised")), kind)
        pace = _stepper(f"{self.session.pace:g}×", slower, faster, "−+")
        main, *others = ([(button(it), it)] for it in [self._main(), *self.pick(*_BUTTONS)])
        return [*_flow([*steppers, jump], width), *_flow([main, pace, *others], width)]

    def size(self, width: int, height: int) -> tuple[int, int]:
        rows = self._stacked(width).height
        roomy = not self.page.upright and height >= 2 * rows + MOST_CHART_ROWS
        return width, min(rows + MOST_CHART_ROWS * roomy, height)

    def draw(self, canvas: Canvas) -> None:
        stack = self._stacked(canvas.width)
        spare = min(canvas.height - stack.height, MOST_CHART_ROWS)
        stack.draw(canvas.sub(height=min(stack.height + spare * (spare >= LEAST_CHART_ROWS), canvas.height)))

    def parts(self, stack: Stack) -> None:
        """The game menu has the buttons that there is no room for."""
        stack.block(self.draw_bar, 1)
        if stack.upright:
            stack.targets(lambda canvas: self._draw_timeline(canvas.sub(height=1)))
            stack.buttons([*self.between_arrows("move", [self._main()]), *self.pick(*_BUTTONS[:2])])
            return
        stack.block(self._draw_chart, 1, grows=True)
        for row in self._rows(stack.width):
            stack.block(partial(self._draw_row, row), 1, 0)

    def _draw_row(self, row: list[Widget], canvas: Canvas) -> None:
        x = 0
        for widget in row:
            for part, choice in widget:
                x = canvas.put(x, 0, part, click=partial(self.page.perform, choice))
            x += 1

    def _draw_chart(self, track: Canvas) -> None:
        session, rows = self.session, track.height - 1
        if rows and session.chances:
            share = session.at / max(session.timeline.total, 1)
            plot = draw_chances(track.sub(height=rows), self.table.cast, session.chances, share)
            track = track.sub(track.width - plot.width)
        self._draw_timeline(track)

    def _draw_timeline(self, track: Canvas) -> None:
        """In its bottom row. A click anywhere above that counts too."""
        session, y = self.session, track.height - 1
        moments, highlights = session.timeline.total + 1, session.highlights
        here = column_of(session.at, moments, track.width)
        for x in range(track.width):
            at = index_at(x, moments, track.width)
            first = bisect_left(highlights, x, key=lambda moment: column_of(moment, moments, track.width))
            marked = first < len(highlights) and column_of(highlights[first], moments, track.width) == x
            char = "●" if x == here else ("┿" if marked else "━") if x < here else "┼" if marked else "─"
            track.put(x, y, char, "gold" if x <= here else "dim" if marked else "faint")
            target = highlights[first] if marked and 0 < x < track.width - 1 else at
            track.sub(x, 0, 1).on_click(partial(session.go_to, target))
