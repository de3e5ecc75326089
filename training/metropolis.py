"""Self-play for Metropolis: any table and any rules, with mistakes and random trades thrown in."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from engine.core.bots import TEMPERAMENTS
from engine.core.chance import pick
from engine.core.protocols import CHANCE, Bot, History, Move, Seat
from engine.network import Floats, Network
from metropolis import GAME, moves
from metropolis.bots.learned.boards import boards_of
from metropolis.bots.learned.dealing import completes, group_swaps
from metropolis.bots.learned.features import FEATURES, features
from metropolis.bots.learned.judge import WEIGHTS, Judge
from metropolis.bots.learned.player import LearnedCpu
from metropolis.bots.memory import Refusals
from metropolis.bots.simple.player import SimpleCpu
from metropolis.bots.styles import EASY, HARD, NORMAL, SEASONED, tempered
from metropolis.bots.swaps import affordable, even_price
from metropolis.state import State
from training.list_price import ListPricePlayer
from training.provenance import random_positions
from training.recipe import Recipe, Round, Trace

TABLES = (2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 6)
LONGEST = 70
"""In rounds. A game that lasts longer is broken off."""
QUICK_ROUNDS = 3
LEARNED_TABLES = 0.03
"""The share of the later games that `hard` plays. Rules of thumb play the rest, ten times as fast."""
VARIED_TABLES = 0.15
"""The share of the games among beginners, list-price players and better ones, as people's tables are."""
LEARNER = replace(HARD, worth_asking=0.1, thorough=False)
"""`hard`, but quicker: it looks only for clear gains."""
MISTAKES = 0.005
RANDOM_TRADES = 0.02
PICKED_TRADES = 0.02
"""The chances, at a decision and at a turn."""
ODD_RULES: dict[str, Sequence[Any]] = {
    "start_cash": (100, 500, 1000, 2000, 3000, 5000, 10_000),
    "salary": (0, 100, 300, 400, 1000),
    "go_bonus": (True,),
    "parking_pot": (True,),
    "snake_eyes": (100, 500, 1000),
    "jail_rent": (False,),
    "auctions": (False,),
    "first_lap": (True,),
    "even_building": (False,),
    "building_stock": (False,),
    "price_floors": (False,),
    "deal": (1, 2, 3, 4),
    "end_after": (1, 2),
}


def random_options(rng: Random) -> dict[str, Any]:
    kind = rng.choices(("standard", "dealt", "quick", "family", "mixed"), (35, 20, 12, 10, 23))[0]
    if kind in ("quick", "family"):
        return {"rules": kind}
    options: dict[str, Any] = {"deal": rng.randint(2, 4)} if kind == "dealt" else {}
    if kind == "mixed":
        options = {name: rng.choice(values) for name, values in ODD_RULES.items() if rng.random() < 0.3}
    if rng.random() < (0.15 if kind == "standard" else 0.5):
        options["max_rounds"] = rng.randint(3, 40)
    return options


def random_bot(judge: Judge | None, varied: bool, rng: Random) -> Bot:
    """With no judge, one that goes by rules of thumb."""
    temperament = rng.choice(TEMPERAMENTS) if rng.random() < 0.3 else None
    if varied and rng.random() < 0.7:
        style = rng.choice((None, EASY, NORMAL))
        return ListPricePlayer() if style is None else SimpleCpu(tempered(style, temperament))
    if judge is None:
        return SimpleCpu(tempered(NORMAL if rng.random() < 0.15 else SEASONED, temperament))
    return LearnedCpu(tempered(LEARNER, temperament), judge=judge)


def random_trade(state: State, rng: Random) -> State | None:
    """Some swap at some price, carried out. Those that complete a colour come oftenest."""
    seat = rng.choice(state.table.playing)
    swaps = [*group_swaps(state, seat, state.table.others[seat], early=True)]
    if not swaps:
        return None
    weights = [(1 + 7 * completes(state, swap)) * (1 + 3 * completes(state, swap.turned())) for swap in swaps]
    swap = rng.choices(swaps, weights)[0]
    if rng.random() < 0.3:
        more = rng.choice([other for other in swaps if other.partner == swap.partner])
        swap = swap._replace(give=swap.give | more.give, get=swap.get | more.get)
    low, high = affordable(state, swap, 0, 0)
    price = rng.gauss(even_price(state, swap), 250)
    offer = swap.offer(int(price if low <= price <= high and rng.random() < 0.5 else rng.uniform(low, high)))
    return state.apply(offer).apply(moves.Accept(offer.to)) if state.is_legal(offer) else None


