"""The game menu's ways to end on time. Online, each is a proposal."""

from functools import partial
from typing import TYPE_CHECKING

from tui.kit.dialogs import Confirm, Menu
from tui.play.ending import STOPPING
from tui.play.questions import Choice, Entry
from tui.words.i18n import _
from tui.words.wording import say_n

if TYPE_CHECKING:
    from tui.table.page import Table

MORE_MINUTES = (5, 10, 15, 30, 60)


def ending_rows(table: "Table") -> list[Entry]:
    session, match = table.session, table.match
    if match.over or match.time_called:
        return []
    words = [_(STOPPING)]
    stop = Confirm(_("Stop and count"), words, _("Stop and count"), session.stop_and_count)
    rows: list[Entry] = [Choice("stop-and-count", partial(table.open_dialog, stop), _("Stop and count"))]
    if match.header.last_round is None:
        rows.append(Choice("last-round", session.last_round, _("Last round")))
    if match.game.time_call() and not session.over_days:
        rows.append(Choice("add-time", partial(_ask_minutes, table), _("Add time")))
    return rows


def _ask_minutes(table: "Table") -> None:
    def row(minutes: int) -> Choice:
        label = say_n("{count} minute", "{count} minutes", minutes)
        return Choice("entry", menu.closing(partial(table.session.add_minutes, minutes)), label)

    title = _("Add time") if table.match.header.clock else _("Play on for")
    menu: Menu = Menu(title, lambda: [*map(row, MORE_MINUTES)], 24)
    table.open_dialog(menu)
