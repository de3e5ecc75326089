"""Set positions, and the moves that lead from them to each panel."""

from tests.tui.driver import local_table


def deeds(owner, *squares, houses=0, mortgaged=False):
    return {str(square): {"owner": owner, "houses": houses, "mortgaged": mortgaged} for square in squares}


def midgame(cash=(640, 915, 180, 305), at=(12, 24, 7, 35), turn=0, more=None, **first_player):
    """Ada has all of pink and two thirds of orange; Cleo and Dai have built."""
    players = [{"cash": money, "at": square} for money, square in zip(cash, at, strict=True)]
    players[0] |= first_player
    return {
        "round": 12,
        "turn": turn,
        "players": players,
        "deeds": {
            **deeds(0, 11, 13, 14, 16, 18, 25),
            **deeds(1, 5, 15, 21, 24, 31),
            **deeds(2, 1, houses=4),
            **deeds(2, 3, houses=5),
            **deeds(2, 12, 27),
            **deeds(3, 6, 8, houses=2),
            **deeds(3, 9, houses=3),
            **deeds(3, 37, mortgaged=True),
            **(more or {}),
        },
    }


def table(position=None, *moves, seats=None, **keys):
    position = position or midgame()
    seats = seats or ["human"] * len(position["players"])
    return local_table("metropolis", seats, position=position, moves=moves, **keys)


def played(user):
    return [str(move) for _state, move in user.page.match.history]


def ruinous(cash=180):
    """Ada is about to land on Ben's hotel, with 180 and deeds that would raise 500 more."""
    return midgame(cash=(cash, 915, 380, 505), at=(19, 24, 7, 35), more=deeds(1, 21, 23, 24, houses=5))


def crowded():
    """Six players, with nearly everything in one pair of hands."""
    return {
        "round": 140,
        "players": [
            {"cash": 12_480, "at": 10, "cards": ["chance"]},
            {"cash": 915, "at": 10, "jail": 1, "cards": ["chest"]},
            {"cash": 1_800, "at": 10, "jail": 0},
            *[{"cash": 2_305, "at": 34}] * 3,
        ],
        "deeds": {
            **deeds(0, 1, 3, 5, 12, 15, 21, 23, 24, 25, 26, 27, 28, 29, 35),
            **deeds(0, 31, 32, 34, houses=4),
            **deeds(0, 37, 39, houses=5),
            **deeds(0, 6, 8, 9, mortgaged=True),
            **deeds(1, 11, 13, 14),
            **deeds(2, 16, 18),
        },
    }


TO_ORANGE = ("0 roll", "* dice 3 4")
TO_HOTEL = ("0 roll", "* dice 2 3")
PLEDGES = ("0 appeal", "2 pledge give cash:350 get 25", "3 pledge give cash:300 get 16")
OFFER = "1 offer 0 give 21,cash:120 get 14,25"
LAST_ROUND = {"options": {"max_rounds": 12}}
HOUSE_RULES = {"rules": "family", "salary": 300, "first_lap": True, "building_stock": False}
LAST_TURNS = [
    move
    for seat, dice in enumerate(("3 5", "2 4", "1 2", "1 2"))
    for move in (f"{seat} roll", f"* dice {dice}")
]

SCENES = {
    "welcome": lambda: (local_table("metropolis", ["human"] * 4), ""),
    "order": lambda: (local_table("metropolis", ["human"] * 6, seed=5), "enter"),
    "house-rules": lambda: (local_table("metropolis", ["human"] * 4, options=HOUSE_RULES), ""),
    "deal": lambda: (local_table("metropolis", ["human"] * 6, options={"deal": 4}, seed=5), "enter enter"),
    "pot-and-laps": lambda: (table(midgame(lapped=False) | {"pot": 1250}, options=HOUSE_RULES), ""),
    "turn": lambda: (table(), ""),
    "again": lambda: (table(None, "0 roll", "* dice 2 2"), ""),
    "floor": lambda: (table(), "w"),
    "buying": lambda: (table(None, *TO_ORANGE), ""),
    "buying-a-railroad": lambda: (
        table(midgame(at=(28, 24, 7, 35), cash=(50, 915, 180, 305)), *TO_ORANGE),
        "",
    ),
    "settling": lambda: (
        table(midgame(cash=(50, 915, 180, 305), more=deeds(1, 11, 13, 14, 25)), *TO_ORANGE, "0 buy"),
        "",
    ),
    "auction": lambda: (
        table(None, *TO_ORANGE, "0 auction", "0 bid 100", "1 bid 150", "2 pass", "3 bid 160"),
        "",
    ),
    "card": lambda: (table(midgame(at=(32, 24, 7, 35)), "0 roll", "* dice 2 2", "* card repairs"), ""),
    "jail": lambda: (table(midgame(at=(10, 10, 7, 35), jail=1, cards=["chest"])), ""),
    "inspector": lambda: (table(), "v up up up up up up up up right right right right"),
    "overview": lambda: (table(), "o"),
    "assets": lambda: (table(), "b right right right right"),
    "trade": lambda: (table(), "t space left space"),
    "trade-too-cheap": lambda: (table(), "t space 5 0"),
    "offer": lambda: (table(None, OFFER), ""),
    "counter-offer": lambda: (table(None, OFFER), "c"),
    "debt": lambda: (table(ruinous(610), *TO_HOTEL), ""),
    "debt-by-hand": lambda: (table(ruinous(800), *TO_HOTEL), "b m"),
    "appeal": lambda: (table(ruinous(), *TO_HOTEL), ""),
    "helper": lambda: (table(ruinous(), *TO_HOTEL, *PLEDGES[:2]), ""),
    "pledge": lambda: (table(ruinous(), *TO_HOTEL, *PLEDGES[:2]), "t space 2 0 0"),
    "rescue": lambda: (table(ruinous(), *TO_HOTEL, *PLEDGES), ""),
    "bankruptcy": lambda: (table(ruinous(), *TO_HOTEL, "0 appeal", "2 pass", "3 pass"), "enter"),
    "result": lambda: (table(None, *LAST_TURNS, **LAST_ROUND), ""),
    "crowded": lambda: (table(crowded()), ""),
    "crowded-assets": lambda: (table(crowded()), "b right right"),
    "crowded-trade": lambda: (table(crowded()), "t space down space left space"),
    "crowded-overview": lambda: (table(crowded()), "o"),
    "crowded-auction": lambda: (
        table(crowded(), "0 roll", "* dice 4 5", "0 auction", "0 bid 1200", "1 pass"),
        "",
    ),
}
"""For each panel, a table and the keys that open it. No picture depends on a CPU's judgement."""
