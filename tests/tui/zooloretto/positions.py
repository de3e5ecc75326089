"""Set positions for the tests of the Zooloretto table, with people in all seats."""

from contextlib import asynccontextmanager

from tests.tui.driver import local_table, running


def zoo(*pens, barn="", coins=2, done=False):
    """Each pen is its animals, then after a slash its stalls: "panda panda:m / kiosk"."""
    parts = [pen.partition("/") for pen in (*pens, *[""] * (3 - len(pens)))]
    enclosures = [{"animals": animals.split(), "stalls": stalls.split()} for animals, _, stalls in parts]
    return {"enclosures": enclosures, "barn": barn.split(), "coins": coins, "done": done}


def position(zoos, trucks, **rest):
    return {"zoos": zoos, "trucks": [None if truck is None else truck.split() for truck in trucks], **rest}


def table_at(position, moves=(), **options):
    seats = ["human"] * len(position["zoos"])
    return local_table("zooloretto", seats, position=position, options=options, moves=moves)


@asynccontextmanager
async def at_table(position, moves=(), size=(80, 24), **options):
    """A user at this position, past the welcome."""
    async with running(table_at(position, moves, **options), size) as user:
        if not moves:
            await user.press("enter")
        yield user


def played(user):
    return [str(move) for _state, move in user.page.match.history]


def many(tile, count):
    return f"{tile} " * count


PAIR = position(
    [
        zoo("panda panda panda:m / kiosk", "flamingo flamingo", "", barn="camel flamingo snacks", coins=3),
        zoo("elephant elephant", "leopard", barn="flamingo:f popcorn"),
    ],
    ["coin", "panda:f barrow", "elephant"],
    round=4,
)

FIVE = position(
    [
        zoo(
            "panda panda panda:m / kiosk",
            many("flamingo", 3) + "/ snacks",
            "kangaroo kangaroo kangaroo:young",
            barn="leopard leopard:f",
            coins=3,
        ),
        zoo(many("elephant", 5) + "/ barrow", many("chimp", 3), "zebra zebra:f", barn="camel", coins=1),
        zoo(many("leopard", 4) + "/ kiosk", "camel camel / popcorn", "flamingo:m", "chimp", coins=4),
        zoo(
            many("zebra", 3),
            many("kangaroo", 4) + "/ snacks barrow",
            barn="elephant popcorn",
            coins=0,
            done=True,
        ),
        zoo(many("camel", 4) + "/ popcorn", "panda", "elephant elephant:f", barn="flamingo"),
    ],
    ["elephant:m coin", "panda:f kangaroo coin", "zebra:m barrow flamingo", "camel:m", None],
    round=6,
)

_BARN_OF_20 = (
    "flamingo:m flamingo:m flamingo:f flamingo:f camel camel camel camel:m camel:f leopard leopard "
    "leopard:m leopard:f elephant elephant:m elephant:f panda panda:m panda:f popcorn"
)
FULLEST = position(
    [
        zoo(
            many("flamingo", 5) + "/ kiosk",
            many("camel", 4) + "/ barrow snacks",
            many("elephant", 6) + "/ popcorn",
            many("leopard", 5) + "/ kiosk",
            many("panda", 5) + "/ barrow",
            barn=_BARN_OF_20,
            coins=12,
        ),
        zoo("flamingo flamingo", "panda", barn="snacks"),
    ],
    ["coin", "camel:m", ""],
    round=14,
)
"""For the boxed rules: both expansions, every space taken, and a barn of 20 tiles."""

FULLEST_OF_FIVE = position(
    [
        zoo(
            many("zebra", 5) + "/ kiosk",
            many("chimp", 4) + "/ barrow snacks",
            many("kangaroo", 6) + "/ popcorn",
            many("leopard", 5) + "/ kiosk",
            barn=_BARN_OF_20,
            coins=12,
        ),
        zoo(many("flamingo", 5), many("elephant", 4), barn="snacks"),
        zoo(many("panda", 4), "camel camel:m"),
        zoo("zebra zebra:m", done=True),
        zoo("chimp chimp:f", barn="kangaroo zebra:f"),
    ],
    ["coin", None, "panda chimp", "", ""],
    round=9,
)


def last_turn(first, second):
    """The first player ends the game by taking a truck with a coin."""
    return position([first, second | {"done": True}], ["coin", None, ""], round=12, bag={"camel": 5})
