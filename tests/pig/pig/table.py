"""Pig's table, with a key, a setting, a rule book and some Japanese of its own."""

from functools import partial
from pathlib import Path

from engine import Event, Seat
from pig.game import Banked, Move, PotLost, Rolled, State
from tui.kit.canvas import Canvas
from tui.kit.page import App
from tui.play.inputs import PickOne
from tui.play.keys import CONFIRM, Key
from tui.play.narrator import Narrator
from tui.play.questions import Choice, Entry
from tui.players.cast import Cast
from tui.prefs.settings import settings
from tui.prefs.settings.kinds import one_of
from tui.table.page import Table
from tui.table.plugin import TablePlugin
from tui.table.result import ResultPanel
from tui.table.view import TablePanel, TableView
from tui.words.i18n import N_, _
from tui.words.line import Line, Words

HOLD = Key("pig.hold", "b", N_("bank the pot"))
POT = one_of("pig_pot", "number", ("number", "dots"))


class PigNarrator(Narrator):
    def event(self, event: Event) -> Line | None:
        match event:
            case Rolled(seat, pips):
                return self.say("{seat:player} rolls a {pips}.", seat=seat, pips=pips)
            case Banked(seat, points):
                return self.say("{seat:player} banks {points}.", seat=seat, points=points)
            case PotLost(seat, points):
                return self.say("{seat:player} loses a pot of {points}.", seat=seat, points=points)
        return None

    def move(self, state: State, move: Move) -> Line:
        return self.say("Hold at {points}" if move.verb == "hold" else "Roll the die", points=state.pot)


class TurnPanel(TablePanel):
    def title(self) -> Words:
        return self.table.cast.label(self.table.state.turn)

    def actions(self) -> list[Choice]:
        table = self.table
        moves = () if table.acting is None else table.state.legal_moves()
        return [
            Choice(key, partial(table.submit, move), table.narrator.move(table.state, move), commits=True)
            for key, move in zip((CONFIRM, HOLD), moves, strict=False)
        ]

    def draw(self, canvas: Canvas) -> None:
        pot = self.table.state.pot
        canvas.paragraph(0, "●" * pot if settings[POT] == "dots" else str(pot), "bold gold")
        self.draw_buttons(canvas, self.actions())


class PigView(TableView):
    def draw(self, canvas: Canvas) -> None:
        table, scores = self.table, self.table.state.scores
        canvas.lines(
            0, [Line(" ", table.cast.label(seat), f"  {score}") for seat, score in enumerate(scores)]
        )
        table.draw_log(canvas.sub(0, 4, height=canvas.height - 14).frame(_("Game log")))
        table.draw_panel(canvas.sub(0, canvas.height - 10))

    def question(self, seat: Seat) -> TablePanel:
        return TurnPanel(self.table)

    def waiting(self) -> TablePanel:
        return TurnPanel(self.table)

    def result(self) -> TablePanel:
        return ResultPanel(self.table)


class PigPlugin(TablePlugin):
    title = N_("Pig")
    blurb = N_("Roll as often as you dare.")
    books = catalogues = Path(__file__).parent
    settings = (POT,)

    def narrator(self, cast: Cast) -> Narrator:
        return PigNarrator(cast)

    def view(self, table: Table) -> TableView:
        return PigView(table)

    def setting_rows(self, app: App) -> list[Entry]:
        options = [("number", _("as a number")), ("dots", _("as dots"))]
        return [
            PickOne(
                "pigs-pot", _("Pig's pot"), options, settings[POT], lambda way: settings.change(pig_pot=way)
            )
        ]


PLUGIN = PigPlugin()
