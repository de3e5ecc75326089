"""The game menu, with the rules that differ beside it if there is room."""

from tui.kit.canvas import Canvas
from tui.kit.question_dialog import QuestionDialog
from tui.kit.text import wrap
from tui.play.rule_changes import rule_changes, rules_title
from tui.table.book_lines import marked_lines
from tui.words.line import styled

_MENU_CELLS, _RULES_CELLS = 44, 30


class GameMenuDialog(QuestionDialog):
    narrowest = widest = _MENU_CELLS

    def _beside(self, width: int) -> bool:
        return bool(self.question.lines) and width >= _MENU_CELLS + _RULES_CELLS

    def size(self, width: int, height: int) -> tuple[int, int]:
        if self._beside(width):
            return _MENU_CELLS + _RULES_CELLS, min(len(self.form.rows()), height)
        return super().size(width, height)

    def draw(self, canvas: Canvas) -> None:
        if not self._beside(canvas.width):
            return super().draw(canvas)
        match, side = self.draft.session.match, canvas.sub(_MENU_CELLS + 1)
        lines = wrap(styled(rules_title(match.game.name, match.header.options), "bold"), side.width)
        for change in rule_changes(match.game.name, match.header.options):
            lines += marked_lines("•", change.brief, side.width)
        side.lines(0, lines[: side.height])
        return self.form.draw(canvas.sub(width=_MENU_CELLS))
