"""Zooloretto, by Michael Schacht: its state, moves, events, rules and bots."""

# The state comes first: it imports the chapters of the rules, which need it.
from zooloretto.state import State

# isort: split
from zooloretto import events, moves, refusals
from zooloretto.chapters.scoring import ScoreLine
from zooloretto.game import GAME
from zooloretto.model.tiles import ANIMALS, COIN, KIND, SPECIES, STALLS, Tile, Tiles
from zooloretto.model.zoo import BARN, PLOTS, Enclosure, Place, Plot
from zooloretto.moves import Move
from zooloretto.options import species_count
from zooloretto.view import Preview, TruckView, View, ZooView

__all__ = [
    "ANIMALS",
    "BARN",
    "COIN",
    "GAME",
    "KIND",
    "PLOTS",
    "SPECIES",
    "STALLS",
    "Enclosure",
    "Move",
    "Place",
    "Plot",
    "Preview",
    "ScoreLine",
    "State",
    "Tile",
    "Tiles",
    "TruckView",
    "View",
    "ZooView",
    "events",
    "moves",
    "refusals",
    "species_count",
]
