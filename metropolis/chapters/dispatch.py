"""The table of phases and moves: who may do what, which rule checks it, and which plays it."""

from collections.abc import Callable, Sequence

from engine.core.protocols import Seat
from metropolis import moves, refusals
from metropolis.chapters import (
    auction,
    bankruptcy,
    building,
    cards,
    deal,
    debt,
    dice,
    ending,
    jail,
    mortgage,
    order,
    rescue,
    trade,
)
from metropolis.chapters.mortgage import lift_moves, mortgage_moves
from metropolis.model.board import whole_colours, whole_lots
from metropolis.model.draft import Draft, Rule, StateOrDraft
from metropolis.model.pending import Debt
from metropolis.moves import ACCEPT, DECLINE, ROLL, Move
from metropolis.refusals import Reason


def _answer(draft: Draft, move: moves.Accept | moves.Decline) -> None:
    (rescue.answer_debtor if isinstance(draft.pending, Debt) else trade.answer)(draft, move)


RULES: dict[str, dict[type, Rule]] = {
    "order": {moves.Dice: (dice.why_not_throw, order.roll_for_order)},
    "deal": {moves.Deal: (deal.why_not_deal, deal.deal)},
    "turn": {
        moves.Roll: (None, dice.roll),
        moves.Bail: (jail.why_not_bail, jail.pay_bail),
        moves.Pardon: (jail.why_not_pardon, jail.use_pardon),
        moves.Mortgage: (mortgage.why_not_mortgage, mortgage.mortgage),
        moves.Unmortgage: (mortgage.why_not_lift, mortgage.lift),
        moves.Build: (building.why_not_build, building.build),
        moves.Sell: (building.why_not_sell, building.sell),
        moves.Raze: (building.why_not_raze, building.raze),
        moves.Offer: (trade.why_not_offer, trade.offer),
    },
    "offer": {moves.Accept: (None, _answer), moves.Decline: (None, _answer)},
    "dice": {moves.Dice: (dice.why_not_throw, dice.throw)},
    "card": {moves.Draw: (cards.why_not_draw, cards.draw)},
    "again": {moves.Roll: (None, dice.roll)},
    "buy": {
        moves.Buy: (auction.why_not_buy, auction.buy),
        moves.Auction: (auction.why_not_put_up, auction.put_up),
        moves.Pass: (auction.why_not_pass_over, auction.pass_over),
    },
    "auction": {moves.Bid: (auction.why_not_bid, auction.bid), moves.Pass: (None, auction.pass_bid)},
    "settle": {
        moves.Mortgage: (auction.why_not_mortgage_to_buy, mortgage.mortgage),
        moves.Pay: (auction.why_not_settle, auction.settle),
    },
    "debt": {
        moves.Sell: debt.in_debt(building.why_not_sell, building.sell),
        moves.Raze: debt.in_debt(building.why_not_raze, building.raze),
        moves.Mortgage: debt.in_debt(mortgage.why_not_mortgage, mortgage.mortgage),
        moves.Offer: (rescue.why_not_ask, rescue.ask),
        moves.Appeal: (rescue.why_not_appeal, rescue.appeal),
        moves.Rescue: (rescue.why_not_rescue, rescue.take_rescue),
        moves.Pay: (debt.why_not_pay, debt.pay),
        moves.Bankrupt: (bankruptcy.why_not_bankrupt, bankruptcy.go_bankrupt),
    },
    "rescue": {
        moves.Mortgage: (mortgage.why_not_mortgage, rescue.mortgage_to_help),
        moves.Pledge: (rescue.why_not_pledge, rescue.answer_appeal),
        moves.Pass: (None, rescue.answer_appeal),
    },
    "over": {},
}
"""The moves of the seat to act, by phase."""

OPEN_TO_ALL = (moves.Build, moves.Sell, moves.Raze, moves.Offer)
"""Between turns, any player may make these (M15)."""


def rule_for(state: StateOrDraft, move: Move) -> Rule | Reason:
    """The rule that governs a move now, or why there is none."""
    kind, phase = type(move), state.phase
    if kind is moves.Time and phase not in ("order", "deal", "over"):
        return ending.why_not_call_time, ending.call_time
    rule = RULES[phase].get(kind)
    if rule is None:
        return _out_of_place(state, move)
    if move.seat == state.to_act:
        return rule
    if move.seat not in state.table.playing:
        return refusals.NotInGame()
    if phase == "turn" and kind in OPEN_TO_ALL:
        return rule
    assert isinstance(state.to_act, int)
    if phase == "turn" and kind in (moves.Mortgage, moves.Unmortgage):
        return refusals.RollerOnly(state.to_act)
    return refusals.NotYourMove(state.to_act)


def _out_of_place(state: StateOrDraft, move: Move) -> Reason:
    pending, asked = state.pending, state.to_act
    if state.phase == "over":
        return refusals.GameOver()
    if state.phase == "order":
        return refusals.OrderFirst()
    if state.phase == "deal":
        return refusals.DealFirst()
    manages = isinstance(move, (*OPEN_TO_ALL, moves.Mortgage, moves.Unmortgage))
    if manages and state.phase in ("dice", "card", "again", "buy", "auction"):
        return refusals.BetweenTurnsOnly()
    if not isinstance(asked, int):
        return refusals.DiceFirst() if state.phase == "dice" else refusals.CardFirst()
    match state.phase:
        case "offer":
            return refusals.AnswerFirst(asked)
        case "again":
            return refusals.RollAgain(asked)
        case "buy":
            return (refusals.BuyOrAuction if state.table.rules.auctions else refusals.BuyOrPass)(
                state.at[asked]
            )
        case "auction":
            return refusals.BidOrPass(asked)
        case "settle":
            return refusals.MustSettle(pending.square)
        case "debt":
            return refusals.DebtFirst(asked, pending.amount)
        case "rescue":
            return refusals.PledgeOrPass(asked)
    return refusals.NotNow()


def _turn_moves(state: StateOrDraft, seat: Seat) -> Sequence[Move]:
    estate = state.estate
    deeds = estate.owned[seat]
    mortgaged = deeds & state.mortgaged
    listed: tuple[Move, ...] = (ROLL[seat],)
    if state.jail[seat] is not None:
        listed += jail.ways_out(state, seat)
    if unmortgaged := deeds ^ mortgaged:
        listed += mortgage_moves(seat, unmortgaged ^ deeds & estate.built)
        if (lots := whole_lots(deeds)) and whole_colours(lots & unmortgaged):
            listed += building.building_moves(state, seat)
    if mortgaged:
        listed += lift_moves(seat, mortgaged, state.cash[seat])
    return listed


LISTS: dict[str, Callable[[StateOrDraft, Seat], Sequence[Move]]] = {
    **dict.fromkeys(RULES, lambda state, seat: ()),
    "turn": _turn_moves,
    "offer": lambda state, seat: (ACCEPT[seat], DECLINE[seat]),
    "again": lambda state, seat: (ROLL[seat],),
    "buy": auction.buying_moves,
    "auction": auction.bidding_moves,
    "settle": auction.settling_moves,
    "debt": debt.debtor_moves,
    "rescue": rescue.helping_moves,
}
"""The legal moves of the seat to act. A property test holds these to the checks in `RULES`."""
