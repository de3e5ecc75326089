"""The lists of legal moves are tabled for speed. These hold them to the plain checks."""

from collections import Counter
from itertools import combinations

import pytest

from metropolis import COLOURS, DECKS, DEEDS, GAME, LOTS, View, moves
from tests.metropolis.invariants import check, mix
from tests.metropolis.positions import wander

BARE = (moves.Roll, moves.Bail, moves.Buy, moves.Auction, moves.Pass, moves.Pay)
BARE += (moves.Accept, moves.Decline, moves.Appeal, moves.Bankrupt)


def every_move(seat, players):
    yield from (kind(seat) for kind in BARE)
    yield from (kind(seat, lot) for kind in (moves.Build, moves.Sell) for lot in LOTS)
    yield from (kind(seat, square) for kind in (moves.Mortgage, moves.Unmortgage) for square in DEEDS)
    yield from (moves.Raze(seat, colour) for colour in COLOURS)
    yield from (moves.Pardon(seat, deck) for deck in DECKS)
    for size in range(1, players):
        yield from (moves.Rescue(seat, chosen) for chosen in combinations(range(players), size))


@pytest.fixture(scope="module")
def games():
    return [
        list(wander(players, seed, options=mix(players + seed) if seed % 2 else None))
        for players in (3, 4, 6)
        for seed in range(4)
    ]


def test_the_games_reach_every_phase(games):
    phases = {state.phase for game in games for state, _ in game}
    assert phases == {
        "order",
        "deal",
        "turn",
        "offer",
        "dice",
        "card",
        "again",
        "buy",
        "auction",
        "settle",
        "debt",
        "rescue",
    }


def test_the_listed_moves_are_exactly_the_legal_ones(games):
    for game in games:
        players, met = len(game[0][0].cash), Counter()
        candidates = [list(every_move(seat, players)) for seat in range(players)]
        for state, _ in game:
            met[state.phase] += 1
            if met[state.phase] % (2 if state.phase in ("debt", "rescue", "settle") else 12):
                continue
            for seat in {state.to_act, met[state.phase] // 12 % players} - {"*"}:
                bids = range(0, View(state).reach(seat) + 20, 10) if state.phase == "auction" else ()
                tried = [*candidates[seat], *(moves.Bid(seat, amount) for amount in bids)]
                assert Counter(state.legal_moves(seat)) == Counter(filter(state.is_legal, tried))


def test_every_move_keeps_the_invariants(games):
    for game in games:
        for state, move in game:
            check(state, move, *state.step(move))


def test_the_fallback_always_reaches_the_next_chance_move(games):
    for state, _ in (step for game in games for step in game[::7]):
        for _ in range(200):
            if state.to_act in ("*", None):
                break
            state = state.apply(GAME.fallback(state))
        assert state.to_act in ("*", None)
