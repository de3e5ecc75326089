"""Pig's table, with a key, a setting, a rule book and some Japanese of its own."""

from functools import partial
from pathlib import Path

from engine import Event, Seat
from pig.game import Banked, Move, PotLost, Rolled, State
from tui.play.asker import Asker
from tui.play.inputs import PickOne
from tui.play.keys import CONFIRM, Key
from tui.play.narrator import Narrator
from tui.play.questions import Asking, Draft, Entry, Question
from tui.play.running_game import RunningGame
from tui.players.cast import Cast
from tui.prefs.settings import settings
from tui.prefs.settings.kinds import one_of
from tui.table.plugin import TablePlugin
from tui.words.i18n import N_, _
from tui.words.line import Line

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


class PigAsker(Asker):
    def ask(self, seat: Seat) -> Draft:
        return Asking(partial(self._turn, seat))

    def _turn(self, seat: Seat) -> Question:
        pot, moves = self.state.pot, self.state.legal_moves()
        choices = [
            self.choice(move.verb, move, key=HOLD if move.verb == "hold" else CONFIRM) for move in moves
        ]
        shown = "●" * pot if settings[POT] == "dots" else str(pot)
        return Question("turn", self.narrator.cast.label(seat), [shown], choices, "roll")


class PigPlugin(TablePlugin):
    title = N_("Pig")
    blurb = N_("Roll as often as you dare.")
    books = catalogues = Path(__file__).parent
    settings = (POT,)

    def narrator(self, cast: Cast) -> Narrator:
        return PigNarrator(cast)

    def asker(self, session: RunningGame) -> Asker:
        return PigAsker(session)

    def setting_rows(self) -> list[Entry]:
        options = [("number", _("as a number")), ("dots", _("as dots"))]
        return [
            PickOne("pot", _("Pig's pot"), options, settings[POT], lambda way: settings.change(pig_pot=way))
        ]


PLUGIN = PigPlugin()
