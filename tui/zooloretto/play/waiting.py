"""What to say while somebody else moves."""

from engine.core.protocols import Seat
from tui.play.running_game import RunningGame
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from zooloretto import View

_DOING = {
    "turn": N_("{seat:player} is thinking."),
    "tile": N_("{seat:player} draws a tile."),
    "load": N_("{seat:player} is choosing a truck."),
    "place": N_("{seat:player} is placing tiles."),
    "over": N_("The game is over."),
}


def doing(session: RunningGame, view: View, seat: Seat) -> Line:
    template = _DOING[view.phase] if seat == view.turn else N_("{seat:player} has moved.")
    return session.narrator.say(template, seat=seat)


def meanwhile(session: RunningGame, view: View) -> Words:
    """What a CPU has said, or why nobody here is asked."""
    if session.speech:
        seat, words = session.speech
        return Line(session.narrator.cast.shape(seat), " ", styled(words(), "italic"))
    seats = session.seats
    if seats and view.turn not in seats and all(view.zoo(seat).sitting_out for seat in seats):
        return styled(_("You have your truck, and sit out this round."), "dim")
    return ""
