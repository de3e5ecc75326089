"""The game menu, which Esc opens at any table."""

from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Confirm, Menu
from tui.kit.form import Command, Row
from tui.kit.text import Line, wrap
from tui.play.ending import RESIGNING
from tui.play.rule_changes import rule_changes, rules_line
from tui.prefs.i18n import _

if TYPE_CHECKING:
    from tui.table.page import Table


class GameMenu(Menu):
    def __init__(self, table: "Table") -> None:
        super().__init__("", self._rows, 44)
        self.table = table
        game, options = table.match.game.name, table.match.header.options
        self.rules = rules_line(game, options) if rule_changes(game, options) else None

    def _rules_lines(self, width: int) -> list[Line]:
        return [Line(), *wrap(self.rules, width)] if self.rules else []

    def size(self, width: int, height: int) -> tuple[int, int]:
        least, rows = super().size(width, height)
        if rows + len(self._rules_lines(least)) <= height:
            width = least
        return width, min(rows + len(self._rules_lines(width)), height)

    def draw(self, canvas: Canvas) -> None:
        lines = self._rules_lines(canvas.width)
        super().draw(canvas.sub(height=canvas.height - len(lines)))
        canvas.lines(canvas.height - len(lines), lines)

    def title(self) -> str:
        return _("Game menu")

    def _rows(self) -> list[Row]:
        table, session, commands = self.table, self.table.session, self.table.commands
        playing = bool(session.seats) and session.has_stand_ins and not table.match.over
        rows: list[Row] = [Command(_("Back to the game"), self.close)]
        if playing:
            rows.append(Command(_("Pause"), self.closing(commands.toggle_pause)))
            rows.append(Command(Line(_("Rest mode"), " ☾"), self.closing(commands.rest)))
        for row in table.menu_rows():
            rows.append(Command(row.label, self.closing(row.run)) if isinstance(row, Command) else row)
        rows.append(Command(_("How to play"), self.closing(commands.open_help)))
        rows += table.app.menu_pages(session.uses_files)
        if playing:
            resign = partial(
                commands.choose_seat, _("Who resigns?"), session.seats, self._confirm_resignation
            )
            rows.append(Command(_("Resign"), self.closing(resign)))
        rows.append(Command(_("Leave the table"), self.closing(table.close)))
        return [*rows, Command(_("Quit"), self.closing(partial(table.app.leave, table.app.exit)))]

    def _confirm_resignation(self, seat: Seat) -> None:
        table = self.table

        def resign() -> None:
            table.session.hand_over(seat, "resign")
            table.jump()

        words = table.narrator.say(RESIGNING, seat=seat)
        table.open_dialog(Confirm(_("Resign"), [words], _("Resign"), resign))
