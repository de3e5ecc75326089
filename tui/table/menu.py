"""The game menu, which Esc opens at any table."""

from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Confirm, Menu
from tui.kit.text import wrap
from tui.play.books import marked_lines
from tui.play.ending import RESIGNING
from tui.play.questions import Choice, Entry
from tui.play.rule_changes import rule_changes, rules_line, rules_title
from tui.words.i18n import _
from tui.words.line import Line, styled

if TYPE_CHECKING:
    from tui.table.page import Table

_RULES_CELLS = 30


class GameMenu(Menu):
    def __init__(self, table: "Table") -> None:
        super().__init__("", self._rows, 44)
        self.table = table

    @property
    def rules(self) -> Line | None:
        game, options = self.table.match.game.name, self.table.match.header.options
        return rules_line(game, options) if rule_changes(game, options) else None

    def size(self, width: int, height: int) -> tuple[int, int]:
        least, rows = super().size(width, height)
        if self.rules and width >= least + _RULES_CELLS:
            return least + _RULES_CELLS, rows
        return least, min(rows + (len(wrap(self.rules, least)) if self.rules else 0), height)

    def draw(self, canvas: Canvas) -> None:
        """The rules that differ stand beside the menu, or in a narrow window below it."""
        if self.rules and canvas.width > self.width:
            side, canvas = canvas.sub(self.width + 1), canvas.sub(width=self.width)
            match = self.table.match
            changes = rule_changes(match.game.name, match.header.options)
            lines = wrap(styled(rules_title(match.game.name, match.header.options), "bold"), side.width)
            lines += [line for change in changes for line in marked_lines("•", change.brief, side.width)]
            side.lines(0, lines[: side.height])
        elif self.rules:
            lines = wrap(self.rules, canvas.width)[: canvas.height // 2]
            canvas.lines(canvas.height - len(lines), lines)
            canvas = canvas.sub(height=canvas.height - len(lines))
        super().draw(canvas)

    def title(self) -> str:
        return _("Game menu")

    def _rows(self) -> list[Entry]:
        table, session, commands = self.table, self.table.session, self.table.commands
        playing = bool(session.seats) and session.has_stand_ins and not table.match.over
        rows: list[Entry] = [Choice("back-to-the-game", self.close, _("Back to the game"))]
        if playing and not session.over_days:
            rows.append(Choice("pause", self.closing(commands.toggle_pause), _("Pause")))
        if playing:
            rows.append(Choice("rest-mode", self.closing(commands.rest), Line(_("Rest mode"), " ☾")))
        for row in table.menu_rows():
            rows.append(Choice("entry", self.closing(row.run), row.label) if isinstance(row, Choice) else row)
        rows.append(Choice("how-to-play", self.closing(commands.open_help), _("How to play")))
        rows += table.app.menu_pages(session.uses_files)
        if playing:
            resign = partial(
                commands.choose_seat, _("Who resigns?"), session.seats, self._confirm_resignation
            )
            rows.append(Choice("resign", self.closing(resign), _("Resign")))
        rows.append(Choice("leave-the-table", self.closing(table.close), _("Leave the table")))
        return [*rows, Choice("quit", self.closing(partial(table.app.leave, table.app.exit)), _("Quit"))]

    def _confirm_resignation(self, seat: Seat) -> None:
        table = self.table

        def resign() -> None:
            table.session.hand_over(seat, "resign")
            table.jump()

        words = table.narrator.say(RESIGNING, seat=seat)
        table.open_dialog(Confirm(_("Resign"), [words], _("Resign"), resign))
