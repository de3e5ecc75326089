"""The viewer's other panel: the best moves at this moment, which follows as one steps."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from tui.kit.buttons import button_rows, draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.keys import DOWN, UP
from tui.kit.listing import Scroller
from tui.kit.stack import Stack
from tui.kit.tabs import turned
from tui.kit.text import cut, pad, wrap
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice, Draft
from tui.play.replay import keys
from tui.play.replay.session import PLAYED, ReplaySession
from tui.replay.controls import ReplayPanel
from tui.table.tabletop import Tabletop
from tui.words.i18n import _
from tui.words.line import Line, styled

INDENT = 6
"""The cursor and the chance."""


class AnalysisPanel(ReplayPanel):
    colour = "info"
    grows = True

    def __init__(self, table: Tabletop, session: ReplaySession, draft: Draft) -> None:
        super().__init__(table, session, draft)
        self.scroller = Scroller()
        self._in_view: object = None

    @property
    def moves(self) -> list[Choice]:
        return [it for it in self.question.choices if not it.key]

    @property
    def cursor(self) -> str | None:
        return self.session.cursors.get(self.session.at, self.question.obvious)

    def _choose(self, id: str) -> None:
        self.session.cursors[self.session.at] = id

    def _rows(self, width: int, room: int) -> list[tuple[str, Line]]:
        """Each with its move's id. As room runs out, only the chosen move keeps its reason."""
        notes = [("", styled(row, "dim")) for line in self.question.lines for row in wrap(line, width)]
        rows: list[tuple[str, Line]] = []
        for every_reason in (True, False):
            rows = []
            for move in self.moves:
                chosen = move.id == self.cursor
                whole = every_reason or chosen or move.id == PLAYED
                first, *rest = wrap(move.words if whole else cut(move.words, width - INDENT), width - INDENT)
                chance = styled(pad(move.note, 4, "right"), "bold")
                lines = [Line(styled("▸" if chosen else " ", "gold"), chance, " ", first)]
                lines += [Line(" " * INDENT, line) for line in rest]
                if every_reason or chosen:
                    reason = styled(move.help, "" if chosen else "dim")
                    lines += [Line("  ", line) for line in wrap(reason, width - 2)]
                lines += [Line()] * (self.page.upright and not lines[1:])
                rows += [(move.id, line) for line in lines]
            if len(rows) + len(notes) <= room:
                return [*rows, *notes]
        return rows

    def size(self, width: int, height: int) -> tuple[int, int]:
        """Every reason only where that leaves the board its place."""
        rows = self._rows(width, min(height, self.table.app.size[1] // 4) - 1)
        return width, min(len(rows) + self._stacked(width).height, height)

    def parts(self, stack: Stack) -> None:
        stack.block(self.draw_bar, 1)
        stack.block(self._draw_moves, 0, grows=True)
        if stack.upright:
            stack.buttons(self.between_arrows("decision", self.buttons()[:1]))

    def _draw_moves(self, body: Canvas) -> None:
        rows, cursor = self._rows(body.width, body.height), self.cursor
        if len(rows) > body.height:
            rows = self._rows(body.width - 2, body.height)
        elif not body.upright and len(rows) + len(button_rows(self.buttons(), body.width)) <= body.height:
            draw_buttons(body, self.buttons(), self.page.perform)
        own = [y for y, (id, _line) in enumerate(rows) if id == cursor]
        if own and self._in_view != (in_view := (self.session.at, cursor)):
            self._in_view, self.scroller.top = in_view, min(own[-1] + 1 - body.height, own[0])
        list_ = body.sub(height=min(len(rows), body.height))
        for id, entry in groupby(self.scroller.rows(list_, len(rows)), lambda shown: rows[shown[0]][0]):
            (top, first), *rest = entry
            place = body.sub(0, top - self.scroller.top, first.width, 1 + len(rest))
            if id and place.height >= body.touch:  # The sliver of a move that is scrolled away is no target.
                place.on_click(
                    partial(self.page.perform, self.question[id])
                    if id == cursor
                    else partial(self._choose, id)
                )
            if id == cursor:
                place.tint("select")
            place.lines(0, (line for _id, line in rows[top : top + place.height]))

    def buttons(self) -> list[Choice]:
        if self.cursor is None:
            return []
        another = replace(self.pick(keys.TRY)[0], brief=_("another"), listed=True)
        return [Choice(CONFIRM, self.question[self.cursor].run, _("Try it")), another]

    def actions(self) -> list[Choice]:
        ids, (leave,) = [it.id for it in self.moves], self.pick(keys.ANALYSE)
        return [
            *self.buttons(),
            *(
                Choice(key, partial(self._choose, turned(ids, self.cursor, way)), brief=_("select"))
                for key, way in ((UP, -1), (DOWN, 1))
                if self.cursor
            ),
            *self.pick("decision-back", "decision-on"),
            *(it for it in self.question.choices if it.key),
            *self.pick(keys.REVIEW),
            *(replace(it, listed=False) for it in self.pick(keys.ROUND_BACK, keys.ROUND_ON, "start", "end")),
            *(Choice(key, leave.run, _("back"), listed=key is BACK) for key in (keys.ANALYSE, BACK)),
        ]
