"""What the table is waiting for, while nobody here is asked."""

from metropolis import View
from tui.metropolis.play.floor import FloorAsker
from tui.words.i18n import N_, _
from tui.words.line import Words, styled

_DOING = {
    "buy": N_("{seat:player} may buy {square:square}."),
    "settle": N_("{seat:player} is raising the cash for {square:square}."),
    "offer": N_("{seat:player} is weighing an offer."),
}


def waiting_lines(asker: FloorAsker, game: View) -> list[Words]:
    session, match, say = asker.session, asker.session.match, asker.say
    lines: list[Words] = []
    at_rest = match.state is game.state
    holder = match.floor_holder if at_rest else None
    if holder is not None:
        lines.append(say("{seat:player} has the floor.", seat=holder))
    elif game.phase in _DOING:
        lines.append(say(_DOING[game.phase], seat=game.to_act, square=game.for_sale))
    elif at_rest and (person := match.person_to_act) not in (None, *session.seats):
        lines.append(say("Waiting for {seat:player}.", seat=person))
    if waiting := [seat for seat in asker.waiting if seat != holder]:
        lines.append(styled(say("The table will stop for {seats:players}.", seats=waiting), "gold"))
    elif session.own_seats and not (session.seats or session.resting):
        lines.append(styled(_("You are out of the game, and can watch the rest."), "dim"))
    elif session.seats and not lines and game.turn not in session.seats:
        lines.append(styled(_("To build or trade before the next roll, ask for the floor."), "dim"))
    return lines
