"""The Zooloretto table: puts the board together, and knows which panel asks what."""

from functools import partial
from typing import cast

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.keys import NEXT, PREVIOUS
from tui.kit.listing import Scroller
from tui.play.questions import Choice, Draft
from tui.table.tabletop import Tabletop
from tui.table.view import TablePanel
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say
from tui.zooloretto.play.keys import SCORE, UNSEEN, ZOOS
from tui.zooloretto.play.spending import Spending
from tui.zooloretto.play.step import Step
from tui.zooloretto.play.targets import Target, named_targets
from tui.zooloretto.play.tiles import unseen_title
from tui.zooloretto.play.trucks import Loading, Unloading
from tui.zooloretto.play.turn import Taking, Turn
from tui.zooloretto.table.chips import chip
from tui.zooloretto.table.depot import Depot, draw_depot
from tui.zooloretto.table.layout import Layout, lay_out, pen_rows, zoo_rows
from tui.zooloretto.table.motion import AnimatedView
from tui.zooloretto.table.panels.choosing import BoardPanel
from tui.zooloretto.table.panels.loading import LoadPanel
from tui.zooloretto.table.panels.money import MoneyPanel
from tui.zooloretto.table.panels.score import ScorePanel, draw_score
from tui.zooloretto.table.panels.taking import PlacePanel, TakePanel
from tui.zooloretto.table.panels.turn import TurnPanel
from tui.zooloretto.table.panels.unseen import UnseenPanel, draw_unseen
from tui.zooloretto.table.panels.waiting import WaitingPanel
from tui.zooloretto.table.panels.welcome import WelcomePanel
from tui.zooloretto.table.result import ZooResult
from tui.zooloretto.table.rivals import draw_brief, draw_pictured, draw_zoo_tabs
from tui.zooloretto.table.scale import CHIPS, TileScale
from tui.zooloretto.table.scene import Mark, Scene
from tui.zooloretto.table.zoo import draw_zoo
from tui.zooloretto.table.zoo_cache import ZooCache
from zooloretto import State, View

_PANELS: dict[type[Step], type[BoardPanel]] = {
    Turn: TurnPanel,
    Loading: LoadPanel,
    Taking: TakePanel,
    Unloading: PlacePanel,
    Spending: MoneyPanel,
}
_MOST_WIDTH, _MOST_HEIGHT = 200, 60
"""In a vast window the table stands in the middle, so that the eye need not travel."""
_UPRIGHT_WIDTH, _UPRIGHT_DEPOT_ROWS = 56, 6
_RESULT_ROWS = 14
_WELCOME_SIZE = (80, 16)


