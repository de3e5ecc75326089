"""A record at the real table."""

from tui.play.questions import Draft
from tui.play.replay.session import ReplaySession
from tui.replay.analysis_panel import AnalysisPanel
from tui.replay.controls import Controls
from tui.replay.svg import page_svg
from tui.table.page import Table
from tui.table.result import ResultPanel
from tui.table.view import TablePanel
from tui.words.i18n import _


class ReplayTable(Table):
    def __init__(self, session: ReplaySession) -> None:
        super().__init__(session)
        session.has_board, session.picture = True, self._picture
        self._outcome = session.outcome
        self._own = [
            Controls(self, session, session.controls),
            AnalysisPanel(self, session, session.analysis),
        ]

    def panel_for(self, draft: Draft) -> TablePanel | None:
        if draft is self._outcome:
            return self.view.result() or ResultPanel(self)
        return next((panel for panel in self._own if panel.draft is draft), None) or super().panel_for(draft)

    def _picture(self) -> str:
        self.jump()
        return page_svg(self, (self.app.size[0], self.app.size[1]), _(self.match.game.title))


class TrialTable(Table):
    def opened(self) -> None:
        super().opened()
        self.panels.clear()  # The welcome to a new game.
