"""The guided first game of Zooloretto: the last two rounds, with a birth and two money actions."""

from tui.play.keys import CONFIRM
from tui.play.lesson import Lesson, Step
from tui.play.table_keys import HELP
from tui.words.i18n import N_
from tui.zooloretto.play.keys import SCORE, VERBS

LESSON = Lesson(
    position={
        "round": 11,
        "zoos": [
            {
                "barn": ["camel", "leopard"],
                "enclosures": [{"animals": ["panda", "panda", "panda:m"]}, {"animals": ["camel"] * 3}, {}],
            },
            {
                "enclosures": [
                    {"animals": ["elephant"] * 3},
                    {"animals": ["leopard"] * 3},
                    {"animals": ["flamingo"] * 3},
                ]
            },
        ],
        "bag": {
            "camel": 3,
            "coin": 4,
            "elephant": 3,
            "flamingo": 3,
            "kiosk": 2,
            "leopard": 2,
            "panda": 1,
            "panda:f": 1,
            "snacks": 2,
        },
    },
    values={"rival": 1, "enter": CONFIRM, "score": SCORE, "help": HELP, **VERBS},
    steps=(
        Step(
            N_(
                "This is your zoo, two rounds from the end. Full enclosures score, and each kind of tile in "
                "the barn costs 2. On a turn you draw a tile, take a truck, or spend coins."
            ),
            N_("Draw a tile with {draw}"),
            "0 draw",
            ["* tile panda:f"],
        ),
        Step(
            N_(
                "A female panda, and you have a male! But what you draw goes on a truck, and anyone may take "
                "it. {rival:player} has no room for pandas, so she is fairly safe."
            ),
            N_("Load her on truck 3"),
            "0 load 2",
            ["1 draw", "* tile coin", "1 load 2"],
        ),
        Step(
            N_(
                "Now that truck has a coin too. Take it, and put the panda with the others: the pair will "
                "have a young. Whoever takes a truck sits out the rest of the round."
            ),
            N_("Take truck 3 with {take}, for the pandas"),
            "0 take 2; 0 place panda:f e0",
            [
                *("1 draw", "* tile elephant", "1 load 1", "1 draw", "* tile kiosk", "1 load 1"),
                *("1 take 1", "1 place elephant e0", "1 place kiosk e0"),
                *("1 draw", "* tile camel", "1 load 1"),
            ],
        ),
        Step(
            N_(
                "The young filled the enclosure, for 8 points. A new round has begun. For one coin, move the "
                "camel out of your barn. It fills its enclosure, which pays the coin back."
            ),
            N_("Move the camel to its herd with {move}"),
            "0 move camel e1",
            ["1 draw", "* tile snacks", "1 load 1"],
        ),
        Step(
            N_(
                "The draw pile is empty, so this is the last round. Coins only break ties, so spend them. "
                "The leopard in your barn would cost 2 points: discard it for two coins."
            ),
            N_("Discard the leopard with {discard}"),
            "0 discard leopard",
            ["1 draw", "* tile flamingo", "1 load 0"],
        ),
        Step(
            N_(
                "Truck 2 has a camel and a stall. Each kind of stall scores 2, and makes the animals of a "
                "half-empty enclosure beside it score 1 each. The best places are chosen for you."
            ),
            N_("Take truck 2 with {take}"),
            "0 take 1; .*",
            ["1 take 0", "1 place flamingo e2"],
        ),
    ),
    farewell=N_(
        "Everyone has a truck, so the zoos are scored. Coins can also swap herds, buy from another barn and "
        "expand your zoo. At any table, {score} explains the score and {help} opens the rules."
    ),
)
