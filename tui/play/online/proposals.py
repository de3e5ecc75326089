"""Ways of ending on time that a player has proposed online, in words."""

from engine.online.wire.news import Proposal
from tui.play.narrator import Narrator
from tui.words.i18n import N_
from tui.words.line import Line
from tui.words.wording import listed, say, say_n

_TEMPLATES = {
    "stop": N_("{seat:player} proposes to stop and count."),
    "last-round": N_("{seat:player} proposes that this round is the last."),
}


def proposed(proposal: Proposal, narrator: Narrator) -> Line:
    seat = proposal.agreed[0]
    if template := _TEMPLATES.get(proposal.what):
        return narrator.say(template, seat=seat)
    minutes = say_n("{count} minute", "{count} minutes", proposal.minutes or 0)
    return narrator.say("{seat:player} proposes to add {minutes}.", seat=seat, minutes=minutes)


def agreed(proposal: Proposal, narrator: Narrator) -> Line:
    players = listed([*map(narrator.cast.label, proposal.agreed)])
    return say("It needs everyone who is still in the game. So far: {players}.", players=players)