class ZoolorettoView(AnimatedView):
    def __init__(self, table: Tabletop) -> None:
        super().__init__(table)
        self._asked: BoardPanel | None = None
        self._opened: tuple[Seat, object] | None = None
        """A zoo that the player has opened, and the step of the question or the score that it lasts for."""
        self._all_in_full = False
        self._zoo_cache = ZooCache()
        self._final_score = Scroller()
        self.anchors: dict[Target, tuple[int, int]] = {}
        """Where the last frame drew each thing on the board."""

    # What is shown

    @property
    def _question(self) -> BoardPanel | None:
        """The step that the player is at, even if they are looking at a score meanwhile."""
        steps = [self._asked, *self.table.panels] if self.table.acting is not None else []
        return next((step for step in reversed(steps) if isinstance(step, BoardPanel)), None)

    def shown(self) -> View:
        question = self._question
        return question.draft.view if question else View(self.state)

    def mover(self) -> Seat | None:
        state = self.before or self.state
        return None if state.phase == "over" else state.turn

    @property
    def focus(self) -> Seat:
        """Whose zoo is in the middle."""
        table, question = self.table, self._question
        if self._opened and self._opened[1] in (question, table.panel):
            return self._opened[0]
        if question:
            return question.draft.seat if self._all_in_full else question.looks_at()
        if self.before is None and table.state.winners:
            return int(table.state.winners[0])
        if self._all_in_full and len(own := table.session.own_seats) == 1:
            return own[0]
        return (self.before or self.state).turn

    def open_zoo(self, seat: Seat) -> None:
        panel = self.table.panel
        self._opened = (seat, panel if isinstance(panel, ScorePanel) else self._question)
        if isinstance(panel, ZooResult) and not self._all_in_full:
            self.open_score(seat)

    def _toggle_zoo(self, seat: Seat) -> None:
        if self._opened and self._opened[0] == seat and not isinstance(self.table.panel, ZooResult):
            self._opened = None
        else:
            self.open_zoo(seat)

    def _step_zoo(self, step: int) -> None:
        self.open_zoo((self.focus + step) % self.shown().players)

    def _show_beside(self, panel: TablePanel) -> None:
        for other in self.table.panels:
            if isinstance(other, ScorePanel | UnseenPanel):
                other.close()
        self.table.open_panel(panel)

    def open_score(self, seat: Seat) -> None:
        self._show_beside(ScorePanel(self.table, lambda: (self.shown(), self.focus)))
        self.open_zoo(seat)

    def _open_unseen(self) -> None:
        self._show_beside(UnseenPanel(self.table, self.shown))

    def _pick(self, target: Target) -> None:
        panel = self.table.panel
        if isinstance(panel, BoardPanel) and panel.pick(target):
            return
        if target.kind == "pile":
            self._open_unseen()
        elif target.kind != "truck":
            self.open_zoo(target.number)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        canvas = canvas.middle(min(canvas.width, _MOST_WIDTH), min(canvas.height, _MOST_HEIGHT))
        table, view, panel = self.table, self.shown(), self.table.panel
        first = view.zoo(0)
        pens = len(first.enclosures) + len(first.unopened)
        layout = lay_out(canvas.width, canvas.height, view.players, pens, bool(table.session.chat))
        self._all_in_full = layout.pictured and not canvas.upright
        marks = panel.marks() if isinstance(panel, BoardPanel) else self.marks
        marks = dict.fromkeys(named_targets(table.session, view.turn), Mark(True)) | marks
        scene = Scene(
            view,
            self.mover(),
            table.cast,
            table.session.you_mark,
            marks,
            self._pick,
            self.open_zoo,
            self.open_score,
            self.coin_changes,
        )
        self.anchors = scene.anchors
        if canvas.upright:
            self._draw_upright(canvas, scene)
        elif isinstance(panel, ZooResult):
            self._draw_result(canvas, scene, layout)
        else:
            self._draw_wide(canvas, scene, layout)
        self._draw_flight(canvas, scene)

    def _draw_wide(self, canvas: Canvas, scene: Scene, layout: Layout) -> None:
        table, view, focus = self.table, scene.view, self.focus
        self._draw_depot(canvas.sub(*layout.depot), scene)
        self._draw_focus(canvas.sub(*layout.zoo), scene, layout.scale)
        rivals = [zoo for zoo in view.zoos if zoo.seat != focus]
        row = canvas.sub(*layout.rivals)
        if layout.pictured:
            pitch = (row.width + 2) // len(rivals)
            for index, zoo in enumerate(rivals):
                self._zoo_cache.draw(row.sub(index * pitch, 0, pitch - 2), scene, zoo, None, draw_pictured)
        else:
            draw_brief(row, scene, rivals)
        if layout.aside and table.session.chat:
            table.draw_chat(canvas.sub(*layout.aside))
        elif layout.aside:
            draw_unseen(canvas.sub(*layout.aside).frame(unseen_title(view)), view)
        log = canvas.sub(*layout.log)
        table.draw_log(log.frame(_("Game log")) if log.left > canvas.left + 1 else log)
        if table.panel.large:
            table.draw_panel(canvas.middle(*_WELCOME_SIZE), "panel")
        else:
            table.draw_panel(canvas.sub(*layout.panel))

    def _draw_upright(self, canvas: Canvas, scene: Scene) -> None:
        """The trucks, a tab for each zoo, one zoo, and the decision at the bottom."""
        table, board = self.table, canvas.middle(_UPRIGHT_WIDTH, canvas.height)
        zoo_top = _UPRIGHT_DEPOT_ROWS + canvas.touch
        end = zoo_top + pen_rows(CHIPS) + 3
        self._draw_depot(board.sub(height=_UPRIGHT_DEPOT_ROWS), scene)
        draw_zoo_tabs(board.sub(0, _UPRIGHT_DEPOT_ROWS, height=canvas.touch), scene, self.focus)
        self._draw_focus(board.sub(0, zoo_top, height=end - zoo_top), scene, CHIPS)
        room = canvas.height - (0 if table.panel.large else end)
        top = canvas.height - 1 - min(table.panel.size(canvas.width - 2, room - 1)[1], room - 1)
        if top < end:
            top -= top % canvas.touch  # Half a thing would be too small to tap.
        elif top - end >= canvas.touch:
            table.draw_log(canvas.sub(1, end, canvas.width - 2, top - end))
        table.draw_panel(canvas.sub(0, top))

    def _draw_depot(self, canvas: Canvas, scene: Scene) -> None:
        view = scene.view
        trucks = view if self._question else View(self.depot_state)
        drawn = view.hand[0] if view.phase == "load" and not self.flight else None
        first_pile = View(cast(State, self.table.match.state_at(0))).draw_pile
        draw_depot(canvas, scene, Depot(trucks, first_pile, drawn, self.leaving))

    def _draw_focus(self, canvas: Canvas, scene: Scene, scale: TileScale) -> None:
        self._zoo_cache.draw(canvas, scene, scene.view.zoo(self.focus), scale, partial(draw_zoo, scale=scale))

    def _draw_flight(self, canvas: Canvas, scene: Scene) -> None:
        flight = self.flight
        if flight and flight.start in scene.anchors and flight.end in scene.anchors:
            ends = zip(scene.anchors[flight.start], scene.anchors[flight.end], strict=True)
            x, y = (round(start + (end - start) * flight.share) for start, end in ends)
            canvas.put(x - canvas.left, y - canvas.top, chip(flight.tile))

    def _draw_result(self, canvas: Canvas, scene: Scene, layout: Layout) -> None:
        """Above the scores stands one zoo with its own lines, if there is room."""
        rows = zoo_rows(layout.scale)
        self._all_in_full = canvas.height - rows >= _RESULT_ROWS
        if self._all_in_full:
            rows = max(rows, canvas.height - _RESULT_ROWS - 3)
            focus = self.focus
            self._draw_focus(canvas.sub(0, 0, layout.zoo[2], rows), scene, layout.scale)
            title = self.table.narrator.say("Score of {seat:player}", seat=focus)
            side = canvas.sub(layout.panel[0], 0, height=rows).frame(title)
            draw_score(side, scene.view, focus, self._final_score)
        self.table.draw_panel(canvas.sub(0, rows if self._all_in_full else 0))

    def subtitle(self) -> Words:
        if self.table.upright or (seat := self.mover()) is None:
            return ""
        return styled(self.table.narrator.say("{seat:player} to move", seat=seat), "dim")

    def status(self) -> Words:
        view = self.shown()
        status = say("round {round}", round=view.round)
        if view.last_round and view.phase != "over":
            return Line(Line(" ", _("last round"), " ", style="bold ink on bad"), "  ", status)
        return status

    # Asking

    def panel_for(self, draft: Draft) -> TablePanel | None:
        if not isinstance(draft, Step):
            return None
        panel = _PANELS[type(draft)](self.table, draft)
        if draft.earlier is None:
            self._asked = panel
            self.end_move()
            if not isinstance(self.table.panel, ScorePanel):
                self._opened = None
        return panel

    def waiting(self) -> TablePanel:
        return WaitingPanel(self.table, self.shown, self.mover)

    def welcome(self) -> TablePanel:
        return WelcomePanel(self.table)

    def result(self) -> TablePanel:
        self._opened = None
        return ZooResult(self.table, self.open_zoo)

    def actions(self) -> list[Choice]:
        panel = self.table.panel
        score = panel.close if isinstance(panel, ScorePanel) else lambda: self.open_score(self.focus)
        return [
            Choice(SCORE, score),
            Choice(UNSEEN, panel.close if isinstance(panel, UnseenPanel) else self._open_unseen),
            Choice(NEXT, partial(self._step_zoo, 1), _("next zoo")),
            Choice(PREVIOUS, partial(self._step_zoo, -1), _("previous zoo"), listed=False),
            *(
                Choice(key, partial(self._toggle_zoo, seat), listed=False)
                for seat, key in enumerate(ZOOS[: self.shown().players])
            ),
        ]
