from engine import load_game

GAME = load_game("metropolis")


def tally(position, *moves):
    state, events = GAME.from_position(position, 2), []
    for move in moves:
        state, more = state.step(GAME.parse(move))
        events += more
    return [dict(counts) for counts in GAME.tally(events, state)]


def test_rent_is_counted_for_both_sides_and_for_its_colour():
    assert tally({"deeds": {"3": {"owner": 1}}}, "0 roll", "* dice 1 2") == [
        {"landed:3": 1, "rent_paid": 4},
        {"rent_earned": 4, "rent:brown": 4},
    ]


def test_an_auction_is_counted_and_a_plain_purchase_is_not():
    position = {"deeds": {"1": {"owner": 1}}}
    assert tally(position, "0 roll", "* dice 1 2", "0 buy") == [{"landed:3": 1}, {}]
    auction = tally(position, "0 roll", "* dice 1 2", "0 auction", "0 pass", "1 bid 40", "0 pass")
    assert auction[1] == {"auctions_won": 1, "auction_spent": 40, "completed:brown": 1}


def test_only_a_trade_that_is_made_counts():
    position, offer = {"deeds": {"5": {"owner": 1}}}, "0 offer 1 give cash:200 get 5"
    assert tally(position, offer, "1 decline") == [{}, {}]
    assert tally(position, offer, "1 accept") == [{"trades": 1}, {"trades": 1}]


def test_being_sent_on_is_a_landing_on_both_squares():
    position = {"players": [{"at": 27}, {}]}
    assert tally(position, "0 roll", "* dice 1 2")[0] == {"landed:30": 1, "landed:10": 1}
