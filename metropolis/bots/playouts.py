"""Look-ahead: a rough model of the next rounds, some hundred times faster than the game itself.

Tokens follow the Markov chain, everyone builds up their ladder and sells down it, and nobody trades.
All the futures of one decision are played with the same dice, so that they differ by the decision alone.
"""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random

from engine.core.protocols import Seat
from metropolis.bots.chain import JAILED, after_roll
from metropolis.bots.income import USUAL_ROLL, Step, ladder, rents
from metropolis.bots.styles import Style
from metropolis.bots.valuation import STAKE, sum_up
from metropolis.chapters.building import HOUSES_PER_HOTEL
from metropolis.chapters.squares import rent_for
from metropolis.model.board import GROUP_OF, HOTEL, JAIL, SALARY, SIZE, SQUARES, squares_in, whole_colours
from metropolis.state import State

ROLLS = 24
"""For each player, in one future."""
ROLLS_IN_JAIL = 2
KEPT = 120
_BACK_THREE = SIZE - 4
_TABLED = 144

Track = list[tuple[Seat, int, int]]
"""Each roll's seat, the square where it ends, and the salary less tax that it brings."""


@lru_cache(maxsize=SIZE)
def _outcomes(square: int) -> tuple[tuple[int, int], ...]:
    """Equally likely (end, cash) pairs for one roll."""
    ends, chances = zip(*sorted([*after_roll(square, False), *after_roll(square, True)]), strict=True)
    bounds = list(accumulate(chances))
    picks = [ends[bisect(bounds, (place + 0.5) / _TABLED)] for place in range(_TABLED)]
    passes_go = {end: end < square and (end - square) % SIZE < _BACK_THREE for end in ends}
    return tuple(
        (end, 0 if end == JAILED else SALARY * passes_go[end] - SQUARES[end].amount) for end in picks
    )


def draw_track(state: State, rng: Random, rolls: int) -> Track:
    lanes = []
    for seat in (state.turn, *state.table.others[state.turn]):
        square = state.at[seat]
        lane: Track = []
        while len(lane) < rolls:
            square, cash = _outcomes(square)[int(rng.random() * _TABLED)]
            if square == JAILED:
                square = JAIL
                lane += [(seat, JAIL, 0)] * ROLLS_IN_JAIL
            lane.append((seat, square, cash))
        lanes.append(lane)
    return [roll for turn in zip(*lanes, strict=False) for roll in turn]


class Future:
    """A state boiled down to funds, rents and ladders. Spare deeds count as their mortgage value."""

    def __init__(self, state: State, style: Style) -> None:
        estate, self.style = state.estate, style
        self.playing = state.table.playing
        self.owned, self.owners, self.houses = estate.owned, estate.owners, estate.houses
        self.bank = estate.bank_houses
        self.rents = [max(column) for column in zip(*rents(state._replace(mortgaged=0)), strict=True)]
        self.funds = [
            cash + sum_up(deeds, deeds & state.mortgaged).funds
            for cash, deeds in zip(state.cash, estate.owned, strict=True)
        ]
        self.ladders = [_split_ladder(deeds, estate.houses) for deeds in estate.owned]

    def chance(self, seat: Seat, tracks: list[Track]) -> float:
        return sum([self._play(seat, track) for track in tracks]) / len(tracks)

    def _play(self, me: Seat, track: Track) -> float:
        owned, owners, rent, funds = [*self.owned], [*self.owners], [*self.rents], [*self.funds]
        houses, bank = bytearray(self.houses), self.bank
        built = [[*done] for done, _ in self.ladders]
        planned = [[*ahead] for _, ahead in self.ladders]
        playing = set(self.playing)

        def acquire(seat: Seat, deeds: int) -> None:
            held = owned[seat]
            owned[seat] |= deeds
            for square in squares_in(deeds):
                owners[square] = seat
                for other in squares_in(owned[seat] & GROUP_OF[square]):
                    rent[other] = rent_for(other, owned[seat], houses[other], USUAL_ROLL)
            if whole_colours(owned[seat]) != whole_colours(held):
                built[seat], planned[seat] = _split_ladder(owned[seat], houses)

        for seat, square, cash in track:
            if seat not in playing:
                continue
            ahead = planned[seat]
            while ahead and funds[seat] - ahead[-1].cost >= KEPT and (bank > 0 or ahead[-1].level == HOTEL):
                lot, level, cost, _, _ = step = ahead.pop()
                built[seat].append(step)
                funds[seat] -= cost
                bank += HOUSES_PER_HOTEL if level == HOTEL else -1
                houses[lot], rent[lot] = level, SQUARES[lot].rent[level]
            owner = owners[square]
            if owner is not None:
                if owner != seat:
                    cash -= rent[square]
                    funds[owner] += rent[square]
            elif GROUP_OF[square] and funds[seat] >= SQUARES[square].price:
                cash -= SQUARES[square].mortgage_value
                acquire(seat, 1 << square)
            funds[seat] += cash
            while funds[seat] < 0 and built[seat]:
                lot, level, cost, _, _ = step = built[seat].pop()
                planned[seat].append(step)
                funds[seat] += cost // 2
                bank -= HOUSES_PER_HOTEL if level == HOTEL else -1
                houses[lot], rent[lot] = level - 1, SQUARES[lot].rent[level - 1]
            if funds[seat] < 0:
                # The last lots can still be mortgaged, so a small hole is not the end.
                if funds[seat] + _last_resort(owned[seat]) >= 0:
                    continue
                playing.remove(seat)
                if seat == me or len(playing) == 1:
                    return float(seat != me)
                heir = min(playing) if owner is None or owner == seat else owner
                funds[heir] += funds[seat]
                acquire(heir, owned[seat])

        strengths = {
            seat: self._strength(owned[seat], funds[seat], built[seat], planned[seat]) for seat in playing
        }
        return strengths[me] / sum(strengths.values())

    def _strength(self, deeds: int, funds: float, built: list[Step], planned: list[Step]) -> float:
        style, summed = self.style, sum_up(deeds, 0)
        income = summed.income + style.foothold * summed.footholds + style.near_colour * summed.near_colours
        equity = STAKE + funds
        for step in built:
            income += step.income
            equity += step.cost
        budget = funds + style.growth
        for step in reversed(planned):
            if (budget := budget - step.cost) < 0:
                break
            income += step.income
        return max(equity + style.horizon * income, 1) ** 2


@lru_cache(maxsize=1024)
def _last_resort(deeds: int) -> float:
    summed = sum_up(deeds, 0)
    return summed.unmortgaged - summed.funds


def _split_ladder(deeds: int, houses: bytes | bytearray) -> tuple[list[Step], list[Step]]:
    """The buildings that stand, and those still to come. Each has the next to change at its end."""
    steps = ladder(whole_colours(deeds))
    return (
        [step for step in steps if step.level <= houses[step.lot]],
        [step for step in reversed(steps) if step.level > houses[step.lot]],
    )
