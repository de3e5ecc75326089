"""Metropolis, a property-trading game for 2 to 6 players: its state, moves, events, rules and bots."""

from metropolis import events, moves, refusals
from metropolis.events import cash_changes
from metropolis.game import GAME
from metropolis.model.board import COLOURS, DEEDS, GROUPS, LOTS, SQUARES, Square
from metropolis.model.decks import DECKS, Card
from metropolis.moves import Bundle, Move
from metropolis.state import State
from metropolis.view import View

__all__ = [
    "COLOURS",
    "DECKS",
    "DEEDS",
    "GAME",
    "GROUPS",
    "LOTS",
    "SQUARES",
    "Bundle",
    "Card",
    "Move",
    "Square",
    "State",
    "View",
    "cash_changes",
    "events",
    "moves",
    "refusals",
]
