"""What must hold across every move of Zooloretto. The conformance suite calls `check`."""

from collections import Counter

from zooloretto import BARN, COIN, KIND, View, events

OPTIONS = [{}, {"boxed": True}]


def check(before, move, after, happened):
    old, new = View(before), View(after)
    check_coins(old, new, happened)
    check_tiles(old, new, happened)
    check_events_tell_all(old, new, happened)
    check_zoos(new)


def of_type(kind, happened):
    return [event for event in happened if isinstance(event, kind)]


def check_coins(old, new, happened):
    coins = Counter({zoo.seat: zoo.coins for zoo in old.zoos})
    for event in of_type(events.CoinsMoved, happened):
        assert event.amount > 0
        coins[event.payer] -= event.amount
        coins[event.payee] += event.amount
    assert all(zoo.coins == coins[zoo.seat] >= 0 for zoo in new.zoos)


def contents(view):
    """How many tiles of each kind stand in each place of each zoo."""
    found = Counter()
    for zoo in view.zoos:
        found.update((zoo.seat, BARN, KIND[tile]) for tile in zoo.barn)
        for home in zoo.enclosures:
            found.update((zoo.seat, home.place, KIND[tile]) for tile in home.animals + home.stalls)
    return found


def all_tiles(view):
    tiles = Counter(view.unseen) + Counter(view.hand)
    for truck in view.trucks:
        tiles.update(truck.tiles)
    for zoo in view.zoos:
        tiles.update(zoo.barn)
        for home in zoo.enclosures:
            tiles.update(home.animals + home.stalls)
    return tiles


def check_tiles(old, new, happened):
    """No tile enters or leaves the game unless an event says so."""
    tiles = all_tiles(old)
    for event in happened:
        match event:
            case events.TruckTaken(tiles=taken):
                tiles[COIN] -= taken.count(COIN)
            case events.TruckCleared(tiles=left):
                tiles.subtract(left)
            case events.TileDiscarded(tile=tile):
                tiles[tile] -= 1
            case events.YoungBorn(species=species):
                tiles.update({species: 2, f"{species}:young": 1, f"{species}:m": -1, f"{species}:f": -1})
    assert tiles == all_tiles(new)


def check_events_tell_all(old, new, happened):
    """A table that reads only the events puts every tile in the right place."""
    tiles = contents(old)

    def carry(tile, source, target):
        if source:
            tiles[*source, KIND[tile]] -= 1
        if target:
            tiles[*target, KIND[tile]] += 1

    for event in happened:
        match event:
            case events.TilePlaced(seat, tile, place) | events.YoungBorn(seat, tile, _, place):
                carry(tile, None, (seat, place))
            case events.TileMoved(seat, tile, place):
                carry(tile, (seat, BARN), (seat, place))
            case events.StallShifted(seat, tile, source, place):
                carry(tile, (seat, source), (seat, place))
            case events.TileBought(seat, seller, tile, place):
                carry(tile, (seller, BARN), (seat, place))
            case events.TileDiscarded(seat, tile):
                carry(tile, (seat, BARN), None)
            case events.AnimalsSwapped(seat, first, second):
                for tile in event.first_animals:
                    carry(tile, (seat, first), (seat, second))
                for tile in event.second_animals:
                    carry(tile, (seat, second), (seat, first))
    assert tiles == contents(new)
    assert len(of_type(events.RoundBegan, happened)) == new.round - old.round
    assert len(of_type(events.LastRoundBegan, happened)) == new.last_round - old.last_round
    assert len(of_type(events.GameOver, happened)) == (new.phase == "over")
    assert [event.seat for event in of_type(events.TurnBegan, happened)] == [new.turn] * (new.phase == "turn")


def check_zoos(view):
    assert sum(truck.taken for truck in view.trucks) == sum(zoo.sitting_out for zoo in view.zoos)
    assert all(truck.room >= 0 for truck in view.trucks)
    for zoo in view.zoos:
        assert COIN not in zoo.barn and list(zoo.barn) == sorted(zoo.barn)
        for home in zoo.enclosures:
            assert home.room >= 0 and home.stall_room >= 0
            assert list(home.animals) == sorted(home.animals)
            assert {KIND[tile] for tile in home.animals} <= {home.species}
            assert not {f"{home.species}:m", f"{home.species}:f"} <= set(home.animals)
