"""A league's seating is fair at every size, and its points and tie-breaks are the stated ones."""

from collections import Counter
from itertools import combinations
from math import comb
from random import Random

import pytest

from engine.online.server.leagues.draw import draw
from engine.online.server.leagues.league import Entry, Fixture, League
from engine.online.server.leagues.standings import points, standings
from engine.online.wire.requests import OpenLeague, Setup
from engine.record import Player

ROUNDS = 5


@pytest.mark.parametrize("size", range(3, 33))
def test_the_seating_is_fair(size):
    for seats in (2, 4, (3, 5, 6)[size % 3]):
        random, entrants, earlier = Random(size), [*range(size)], []
        for _ in range(ROUNDS):
            tables = draw(entrants, seats, earlier, random)
            earlier += tables
            assert sorted(each for table in tables for each in table) == entrants
            sizes = [*map(len, tables)]
            assert 2 <= min(sizes) >= max(sizes) - 1
            assert max(sizes) <= max(seats, 3)
            firsts = Counter(table[0] for table in earlier)
            assert max(firsts.values()) - min(firsts[each] for each in entrants) <= 1

        pairs = {pair for table in earlier for pair in combinations(sorted(table), 2)}
        most = min(sum(comb(len(table), 2) for table in earlier), comb(size, 2))
        # With few large tables, no seating reaches this bound.
        assert len(pairs) >= (0.85 if seats <= 4 else 0.8) * most
        if size >= 8 * (seats - 1) + 4:
            assert len(pairs) == most


def fixture(entrants, places, no_shows=()):
    made = Fixture(round=1, table="panda-1", entrants=entrants, starts_by=0, no_shows=[*no_shows])
    made.end(places, None)
    return made


@pytest.mark.parametrize(
    ("places", "no_shows", "expected"),
    [
        ([2, 1], [], [0, 12]),
        ([1, 2, 3, 4], [], [12, 8, 4, 0]),
        ([1, 1, 3], [], [9, 9, 0]),
        ([4, 3, 1, 2], [0, 1], [0, 0, 12, 8]),
        ([2, 1], [0, 1], [0, 0]),
    ],
)
def test_points_go_by_place(places, no_shows, expected):
    assert points(fixture([*range(len(places))], places, no_shows)) == expected


def test_ties_go_by_wins_and_then_by_the_rivals_points():
    request = OpenLeague(setup=Setup(game="zooloretto", seats=3), rounds=2)
    league = League.asked_for(request, code="panda-1", organiser="a", host="A", made_from="local", changed=0)
    league.entries = [Entry(player=Player(name=name), person=name) for name in "ABCDEF"]
    league.fixtures = [fixture(table, [1, 2, 3]) for table in ([0, 1, 2], [3, 4, 5], [0, 1, 3], [5, 2, 4])]
    assert [
        (row.player.name, row.place, row.points, row.wins, row.opposition) for row in standings(league)
    ] == [
        ("A", 1, 24, 2, 10.5),
        ("D", 2, 12, 1, 13.5),
        ("F", 3, 12, 1, 7.5),
        ("B", 4, 12, 0, 16.5),
        ("C", 5, 6, 0, 13.5),
        ("E", 6, 6, 0, 10.5),
    ]
