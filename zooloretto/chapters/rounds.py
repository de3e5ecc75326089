"""Z2, Z10 and Z11: the first round, whose turn is next, the next round, and the end."""

from zooloretto.chapters import scoring
from zooloretto.events import GameOver, Log, RoundBegan, TruckCleared, TurnBegan
from zooloretto.model.zoo import EMPTY_ZOO, STARTING_COINS, Zoo
from zooloretto.options import Setup
from zooloretto.state import State, Took, Trucks, new_state


def new_game(setup: Setup) -> State:
    trucks, took = ((),) * len(setup.truck_spaces), (None,) * setup.players
    zoos, coins = (EMPTY_ZOO,) * setup.players, (STARTING_COINS,) * setup.players
    return State(setup, "turn", 0, 0, 1, trucks, took, (), zoos, coins, setup.full_bag())


def is_last_round(state: State) -> bool:
    return sum(state.bag) <= state.setup.last_round_at


def end_turn(
    state: State,
    trucks: Trucks,
    took: Took,
    zoos: tuple[Zoo, ...],
    coins: tuple[int, ...],
    log: Log,
) -> State:
    """What follows the turn under way in `state`, which leaves the table as given."""
    seat, round = state.turn, state.round
    if None in took:
        seat = (seat + 1) % len(took)
        while took[seat] is not None:
            seat = (seat + 1) % len(took)
    elif is_last_round(state):
        over = State(state.setup, "over", None, seat, round, trucks, took, (), zoos, coins, state.bag)
        if log is not None:
            log.append(GameOver(over.winners, scoring.scores(over), coins, scoring.tie_break(over)))
        return over
    else:
        round += 1
        if log is not None:
            log += [TruckCleared(truck, tiles) for truck, tiles in enumerate(trucks) if tiles]
            log.append(RoundBegan(round, seat))
        trucks, took = ((),) * len(trucks), (None,) * len(took)
    if log is not None:
        log.append(TurnBegan(seat))
    return new_state((state.setup, "turn", seat, seat, round, trucks, took, (), zoos, coins, state.bag))
