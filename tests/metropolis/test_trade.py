"""M15 and M17: trades and their price limits."""

from itertools import product

import pytest

from metropolis import Bundle, View, events, moves, refusals
from tests.metropolis.positions import colour, events_of, in_debt, owned, play, position, why_not

DEEDS = {1: owned(0), 6: owned(0, mortgaged=True), 3: owned(1), **colour("pink", 1, 1)}


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ("1 give cash:30 get 3", refusals.PriceTooLow(1, 31, 30)),
        ("1 give cash:31 get 3", None),
        ("1 give 6 get cash:1", None),
        ("1 give card:chance get 3", None),
        ("1 give cash:50 get card:chest", refusals.PardonTooDear(50)),
        ("1 give 1,cash:19 get card:chest", refusals.PriceTooLow(0, 50, 49)),
        ("1 give 1,cash:5 get 3,cash:5", refusals.CashBothWays()),
        ("1 give cash:500 get 11", refusals.ColourBuilt("pink").under("M15")),
        ("1 give cash:1501 get 3", refusals.NeedsCash(0, 1501, 1500).under("M15")),
        ("1 give 3 get 1", refusals.NotOwner(0, 3).under("M15")),
        ("1 give 2 get 3", refusals.NotADeed().under("M15")),
        ("0 give 1 get 6", refusals.NeedsPartner()),
        ("2 give 1 get cash:40", refusals.NeedsPartner()),
    ],
)
def test_the_limits_of_an_offer(terms, reason):
    assert why_not(position(DEEDS, cards=[["chance"], ["chest"]]), f"0 offer {terms}") == reason


def test_gifts_and_negative_cash_are_refused():
    state = position(DEEDS)
    assert state.why_not(moves.Offer(0, 1, Bundle([1]), Bundle())) == refusals.NoGifts()
    assert state.why_not(moves.Offer(0, 1, Bundle([1], cash=-5), Bundle([3]))) == refusals.BadAmount()


def test_a_trade_tells_which_colours_it_completes_and_breaks():
    state = position({1: owned(0), 3: owned(1), **colour("navy", 0)})
    terms = View(state).terms(0, 1, Bundle([39]), Bundle([3]))
    assert (terms.completes, terms.breaks) == ({0: ("brown",), 1: ()}, {0: ("navy",), 1: ()})
    assert events_of(state, str(terms.move), "1 accept") == [
        events.OfferAccepted(1, 0),
        events.Traded(0, 1, Bundle([39]), Bundle([3])),
        events.ColourBroken(0, "navy"),
        events.ColourCompleted(0, "brown"),
    ]


def test_a_declined_offer_leaves_the_very_same_state():
    state = position(DEEDS)
    assert play(state, "1 offer 0 give 3 get 1", "0 decline") == state


@pytest.mark.parametrize("debt", [False, True])
def test_the_legal_prices_shown_are_exactly_those_that_the_rule_allows(debt):
    deeds = {1: owned(0), 6: owned(0, mortgaged=True), 3: owned(2), 9: owned(2)}
    keys = {"cash": [70, 0, 90], "cards": [["chance"], [], ["chest"]]}
    view = View(in_debt(deeds, **keys) if debt else position(deeds, **keys))
    gives = [Bundle(squares, cards) for squares in ([], [1], [6]) for cards in ([], ["chance"])]
    gets = [Bundle(squares, cards) for squares in ([], [3], [9]) for cards in ([], ["chest"])]
    for give, get in product(gives, gets):
        terms = view.terms(0, 2, give, get)
        for cash in range(100):
            assert (cash in terms.pay) == view.state.is_legal(moves.Offer(0, 2, give.with_cash(cash), get))
            assert (cash in terms.ask) == view.state.is_legal(moves.Offer(0, 2, give, get.with_cash(cash)))
