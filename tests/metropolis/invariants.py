"""What must hold across every move of Metropolis. The conformance suite calls `check`."""

from random import Random

from metropolis import COLOURS, DECKS, DEEDS, View, cash_changes, events
from metropolis.options import LIMITS, STANDARD


def mix(seed):
    """Random house rules, each on about half the time."""
    rng = Random(seed)
    return {
        name: rng.randint(*LIMITS[name]) if name in LIMITS else not default
        for name, default in STANDARD._asdict().items()
        if name != "max_rounds" and rng.random() < 0.5
    }


OPTIONS = [{}, mix(1), {"rules": "quick"}, mix(2), {}, mix(3), {"rules": "family"}, mix(4), mix(5)]


def check(before, move, after, happened):
    check_cash(before, after, happened)
    check_pot(before, after, happened)
    check_board(View(after))
    check_events_tell_all(View(before), View(after), happened)


def check_cash(before, after, happened):
    cash = list(before.cash)
    for event in happened:
        for seat, change in cash_changes(event):
            cash[seat] += change
    assert tuple(cash) == after.cash
    assert all(type(amount) is int and amount >= 0 for amount in after.cash)


def check_pot(before, after, happened):
    fines = (events.TaxPaid, events.BailPaid, events.CardPaid)
    paid = sum(e.amount for e in happened if isinstance(e, fines) and vars(e).get("receiver") is None)
    taken = sum(event.amount for event in happened if isinstance(event, events.PotTaken))
    assert after.table.pot == (before.table.pot + paid - taken if after.table.rules.parking_pot else 0)


def check_board(view):
    deeds = {square: view.deed(square) for square in DEEDS}
    levels = [deed.houses for deed in deeds.values()]
    if view.rules.building_stock:
        assert sum(level for level in levels if level < 5) + view.bank_houses == 32
        assert levels.count(5) + view.bank_hotels == 12
    assert view.bank_houses >= 0 and view.bank_hotels >= 0
    for lots in COLOURS.values():
        houses = [deeds[lot].houses for lot in lots]
        assert all(view.state.estate.built >> lot & 1 == any(houses) for lot in lots)
        if any(houses):
            assert max(houses) - min(houses) <= 1 or not view.rules.even_building
            assert len({deeds[lot].owner for lot in lots}) == 1
            assert not any(deeds[lot].mortgaged or deeds[lot].owner is None for lot in lots)
    assert not any(deed.mortgaged and deed.owner is None for deed in deeds.values())
    players = view.players
    for player in players:
        assert player.deeds == tuple(square for square, deed in deeds.items() if deed.owner == player.seat)
        assert player.playing or not (player.cash or player.deeds or player.cards or player.jailed)
        assert player.at == 10 or not player.jailed
    for deck in DECKS:
        placed = [*view.seen(deck), *("pardon" for player in players if deck in player.cards)]
        assert len(set(placed)) == len(placed) and set(placed) <= DECKS[deck].keys()


def check_events_tell_all(before, after, happened):
    """A table that follows the events alone ends up showing the new state."""
    at, jailed = list(before.state.at), [tries is not None for tries in before.state.jail]
    owners = list(before.state.estate.owners)
    houses = list(before.state.estate.houses)
    mortgaged = {square for square in DEEDS if before.state.mortgaged >> square & 1}
    colours = {(player.seat, colour) for player in before.players for colour in player.colours}
    for event in happened:
        match event:
            case events.Moved(seat, start, end):
                assert at[seat] == start
                at[seat] = end
            case events.Jailed() | events.Freed():
                jailed[event.seat] = isinstance(event, events.Jailed)
            case events.Dealt(seat, square):
                owners[square] = seat
            case events.Bought(seat, square):
                assert before.lapped(seat)
                owners[square] = seat
            case events.Traded(seat, partner, give, get):
                for square in (*give.squares, *get.squares):
                    owners[square] = partner if square in give.squares else seat
            case events.Built() | events.Sold():
                houses[event.square] = event.houses
            case events.Razed(_, colour):
                for lot in COLOURS[colour]:
                    houses[lot] = 0
            case events.Mortgaged() | events.Unmortgaged():
                mortgaged ^= {event.square}
            case events.ColourCompleted(seat, colour) | events.ColourBroken(seat, colour):
                colours ^= {(seat, colour)}
            case events.WentBankrupt(seat, creditor, _, squares):
                jailed[seat] = False
                colours = {held for held in colours if held[0] != seat}
                mortgaged -= set(squares) if creditor is None else set()
                for square in squares:
                    owners[square], houses[square] = creditor, 0
    assert tuple(at) == after.state.at
    assert jailed == [tries is not None for tries in after.state.jail]
    assert (tuple(owners), bytes(houses)) == (after.state.estate.owners, after.state.estate.houses)
    assert mortgaged == {square for square in DEEDS if after.state.mortgaged >> square & 1}
    assert colours == {(player.seat, colour) for player in after.players for colour in player.colours}
