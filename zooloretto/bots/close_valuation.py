"""The valuation of `expert` with two players. It also follows each species and stall through the zoo."""

from collections.abc import Mapping
from typing import NamedTuple

from zooloretto.bots.outlook import Outlook
from zooloretto.bots.valuation import Valuation, at_least, barn_groups, points_with
from zooloretto.model.tiles import BAG_INDEX, STALLS, Tiles
from zooloretto.model.zoo import COSTS, Enclosure, Zoo

TILES_PLACED_A_ROUND = 1.5


class _Survey(NamedTuple):
    value: float
    """Of the enclosures, with an empty barn."""
    risks: dict[str, float]
    """For each species, the part of that value that is the risk of it landing in the barn."""
    homes: dict[str, Enclosure]
    """Each species' fullest enclosure with room."""


class CloseValuation(Valuation):
    def __init__(self, outlook: Outlook, weights: Mapping[str, float]) -> None:
        super().__init__(outlook, weights)
        self._surveys: dict[tuple[Enclosure, ...], _Survey] = {}
        self._stall_supply = {stall: outlook.pool[BAG_INDEX[stall]] for stall in STALLS}
        self._plentiful_first = sorted(self._supply, key=lambda species: -self._supply[species])

    def value(self, zoo: Zoo, coins: int) -> float:
        survey = self._surveys.get(zoo.enclosures) or self._survey(zoo.enclosures)
        total = super().value(zoo, coins) + survey.value
        return total + self._way_out_of_barn(zoo, coins, survey) if zoo.barn else total

    def _way_out_of_barn(self, zoo: Zoo, coins: int, survey: _Survey) -> float:
        w = self._w
        total = 0.0
        swap_gain = clearing = 0
        groups = barn_groups(zoo.barn)
        for kind, count, _ in groups:
            if kind in STALLS:
                continue
            total -= survey.risks[kind]
            if (home := survey.homes.get(kind)) is not None:
                held, moved = len(home.animals), min(count, home.room, coins + 1)
                total += w["move_points"] * (
                    points_with(home.number, held + moved) - points_with(home.number, held)
                )
                total += w["move_coins"] * home.plot.coins * (moved == home.room)
                total += w["move_overflow"] * (count > home.room)
                clearing += count * COSTS["move"]
            else:
                clearing += count * COSTS["discard"] * (count == 1)
            for home in zoo.enclosures if count > 1 else ():
                if home.animals and home.species != kind and len(home.animals) < count <= home.plot.spaces:
                    gain = points_with(home.number, count) - points_with(home.number, len(home.animals))
                    swap_gain = max(swap_gain, gain)
        total += w["swap_in_points" if coins else "swap_in_points_later"] * swap_gain
        return (
            total
            + w["coins_short"] * min(4, max(0, clearing - coins))
            + w["barn_crowded"] * (len(groups) - 1)
        )

    def _survey(self, enclosures: tuple[Enclosure, ...]) -> _Survey:
        w, catch = self._w, self._catch
        room: dict[str, int] = {}
        homes: dict[str, Enclosure] = {}
        empty = []
        stalls: Tiles = ()
        stall_room = total_room = 0
        for home in enclosures:
            stalls += home.stalls
            stall_room += home.stall_room
            total_room += home.room
            if home.species is None:
                empty.append(home)
                continue
            room[home.species] = room.get(home.species, 0) + home.room
            if home.room and home.room < homes.setdefault(home.species, home).room:
                homes[home.species] = home

        total = 0.0
        risks = {}
        expandable = len(enclosures) < self.outlook.setup.most_enclosures
        for species in self._plentiful_first:
            supply, free = self._supply[species], room.get(species)
            if free:
                risks[species] = w["risk_overflow"] * at_least(free + 1, supply, catch)
            elif empty:
                risks[species] = w["empty_prospect"] * at_least(empty.pop().room - 1, supply, catch)
            else:
                risk = w["risk_expandable" if expandable else "risk_stray"] * at_least(1, supply, catch)
                risks[species] = risk + w["risk_herd"] * at_least(3, supply, catch)
            total += risks[species]

        missing = [
            at_least(1, left, catch) for stall, left in self._stall_supply.items() if stall not in stalls
        ]
        total += w["stall_prospect"] * min(stall_room, sum(missing))
        total += w["stall_overflow"] * at_least(stall_room + 1, sum(self._stall_supply.values()), catch)
        total += w["stall_room_short"] * max(0, len(missing) - stall_room)
        # Only so many tiles will come, so each further space to fill is worth less.
        unfilled = max(0.0, total_room - TILES_PLACED_A_ROUND * max(1, self.outlook.rounds))
        total += w["unfilled"] * unfilled / 4 + w["unfilled_squared"] * unfilled * unfilled / 32
        survey = self._surveys[enclosures] = _Survey(total, risks, homes)
        return survey