def picked_trade(judge: Judge, state: State, rng: Random) -> State | None:
    """The offer that `hard` would make, carried out. It seeks out what the network overrates."""
    seat = rng.choice(state.table.playing)
    offer = LearnedCpu(LEARNER, judge=judge).best_offer(state, seat, state.table.others[seat], Refusals())
    return None if offer is None else state.apply(offer).apply(moves.Accept(offer.to))


def _trade(judge: Judge | None, state: State, rng: Random) -> State | None:
    draw = rng.random()
    if draw < RANDOM_TRADES:
        return random_trade(state, rng)
    return picked_trade(judge, state, rng) if judge and draw < RANDOM_TRADES + PICKED_TRADES else None


def _trace(states: Sequence[State], winners: Sequence[Seat] = ()) -> list[Trace]:
    if not states:
        return []
    boards = boards_of(states)
    seats = range(len(states[0].cash))
    result = np.array([[winners.count(seat) / max(len(winners), 1)] for seat in seats])
    playing = np.ones((len(states), len(seats)), bool) if boards.playing is None else boards.playing
    return [Trace(features(boards)[:, 0], result, playing)]


def _bots_move(bots: Sequence[Bot], state: State, history: History) -> Move | None:
    """As a match asks them, but without its checks, which would take a fifth of the time."""
    assert isinstance(state.to_act, int)
    move = bots[state.to_act].choose(state, state.to_act, history)
    if state.phase != "turn" or type(move) is not moves.Roll:
        return move
    others = (bots[seat].choose(state, seat, history) for seat in state.table.others[state.turn])
    return next(filter(None, others), move)


def play_game(judge: Judge | None, rng: Random, bots: Sequence[Bot], state: State) -> list[Trace]:
    """A trade that is thrown in ends one trace and begins the next, so that nobody is valued by such luck."""
    history: list[tuple[State, moves.Move]] = []
    traces: list[Trace] = []
    seen: list[State] = []
    last: moves.Move | None = None
    while state.to_act is not None and state.round <= LONGEST:
        turn_begins = state.phase == "turn" and (not history or history[-1][0].turn != state.turn)
        if turn_begins and (traded := _trade(judge, state, rng)):
            traces, seen, state = traces + _trace([*seen, state]), [], traded
        move: Any
        if state.to_act == CHANCE:
            move = pick(state.chances(), rng.getrandbits(64))
        elif state.phase != "offer" and rng.random() < MISTAKES:
            move = rng.choice(state.legal_moves()[:40])
        else:
            move = _bots_move(bots, state, history)
        # The positions that the bots compare: after a trade, after building, and with a sum still to raise.
        if state.phase == "turn":
            worth_seeing = turn_begins or type(last) is moves.Accept or type(move) is moves.Roll
        else:
            just_due = isinstance(last, moves.Dice | moves.Draw | moves.Rescue | moves.Buy)
            worth_seeing = just_due and state.phase in ("debt", "settle")
        if worth_seeing and state not in seen[-1:]:
            seen.append(state)
        history.append((state, move))
        state, last = state.apply(move), move
    return traces + _trace(seen, state.winners)


def play(network: Network | None, number: int, seeds: Sequence[int]) -> list[Trace]:
    judge = network and Judge(network)
    traces = []
    for rng in map(Random, seeds):
        players = rng.choice(TABLES)
        learned = number >= QUICK_ROUNDS and rng.random() < LEARNED_TABLES
        varied = rng.random() < VARIED_TABLES
        bots = [random_bot(judge if learned else None, varied, rng) for _ in range(players)]
        traces += play_game(judge, rng, bots, GAME.start(players, random_options(rng)))
    return traces


def sample() -> Floats:
    return features(boards_of(random_positions(GAME)))[:, 0]


RECIPE = Recipe(
    weights=WEIGHTS,
    features=FEATURES,
    widths=(64, 32),
    outputs=1,
    rounds=[
        Round(games=1500, passes=4, rate=4e-3, carry=0.9, shares=2),
        Round(games=2500, passes=3, rate=3e-3, carry=0.8, shares=3),
        Round(games=3000, window=2, passes=2, rate=2e-3, carry=0.8, shares=16),
        Round(games=5000, window=3, passes=1, rate=1.5e-3, carry=0.8, shares=24),
        Round(games=5000, window=4, passes=2, rate=1.2e-3, carry=0.75, shares=24),
        Round(games=2000, window=4, passes=1, rate=5e-4, carry=0.75, shares=12, batch=1024),
    ],
    play=play,
    sample=sample,
    rotated=True,
    decay=0.3,
)
