"""The guided first game: buy, bid, trade, build, mortgage and win. The front gives the key `right`."""

from tui.metropolis.play.keys import ASSETS
from tui.metropolis.play.planning import MORTGAGE
from tui.play.keys import CONFIRM, YES
from tui.play.lesson import Lesson, Step
from tui.play.table_keys import HELP
from tui.words.i18n import N_

LESSON = Lesson(
    position={
        "round": 9,
        "players": [{"cash": 1300, "at": 12}, {"cash": 240, "at": 20}],
        "deeds": {
            "16": {"owner": 0},
            "39": {"owner": 0},
            "18": {"owner": 1},
            "25": {"owner": 1},
            "37": {"owner": 1},
        },
    },
    values={
        "you": 0,
        "rival": 1,
        "own": 16,
        "wanted": 18,
        "free": 19,
        "auctioned": 24,
        "spare": 39,
        "colour": "orange",
        "most": 200,
        "enter": CONFIRM,
        "yes": YES,
        "assets": ASSETS,
        "mortgage": MORTGAGE,
        "help": HELP,
    },
    steps=(
        Step(
            N_(
                "You are {you:player}, some way into a game. Your shape marks your deeds, and your filled "
                "token is where you stand. Collect rent until {rival:player} cannot pay. "
                "The gold button is always what {enter} does."
            ),
            N_("Roll the dice with {enter}"),
            "0 roll",
            ["* dice 3 4"],
        ),
        Step(
            N_(
                "Nobody owns {free:square}, so you may buy it. You have {own:square} already. "
                "With all three {colour:colour} lots, you could build houses, and houses are what wins."
            ),
            N_("Buy {free:square}"),
            "0 buy",
            ["1 roll", "* dice 1 3", "1 auction", "1 bid 100"],
        ),
        Step(
            N_(
                "{rival:player} did not buy {auctioned:square}, so it goes to auction, where anyone may bid. "
                "Bids rise in tens. You can often get a deed well below its price."
            ),
            N_("Bid, but no more than {most:money}"),
            "0 bid (1[0-9]0|200)",
            ["1 pass", "1 offer 0 give 18,cash:100 get 39"],
        ),
        Step(
            N_(
                "Between turns, anyone may offer a trade. {rival:player} wants {spare:square} for "
                "{wanted:square}. That completes a colour for each of you, "
                "but only you have the cash to build."
            ),
            N_("Accept the offer with {yes}"),
            "0 accept",
        ),
        Step(
            N_(
                "A whole colour doubles its rent, and houses multiply it. The third house is the big step. "
                "Open your assets with {assets}, add houses with {right} until each lot has three, "
                "and confirm."
            ),
            N_("{assets}, then {right} for nine houses"),
            r"(0 build \d+; ){8}0 build \d+",
        ),
        Step(
            N_(
                "Look at the new rents: one visit could now ruin {rival:player}. "
                "Building has left you little cash, though, and you must still go round the board yourself."
            ),
            N_("Roll the dice with {enter}"),
            "0 roll",
            ["* dice 2 4", "1 roll", "* dice 4 2"],
        ),
        Step(
            N_(
                "You paid a small rent, and {rival:player} went to jail. To raise a reserve, mortgage a "
                "spare deed for half its price: open your assets with {assets}, choose {auctioned:square}, "
                "press {mortgage} and confirm."
            ),
            N_("Mortgage {auctioned:square}"),
            "0 mortgage 24",
        ),
        Step(
            N_(
                "A mortgaged deed earns nothing until you repay the loan with a tenth on top. "
                "Now roll again. Your houses stand just where players come out of jail."
            ),
            N_("Roll the dice with {enter}"),
            "0 roll",
            ["* dice 3 5", "* card fee", "1 bail", "1 roll", "* dice 4 5", "1 bankrupt"],
        ),
    ),
    farewell=N_(
        "Even with everything mortgaged, {rival:player} could not pay. In a larger game, the others could "
        "have offered a rescue first. You are master of the city! At any table, {help} opens the rules."
    ),
)
