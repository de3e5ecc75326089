"""The game menu, with the rules that differ beside it if there is room."""

from dataclasses import replace

from tui.kit.canvas import Canvas
from tui.kit.question_dialog import QuestionDialog
from tui.kit.text import wrap
from tui.play.keys import BACK
from tui.play.questions import Choice
from tui.play.rule_changes import rule_changes, rules_title
from tui.table.book_lines import marked_lines
from tui.words.line import Line, styled

_MENU_CELLS, _RULES_CELLS = 44, 30


class GameMenuDialog(QuestionDialog):
    narrowest = widest = _MENU_CELLS

    def actions(self) -> list[Choice]:
        """In a group, Esc goes back to the menu."""
        up = [replace(it, label="") for it in self.question.choices if it.key is BACK]
        return [it for it in super().actions() if not (up and it.key is BACK)] + up

    def _beside(self, width: int) -> bool:
        return bool(self.question.lines) and width >= _MENU_CELLS + _RULES_CELLS

    def _rules(self) -> list[Line]:
        match, width = self.draft.session.match, _RULES_CELLS - 1
        lines = wrap(styled(rules_title(match.game.name, match.header.options), "bold"), width)
        for change in rule_changes(match.game.name, match.header.options):
            lines += marked_lines("•", change.brief, width)
        return lines

    def size(self, width: int, height: int) -> tuple[int, int]:
        if self._beside(width):
            return _MENU_CELLS + _RULES_CELLS, min(max(len(self.form.rows()), len(self._rules())), height)
        return super().size(width, height)

    def draw(self, canvas: Canvas) -> None:
        if not self._beside(canvas.width):
            return super().draw(canvas)
        canvas.sub(_MENU_CELLS + 1).lines(0, self._rules()[: canvas.height])
        self._place_cursor()
        return self.form.draw(canvas.sub(width=_MENU_CELLS))
