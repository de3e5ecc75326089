"""How squares, colours and decks read in plain English. A table brings its own vocabulary."""

from engine.core.phrases import N_, PLAIN, Vocabulary
from metropolis.model.board import SIZE, SQUARES

GROUP_NAMES = {
    "brown": N_("brown"),
    "sky": N_("sky"),
    "pink": N_("pink"),
    "orange": N_("orange"),
    "red": N_("red"),
    "yellow": N_("yellow"),
    "green": N_("green"),
    "navy": N_("navy"),
    "railroad": N_("railroad"),
    "utility": N_("utility"),
}
DECK_TITLES = {"chance": N_("Chance"), "chest": N_("Community Chest")}

VOCABULARY: Vocabulary = {
    **PLAIN,
    "square": lambda square: SQUARES[square].name if square in range(SIZE) else square,
    "colour": lambda colour: GROUP_NAMES.get(colour, colour),
    "deck": lambda deck: DECK_TITLES.get(deck, deck),
}
