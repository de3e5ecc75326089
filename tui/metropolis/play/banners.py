"""The events that get a banner."""

from engine.core.facts import Event
from metropolis import events
from metropolis.model.board import HOTEL
from tui.metropolis.play.skins import skin
from tui.play.narrator import Narrator
from tui.words.i18n import N_
from tui.words.line import Line

_BRIEF: dict[type, str] = {events.ColourCompleted: N_("{seat:player} has all of {colour:colour}!")}


def _wording(event: Event, narrator: Narrator) -> tuple[str, str] | None:
    match event:
        case events.TurnBegan():
            return N_("It is {seat:player}'s turn"), narrator.cast.colour(event.seat)
        case events.Built() if event.houses == HOTEL:
            return N_("A new hotel on {square:square}!"), "good"
        case events.Built():
            return N_("A new house on {square:square}"), "good"
        case events.ColourCompleted():
            colour = skin().colour(event.colour)
            return N_("Synergy complete! {seat:player} has all of {colour:colour}"), colour
        case events.Mortgaged():
            return N_("{square:square} is mortgaged"), "info"
        case events.PotTaken() if event.amount:
            return N_("{seat:player} wins the pot of {amount:money}!"), "good"
        case events.Jailed():
            return N_("{seat:player} goes to {jail}!"), "bad"
        case events.WentBankrupt():
            return N_("{seat:player} is bankrupt"), "bad"
    return None


def banner_for(event: Event, narrator: Narrator) -> tuple[Line, str, Line] | None:
    """Its words, its colour, and fewer words."""
    if (wording := _wording(event, narrator)) is None:
        return None
    template, colour = wording
    brief = _BRIEF.get(type(event), template)
    return narrator.say(template, **vars(event)), colour, narrator.say(brief, **vars(event))
