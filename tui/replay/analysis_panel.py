"""The viewer's other panel: the best moves at this moment, which follows as one steps."""

import asyncio
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from engine.coach.analysis import Analysis, analyse, mover
from engine.core.protocols import Move
from tui.kit.canvas import Canvas
from tui.kit.keys import DOWN, LEFT, RIGHT, UP
from tui.kit.listing import Scroller
from tui.kit.text import cut, pad, wrap
from tui.play.background import in_background
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice
from tui.replay import analysis_words
from tui.replay.controls import ANALYSE, JUMP_BACK, JUMP_ON, REVIEW, TRY, arrows
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import percent

if TYPE_CHECKING:
    from tui.replay.session import ReplaySession

INDENT = 6
"""The cursor and the chance."""


class AnalysisPanel(TablePanel):
    colour = "info"
    grows = True

    def __init__(self, session: "ReplaySession") -> None:
        super().__init__(session.table)
        self.session, self.scroller = session, Scroller()
        self._found: dict[int, Analysis] = {}
        self._chosen: dict[int, Move | None] = {}
        self._worker: asyncio.Task[None] | None = None
        self._in_view: object = None

    @property
    def analysis(self) -> Analysis | None:
        """None while it is being worked out."""
        return self._found.get(self.session.at)

    def follow(self) -> None:
        if self._worker is None or self._worker.done():
            self._worker = self.table.spawn(self._work())

    async def _work(self) -> None:
        match = self.session.match
        while (at := self.session.at) not in self._found:
            self._found[at] = await in_background(partial(analyse, match, at, seat=mover(match, at)))

    def choose(self, move: Move | None) -> None:
        self._chosen[self.session.at] = move

    def _cursor(self, analysis: Analysis) -> int:
        moves = [candidate.move for candidate in analysis.moves]
        chosen = self._chosen.get(self.session.at, moves[0])
        return moves.index(chosen) if chosen in moves else 0

    def _turn(self, analysis: Analysis, step: int) -> None:
        self.choose(analysis.moves[(self._cursor(analysis) + step) % len(analysis.moves)].move)

    def title(self) -> Words:
        return analysis_words.heading(self.analysis, self.table.narrator) if self.analysis else _("Analysis")

    def _rows(self, width: int, room: int) -> list[tuple[int | None, Line]]:
        """Each with its move's place in the list. As room runs out, only the chosen move keeps its reason."""
        if (analysis := self.analysis) is None:
            return [(None, styled(_("Thinking…"), "dim"))]
        narrator, note = self.table.narrator, analysis_words.footnote(analysis, self.session.match.game)
        rows: list[tuple[int | None, Line]] = []
        for every_reason in (True, False):
            rows = []
            for index, candidate in enumerate(analysis.moves):
                chosen = index == self._cursor(analysis)
                words = analysis_words.candidate_words(analysis, candidate, narrator)
                whole = every_reason or chosen or candidate.played
                first, *rest = wrap(words, width - INDENT) if whole else [cut(words, width - INDENT)]
                chance = styled(pad(percent(candidate.chance), 4, "right"), "bold")
                lines = [Line(styled("▸" if chosen else " ", "gold"), chance, " ", first)]
                lines += [Line(" " * INDENT, line) for line in rest]
                if every_reason or chosen:
                    reason = styled(narrator.tell(candidate.reason), "" if chosen else "dim")
                    lines += [Line("  ", line) for line in wrap(reason, width - 2)]
                rows += [(index, line) for line in [*lines, *[Line()] * (self.touch - len(lines))]]
            notes = [(None, styled(line, "dim")) for line in wrap(note, width) if note]
            if len(rows) + len(notes) <= room:
                return [*rows, *notes]
        return rows

    def _buttons(self) -> list[Choice]:
        """Without a keyboard, stepping needs them too."""
        steps = arrows(partial(self.session.skip, self.session.timeline.decisions))
        return [steps[0], *self._tries()[:1], steps[1]] if self.page.upright else self._tries()

    def size(self, width: int, height: int) -> tuple[int, int]:
        """Every reason only where that leaves the board its place."""
        fixed = 1 + self.page.upright * self.touch
        return width, min(
            len(self._rows(width, min(height, self.table.app.size[1] // 4) - 1)) + fixed, height
        )

    def draw(self, canvas: Canvas) -> None:
        self.session.draw_bar(canvas.sub(height=1))
        body, analysis = canvas.sub(0, 1), self.analysis
        spare = body.height - len(self._rows(body.width, body.height))
        if canvas.upright or spare >= self.button_height(self._buttons(), body.width):
            body = body.sub(height=self.draw_buttons(body, self._buttons()))
        rows = self._rows(body.width, body.height)
        if len(rows) > body.height:
            rows = self._rows(body.width - 2, body.height)
        cursor = self._cursor(analysis) if analysis and analysis.moves else -1
        if (own := [y for y, (index, _line) in enumerate(rows) if index == cursor]) and self._in_view != (
            in_view := (self.session.at, cursor)
        ):
            self._in_view, self.scroller.top = in_view, min(own[-1] + 1 - body.height, own[0])
        for index, entry in groupby(self.scroller.rows(body, len(rows)), lambda shown: rows[shown[0]][0]):
            (top, first), *rest = entry
            place = body.sub(0, top - self.scroller.top, first.width, 1 + len(rest))
            if analysis and index is not None:
                chosen = index == cursor
                if place.height >= self.touch:  # The sliver of a move that is scrolled away is no target.
                    pick = self.session.try_out if chosen else self.choose
                    place.on_click(partial(pick, analysis.moves[index].move))
                if chosen:
                    place.tint("select")
            place.lines(0, (line for _index, line in rows[top : top + place.height]))

    def _tries(self) -> list[Choice]:
        if not ((analysis := self.analysis) and analysis.moves):
            return []
        chosen = analysis.moves[self._cursor(analysis)].move
        return [
            Choice(CONFIRM, partial(self.session.try_out, chosen), _("Try it")),
            Choice(TRY, self.session.try_out, brief=_("another")),
        ]

    def actions(self) -> list[Choice]:
        session, analysis, found = self.session, self.analysis, self._tries()
        if analysis and analysis.moves:
            found += [
                Choice(key, partial(self._turn, analysis, step), brief=_("select"))
                for key, step in ((UP, -1), (DOWN, 1))
            ]
        slips, decisions = [slip.at for slip in session.review.slips], session.timeline.decisions
        found += [
            Choice(LEFT, partial(session.skip, decisions, -1), _("previous decision"), _("decision")),
            Choice(RIGHT, partial(session.skip, decisions, 1), _("next decision"), _("decision")),
        ]
        if slips:
            brief = "" if self.page.upright else _("slip")
            found += [
                Choice(
                    JUMP_BACK, partial(session.skip, slips, -1), _("previous slip"), brief, listed=bool(brief)
                ),
                Choice(JUMP_ON, partial(session.skip, slips, 1), _("next slip"), brief),
            ]
        leave = [
            Choice(key, session.toggle_analysis, _("back"), listed=key is BACK) for key in (ANALYSE, BACK)
        ]
        others = [action for action in session.controls.moving() if action.key not in (UP, DOWN)]
        for action in others:
            action.listed = False
        return [*found, Choice(REVIEW, session.open_review), *others, *leave]
