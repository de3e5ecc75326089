"""What every game shares: the protocols, the match, records, the arena, ratings and online play."""

from engine.core.bots import load_bot
from engine.core.errors import BadFile, BadMove, BadNotation, BadPosition, BadSetup, GameError, IllegalMove
from engine.core.facts import Event
from engine.core.game import Game
from engine.core.phrases import Refusal, Remark
from engine.core.protocols import CHANCE, Bot, History, Move, Seat, State
from engine.core.registry import game_names, load_game

__all__ = [
    "CHANCE",
    "BadFile",
    "BadMove",
    "BadNotation",
    "BadPosition",
    "BadSetup",
    "Bot",
    "Event",
    "Game",
    "GameError",
    "History",
    "IllegalMove",
    "Move",
    "Refusal",
    "Remark",
    "Seat",
    "State",
    "game_names",
    "load_bot",
    "load_game",
]
