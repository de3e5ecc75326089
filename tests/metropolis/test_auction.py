"""M6: buying and auctions."""

from metropolis import View, events, moves, refusals
from tests.metropolis.positions import events_of, listed, owned, play, position, why_not


def at_auction(**keys):
    return play(position(at=[35], **keys), "0 roll", "* dice 1 3", "0 auction")


def test_each_bad_bid_has_its_own_reason():
    state = play(at_auction(deeds={5: owned(1)}, cash=[500, 20]), "0 bid 50")
    assert why_not(state, "1 bid 50") == refusals.BidTooLow(60)
    assert why_not(state, "1 bid 65") == refusals.BidInTens(10)
    assert why_not(state, "1 bid 130") == refusals.BeyondReach(130, 120)
    assert why_not(state, "0 bid 70") == refusals.NotYourMove(1)
    assert View(state).legal_bids(1) == range(60, 121, 10)


def test_a_player_with_nothing_is_still_asked():
    assert listed(play(at_auction(cash=[500, 0]), "0 bid 10")) == {"1 pass"}


def test_winning_completes_a_colour_only_once_it_is_paid_for():
    state = play(at_auction(deeds={37: owned(0)}, cash=[0, 0]), "0 bid 100")
    assert events_of(state, "1 pass")[1:] == [
        events.AuctionWon(0, 39, 100),
        events.PurchaseOpened(0, 39, 100),
    ]
    assert events_of(state, "1 pass", "0 mortgage 37", "0 pay")[:2] == [
        events.Bought(0, 39, 100, True),
        events.ColourCompleted(0, "navy"),
    ]


def test_the_auction_remembers_its_bids():
    auction = View(play(at_auction(players=3), "0 bid 10", "1 pass", "2 bid 40")).auction
    assert (auction.bid, auction.bidder, auction.bids) == (40, 2, (moves.Bid(0, 10), moves.Bid(2, 40)))


def test_a_vast_fortune_lists_its_bids_without_making_them_all():
    bids = at_auction(cash=[10**9]).legal_moves()
    assert len(bids) == 10**8 + 1
    assert [*bids[:2], bids[-1]] == [moves.Pass(0), moves.Bid(0, 10), moves.Bid(0, 10**9)]
