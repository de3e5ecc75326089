"""What every table answers to in the same way: skipping ahead, the log, help, pause, rest and the menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Menu, Message
from tui.kit.scenery import draw_scenery
from tui.play.absence import summary
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.table.log import LogDialog
from tui.table.menu import GameMenu
from tui.table.rule_book import RuleBookPage
from tui.words.i18n import N_, _
from tui.words.line import Line, Words

if TYPE_CHECKING:
    from tui.table.page import Table

LOG = Key("table.log", "g", N_("log"))
HELP = Key("table.help", "? f1", N_("help"))
PAUSE = Key("table.pause", "p", N_("pause"))
REST = Key("table.rest", "z", N_("rest mode"))
SKIP = Key("table.to-result", "x", N_("skip to my move"))


class TableCommands:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self._left_at: dict[Seat, int] = {}

    def around(self, own: list[Choice]) -> list[Choice]:
        """The table's own keys after the panel's and the view's, with the way out last."""
        table, session = self.table, self.table.session
        shared = []
        if session.resting and not table.match.over:
            shared.append(Choice(REST, self.rest, _("come back")))
        shared += [Choice(HELP, self.open_help), Choice(LOG, self.open_log)]
        if session.own_seats and not table.match.over:
            shared.append(Choice(PAUSE, self.toggle_pause, listed=False))
            shared += [Choice(REST, self.rest, listed=False)] if session.has_stand_ins else []
        way_out = (
            Choice(BACK, table.panels[-1].close) if table.panels else Choice(BACK, self._menu, _("menu"))
        )
        return sorted([*self.skipping(), *own, *shared, way_out], key=lambda action: action.key is BACK)

    def skipping(self) -> list[Choice]:
        table, session = self.table, self.table.session
        waiting = table.acting is None and table.playback.skipping_from is None and not self.asleep
        if not (session.assists and waiting) or table.match.over or table.held:
            return []
        return [Choice(SKIP, table.playback.skip_ahead, "" if session.seats else _("skip to the result"))]

    def covering_actions(self) -> list[Choice] | None:
        """The only keys there are while the table is paused or asleep."""
        if self.table.session.paused:
            return [
                Choice(CONFIRM, self.toggle_pause, _("go on")),
                Choice(PAUSE, self.toggle_pause, listed=False),
                Choice(BACK, self._menu, _("menu")),
            ]
        return [Choice(CONFIRM, self.wake_sleepers, _("or any key: come back"))] if self.asleep else None

    def status(self) -> Words:
        resting = [self.table.cast.shape(seat) for seat in self.table.session.resting]
        return Line("☾ ", *resting) if resting and not self.table.match.over else ""

    def _menu(self) -> None:
        self.table.open_dialog(GameMenu(self.table))

    def open_help(self) -> None:
        table = self.table
        table.app.open_page(
            RuleBookPage(
                table.match.game.name,
                table.panel.help_topic or table.view.help_topic(),
                table.match.header.options,
            )
        )

    def open_log(self) -> None:
        table = self.table
        own, history, shown = table.session.own_seats, table.match.history, table.session.shown
        mark = next((index for index in reversed(range(shown)) if history[index][1].seat in own), None)
        table.open_dialog(LogDialog(table.session.logbook, shown, mark))

    # Pause and rest

    def toggle_pause(self) -> None:
        self.table.session.toggle_pause()
        self.table.wake()

    def draw_pause(self, canvas: Canvas) -> None:
        sky = canvas.height * 3 // 5
        draw_scenery(canvas.sub(height=sky), self.table.app.palette)
        inside = canvas.sub(0, sky).middle(52, 5).frame(_("Paused"), "gold", "panel")
        inside.centre(1, _("The clock and the CPUs are stopped."))
        canvas.on_click(self.toggle_pause)

    def choose_seat(self, title: Words, seats: list[Seat], chosen: Callable[[Seat], object]) -> None:
        """Ask which of the people here is meant, unless there is only one."""
        if len(seats) == 1:
            chosen(seats[0])
        elif seats:
            label = self.table.cast.label
            menu: Menu = Menu(
                title,
                lambda: [Choice("entry", menu.closing(partial(chosen, seat)), label(seat)) for seat in seats],
            )
            self.table.open_dialog(menu)

    @property
    def asleep(self) -> bool:
        """Whether everyone at this keyboard is resting."""
        session = self.table.session
        return bool(self._left_at and session.resting and not session.seats)

    def rest(self) -> None:
        session = self.table.session
        self.choose_seat(
            _("Who rests, or comes back?"), [*session.resting, *session.seats], self._toggle_rest
        )

    def _toggle_rest(self, seat: Seat) -> None:
        if seat in self.table.session.resting:
            self._come_back([seat])
        else:
            self._left_at[seat] = self.table.session.shown
            self.table.session.hand_over(seat, "rest")
            self.table.jump()

    def wake_sleepers(self) -> bool:
        if asleep := self.asleep:
            self._come_back(self.table.session.resting)
        return asleep

    def _come_back(self, seats: list[Seat]) -> None:
        table = self.table
        since = min(self._left_at.pop(seat, table.session.shown) for seat in seats)
        if not table.match.over:
            for seat in seats:
                table.session.hand_over(seat, "back")
        table.jump()
        table.open_dialog(Message(_("While you were away"), summary(table.session, since)))
