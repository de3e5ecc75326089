"""What every table answers to in the same way: undo, hints, the log, help, pause, rest and the menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.core.bots import load_bot
from engine.core.protocols import Explains, Seat
from tui.kit.background import in_background
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Menu, Message
from tui.kit.form import Command
from tui.kit.keys import BACK, CONFIRM, Action, Key
from tui.kit.text import Line, Words
from tui.prefs.i18n import N_, _
from tui.table.log import LogDialog

if TYPE_CHECKING:
    from tui.table.page import Table

UNDO = Key("table.undo", "u", N_("undo"))
HINT = Key("table.hint", "i", N_("hint"))
LOG = Key("table.log", "g", N_("log"))
HELP = Key("table.help", "? f1", N_("help"))
PAUSE = Key("table.pause", "p", N_("pause"))
REST = Key("table.rest", "z", N_("rest mode"))
TO_RESULT = Key("table.to-result", "x", N_("skip to the result"))

HINT_LEVEL = "hard"


class CommonActions:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self._left_at: dict[Seat, int] = {}

    def around(self, own: list[Action]) -> list[Action]:
        """The table's own keys after the panel's and the view's, with the way out last."""
        table, session = self.table, self.table.session
        shared = []
        looking_on = not session.seats and session.assists and not self.asleep
        if looking_on and not table.match.over and not table.playback.to_the_end:
            shared.append(Action(TO_RESULT, self._to_result))
        if session.resting and not table.match.over:
            shared.append(Action(REST, self.rest, _("come back")))
        if session.assists and session.can_undo():
            shared.append(Action(UNDO, self._undo))
        if session.assists and table.acting is not None:
            shared.append(Action(HINT, self._hint))
        shared += [Action(HELP, self.open_help), Action(LOG, self.open_log)]
        if session.own_seats and not table.match.over:
            shared.append(Action(PAUSE, self.toggle_pause, listed=False))
            shared += [Action(REST, self.rest, listed=False)] if session.has_stand_ins else []
        way_out = (
            Action(BACK, table.panels[-1].close) if table.panels else Action(BACK, self._menu, _("menu"))
        )
        return sorted([*own, *shared, way_out], key=lambda action: action.key is BACK)

    def covering_actions(self) -> list[Action] | None:
        """The only keys there are while the table is paused or asleep."""
        if self.table.session.paused:
            return [
                Action(CONFIRM, self.toggle_pause, _("go on")),
                Action(PAUSE, self.toggle_pause, listed=False),
                Action(BACK, self._menu, _("menu")),
            ]
        return [Action(CONFIRM, self.wake_sleepers, _("or any key: come back"))] if self.asleep else None

    def status(self) -> Words:
        resting = [self.table.cast.shape(seat) for seat in self.table.session.resting]
        return Line("☾ ", *resting) if resting and not self.table.match.over else ""

    def _menu(self) -> None:
        from tui.table.menu import GameMenu

        self.table.open_dialog(GameMenu(self.table))

    def _to_result(self) -> None:
        self.table.playback.to_the_end = True

    def _undo(self) -> None:
        self.table.session.undo()
        self.table.jump()

    def open_help(self) -> None:
        from tui.table.rule_book import RuleBookPage

        table = self.table
        table.app.open_page(
            RuleBookPage(table.match.game.name, table.panel.help_topic or table.view.help_topic())
        )

    def open_log(self) -> None:
        table = self.table
        own, history, shown = table.session.own_seats, table.match.history, table.playback.shown
        mark = next((index for index in reversed(range(shown)) if history[index][1].seat in own), None)
        table.open_dialog(LogDialog(table.logbook, shown, mark))

    def _hint(self) -> None:
        if self.table.acting is not None:
            self.table.spawn(self._show_hint(self.table.acting))

    async def _show_hint(self, seat: Seat) -> None:
        table, game = self.table, self.table.match.game
        state, history = table.state, table.match.history.copy()
        bot = load_bot(game, HINT_LEVEL if HINT_LEVEL in game.levels else game.levels[-1])
        move = await in_background(partial(bot.choose, state, seat, history))
        lines: list[Words] = [_("A strong player would do nothing now.")]
        if move is not None:
            lines = [Line(table.narrator.move(state, move), style="bold")]
            if isinstance(bot, Explains) and (
                why := await in_background(partial(bot.explain, state, move, history))
            ):
                lines.append(table.narrator.tell(why))
        if table.state is state:
            table.session.hinted()
            table.open_dialog(Message(_("Hint"), lines))

    # Pause and rest

    def toggle_pause(self) -> None:
        self.table.session.toggle_pause()
        self.table.wake()

    def draw_pause(self, canvas: Canvas) -> None:
        from tui.kit.scenery import draw_scenery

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
                title, lambda: [Command(label(seat), menu.closing(partial(chosen, seat))) for seat in seats]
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
            self._left_at[seat] = self.table.playback.shown
            self.table.session.rest(seat, True)
            self.table.jump()

    def wake_sleepers(self) -> bool:
        if asleep := self.asleep:
            self._come_back(self.table.session.resting)
        return asleep

    def _come_back(self, seats: list[Seat]) -> None:
        from tui.play.absence import summary

        table = self.table
        since = min(self._left_at.pop(seat, table.playback.shown) for seat in seats)
        if not table.match.over:
            for seat in seats:
                table.session.rest(seat, False)
        table.jump()
        table.open_dialog(Message(_("While you were away"), summary(table, since)))
