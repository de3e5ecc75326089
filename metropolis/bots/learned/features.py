"""What the network is told about each seat. Any change here calls for new weights: see docs/training.md."""

from functools import cache

import numpy as np

from engine.network import Floats
from metropolis.bots.chain import LANDINGS, turn_ahead
from metropolis.bots.income import USUAL_ROLL, ladder
from metropolis.bots.learned.boards import Boards
from metropolis.chapters.squares import rent_for
from metropolis.model.board import COLOURS, DEEDS, GROUPS, HOTEL, SIZE, mask_of

FEATURES = 113

_SQUARES = np.array([*DEEDS])
_BITS = 1 << _SQUARES
_IN_GROUP = np.array([[square in group for group in GROUPS.values()] for square in DEEDS], float)
_EACH = np.ones(len(DEEDS))
_GROUP_SIZES = _IN_GROUP.sum(axis=0)
_LOTS_OF = np.ascontiguousarray(_IN_GROUP[:, : len(COLOURS)].T)
_DEEDS_OF = np.ascontiguousarray(_IN_GROUP.T)
_LEVELS = _LOTS_OF.T / _GROUP_SIZES[: len(COLOURS)] / 3
_VALUES = np.array([deed.mortgage_value for deed in DEEDS.values()], float)
_HOUSE_COSTS = np.array([deed.house_cost for deed in DEEDS.values()], float)
_LANDINGS = np.array(LANDINGS)[_SQUARES]
_AHEAD = np.array([turn_ahead(square) for square in range(SIZE)])[:, _SQUARES]
_COLOUR_BITS = 2.0 ** np.arange(len(COLOURS))
_MOST_HELD = 4
_STEP, _STEPS = 50, 160
_HORIZONS = np.array([0, 400, 1200])[:, None, None, None]
"""The cash that a seat may have added to its funds: now, soon and later."""


def _rent(square: int, held: int, houses: int) -> int:
    deed = DEEDS[square]
    deeds = mask_of(GROUPS[str(deed.group)][:held])
    return rent_for(square, deeds, houses if deed.colour else 0, USUAL_ROLL) if held else 0


_RENTS = np.array(
    [
        [[_rent(deed, held, level) for level in range(HOTEL + 1)] for held in range(_MOST_HELD + 1)]
        for deed in DEEDS
    ],
    float,
)
_RENT_ROWS = np.arange(len(DEEDS)) * _RENTS[0].size


def _development(colours: int) -> Floats:
    """The income that houses add to some whole colours, by what is spent on them, in steps of `_STEP`."""
    steps = ladder(tuple(colour for bit, colour in enumerate(COLOURS) if colours >> bit & 1))
    spent, earned = np.cumsum([(0, 0), *((step.cost, step.income) for step in steps)], axis=0).T
    return np.interp(np.arange(_STEPS) * _STEP, spent, earned)


