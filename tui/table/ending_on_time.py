"""The game menu's ways to end on time. Online, each is a proposal."""

from functools import partial
from typing import TYPE_CHECKING

from tui.kit.dialogs import Confirm, Menu
from tui.kit.form import Command, Row
from tui.kit.wording import say_n
from tui.play.ending import STOPPING
from tui.prefs.i18n import _

if TYPE_CHECKING:
    from tui.table.page import Table

MORE_MINUTES = (5, 10, 15, 30, 60)


def ending_rows(table: "Table") -> list[Row]:
    session, match = table.session, table.match
    if match.over or match.time_called:
        return []
    words = [_(STOPPING)]
    stop = Confirm(_("Stop and count"), words, _("Stop and count"), session.stop_and_count)
    rows: list[Row] = [Command(_("Stop and count"), partial(table.open_dialog, stop))]
    if match.header.last_round is None:
        rows.append(Command(_("Last round"), session.last_round))
    if match.game.time_call() and not session.over_days:
        rows.append(Command(_("Add time"), partial(_ask_minutes, table)))
    return rows


def _ask_minutes(table: "Table") -> None:
    def row(minutes: int) -> Command:
        label = say_n("{count} minute", "{count} minutes", minutes)
        return Command(label, menu.closing(partial(table.session.add_minutes, minutes)))

    title = _("Add time") if table.match.header.clock else _("Play on for")
    menu: Menu = Menu(title, lambda: [*map(row, MORE_MINUTES)], 24)
    table.open_dialog(menu)
