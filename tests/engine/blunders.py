"""Short games that end with a blunder which any player would see."""

from typing import NamedTuple

from engine.match import Match
from engine.record import Record
from tests.engine.games import player


def scripted(position, *moves, game="metropolis", names=("Ada", "Ben"), **keys):
    players = [*map(player, names)]
    return Match(Record(game=game, players=players, position=position, moves=[*moves], **keys))


class Blunder(NamedTuple):
    name: str
    game: str
    position: dict
    moves: list[str]
    better: str
    """A pattern."""
    habit: str
    options: dict | None = None

    def match(self, names=("Ada@first", "cpu:hard", "cpu:hard")):
        return scripted(self.position, *self.moves, game=self.game, names=names, options=self.options or {})


def deeds(seat, *squares, houses=0):
    return {str(square): {"owner": seat, "houses": houses} for square in squares}


def zoo(*enclosures, coins=0):
    homes = [{"animals": animals.split()} for animals in [*enclosures, "", "", ""][:3]]
    return {"coins": coins, "enclosures": homes}


TWO_ORANGES = {"deeds": deeds(0, 16, 18, 1, 5, 12, 26) | deeds(1, 19), "turn": 1}
SELLING = ["1 offer 0 give cash:530 get 1,5,12,16,18,26", "0 accept"]
THE_REST = deeds(2, 1, 5, 6, 11, 15, 21, 26, 31, 37) | deeds(
    1, 3, 8, 9, 13, 14, 23, 24, 25, 27, 29, 32, 34, 39
)
FULL_ZOO = zoo("panda panda panda panda", "camel camel", "flamingo flamingo")

BLUNDERS = [
    Blunder("a colour given away", "metropolis", TWO_ORANGES, SELLING, "0 decline", "Selling too cheaply"),
    Blunder(
        "the same under house rules",
        "metropolis",
        TWO_ORANGES,
        SELLING,
        "0 decline",
        "Selling too cheaply",
        {"rules": "family"},
    ),
    Blunder(
        "all the cash for a brown",
        "metropolis",
        {},
        ["0 roll", "* dice 1 2", "0 auction", "0 bid 1400"],
        r"0 (pass|bid \d{1,3})",
        "Paying too much for deeds",
    ),
    Blunder(
        "a colour left bare",
        "metropolis",
        {
            "round": 12,
            "deeds": THE_REST | deeds(0, 16, 18, 19),
            "players": [{"cash": 1100}, {"at": 10}, {"at": 11}],
        },
        ["0 roll"],
        "0 build 1[689]",
        "Building too slowly",
    ),
    Blunder(
        "the truck of strangers",
        "zooloretto",
        {
            "zoos": [FULL_ZOO, zoo(), zoo()],
            "trucks": [["panda", "camel", "camel"], ["chimp", "leopard", "elephant"], []],
        },
        ["0 take 1"],
        "0 take 0",
        "Taking the wrong truck",
    ),
    Blunder(
        "a rival's truck made perfect",
        "zooloretto",
        {
            "zoos": [
                zoo("chimp", "leopard", "elephant"),
                zoo("panda", "camel", "flamingo"),
                zoo("chimp", "leopard", "elephant"),
            ],
            "trucks": [["panda", "panda:m"], ["flamingo", "chimp"], []],
        },
        ["0 draw", "* tile panda:f", "0 load 0"],
        "0 load [12]",
        "Loading tiles where they suit a rival",
    ),
]