_DEVELOPMENT = np.concatenate([_development(colours) for colours in range(1 << len(COLOURS))])
_PROMISE = np.array([_DEVELOPMENT[(1 << bit) * _STEPS + 1000 // _STEP] for bit in range(len(COLOURS))]) / 60


@cache
def others(seats: int) -> Floats:
    """The matrix that gives each seat the sum over the other seats."""
    return 1 - np.eye(seats)


def features(boards: Boards) -> Floats:
    """(board, price, seat, feature)"""
    holds = (boards.owned[..., None] & _BITS != 0).astype(float)
    pledged = holds * (boards.mortgaged[:, None, None] & _BITS != 0)
    free = holds - pledged
    houses = boards.houses[:, None, _SQUARES]
    built = holds * houses
    counts = holds @ _IN_GROUP
    lacking = _GROUP_SIZES - counts
    # Over so few seats or deeds, a product of matrices adds up several times as fast as `sum` does.
    rivals = others(holds.shape[1])
    unsold = lacking[:, :1] - rivals[:1] @ counts
    whole = (lacking[..., : len(COLOURS)] == 0).astype(float)
    in_colour, colours = whole @ _LOTS_OF, (whole @ _COLOUR_BITS).astype(int)
    shares = counts / _GROUP_SIZES

    bare = (counts @ _DEEDS_OF).astype(int) * (HOTEL + 1) + _RENT_ROWS
    rents = _RENTS.take(bare + houses)
    earning = free * rents
    income, unpledged_income = earning @ _LANDINGS, (holds * rents) @ _LANDINGS
    ahead = _AHEAD[boards.at] * (1 - 0.8 * boards.seats[..., :1])
    if boards.playing is not None:
        ahead = ahead * boards.playing[..., None]
    collecting = earning * (1 - boards.seats[..., 2:3])
    rivals_rents = rivals @ collecting
    owing = ahead * rivals_rents
    owed, swing = owing @ _EACH, np.sqrt((owing * rivals_rents) @ _EACH)
    due = (collecting * (rivals @ ahead)) @ _EACH

    free_value, pledged_value, buildings = free @ _VALUES, pledged @ _VALUES, built @ _HOUSE_COSTS
    spare, blocked = free_value - (free * in_colour) @ _VALUES, (pledged * in_colour) @ _VALUES
    colour_shares = shares[..., : len(COLOURS)]
    unopposed = colour_shares * (lacking == unsold)[..., : len(COLOURS)] - whole
    amounts = np.array(
        [
            free_value / 600,
            pledged_value / 600,
            spare / 600,
            blocked / 300,
            np.sqrt(buildings / 1000),
            np.sqrt(income / 40),
            np.sqrt(unpledged_income / 40),
            np.sqrt(earning.max(axis=2) / 500),
            np.sqrt(owed / 100),
            swing / 250,
            np.sqrt(due / 100),
            colours > 0,
            (colour_shares * colour_shares - whole) @ _PROMISE,
            unopposed @ _PROMISE,
            ((counts > 0) & (lacking > 0))[..., : len(COLOURS)] @ _PROMISE / 3,
        ]
    )

    # From here on the axes are board, price and seat.
    cash, closing = boards.cash, boards.table[:, :1, None]
    ready = cash + spare[:, None]
    means = cash + (free_value + buildings / 2)[:, None]
    worth = cash + (2 * free_value + pledged_value + buildings)[:, None]
    ranked = np.sort(worth, axis=2)
    lead = worth - np.where(worth == ranked[..., -1:], ranked[..., -2:-1], ranked[..., -1:])
    funds = ready - 1.1 * blocked[:, None] + _HORIZONS
    # Houses that must be sold fetch half their cost, and no more can be bought than the bank has.
    funds = np.minimum(funds + np.minimum(funds, 0), 100 + 4000 * boards.table[:, 1:2, None] ** 2)
    place = np.minimum(np.maximum(funds + buildings[:, None], 0) / _STEP, _STEPS - 1.001)
    below = place.astype(int)
    index = below + (colours * _STEPS)[:, None]
    prospects = _DEVELOPMENT.take(index)
    prospects += (_DEVELOPMENT.take(index + 1) - prospects) * (place - below)
    prospects += ((holds * _RENTS.take(bare)) @ _LANDINGS)[:, None]
    threat = prospects[0] @ rivals
    margin = prospects[1] * 3 * boards.table[:, 2:3, None] - threat
    stamina = np.maximum(means, 0) + 150
    money = np.array(
        [
            np.arcsinh(cash / 600),
            np.tanh(cash / 200),
            np.arcsinh(ready / 600),
            np.tanh(ready / 200),
            np.arcsinh(means / 600) - 1,
            np.tanh(means / 100) - 1,
            2 * np.arcsinh(worth / 1500) - 2,
            np.arcsinh(lead / 700),
            np.arcsinh(lead * closing / 60),
            *np.sqrt(prospects / 40),
            np.sqrt(threat / 80),
            np.arcsinh(margin / 100),
            np.tanh(5 * threat / stamina),
            np.tanh(2 * swing[:, None] / stamina),
            np.tanh(swing[:, None] / (np.maximum(ready, 0) + 100)),
        ]
    )

    parts = (
        shares,
        lacking == 1,
        lacking == 0,
        unopposed,
        built @ _LEVELS,
        amounts.transpose(1, 2, 0),
        boards.seats,
        boards.at[..., None] / SIZE,
        (unsold / _GROUP_SIZES),
        unsold.sum(axis=2, keepdims=True) / 14,
        boards.table[:, None],
    )
    found = np.empty((*money.shape[1:], FEATURES))
    start = 0
    for part in parts:
        found[..., start : (start := start + part.shape[2])] = part[:, None]
    found[..., start:] = money.transpose(1, 2, 3, 0)
    return found
