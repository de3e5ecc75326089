"""What differs between the outcomes of two moves, and what can truly be said of each difference."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.core.adviser import Contrast, Difference
from engine.core.phrases import Remark
from engine.core.protocols import Seat
from metropolis import moves
from metropolis.bots.advice import line_after
from metropolis.chapters.trade import swapped
from metropolis.coach import remarks
from metropolis.model.assets import worths
from metropolis.model.board import COLOURS, DEEDS, GROUPS, HOTEL, SIZE, SQUARES, mask_of
from metropolis.moves import Bundle, Move
from metropolis.state import State
from metropolis.view import View

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
"""Of the 36 throws, how many make each total."""
COUNT_IS_NEAR = 2
"""In rounds."""
FEW_HOUSES = 8
LIKELY_WAYS = 8
"""Of the 36 throws, how many make a landing worth a mention."""
BUILDING_STEPS = (moves.Build, moves.Sell, moves.Raze, moves.Mortgage, moves.Unmortgage)
LOSSES: dict[type[Move], type[Remark]] = {
    moves.Sell: remarks.SellsAtHalf,
    moves.Raze: remarks.SellsAtHalf,
    moves.Unmortgage: remarks.SavesInterest,
    moves.Bail: remarks.SavesBail,
}


class Deal(NamedTuple):
    """A trade, as `seat` sees it."""

    seat: Seat
    partner: Seat
    give: Bundle
    get: Bundle

    def turned(self) -> "Deal":
        return Deal(self.partner, self.seat, self.get, self.give)

    def done(self, state: State) -> State:
        cash, price = list(state.cash), self.give.cash - self.get.cash
        cash[self.seat] -= price
        cash[self.partner] += price
        return state._replace(cash=tuple(cash), estate=swapped(state.estate, *self))


def deal_of(state: State, move: Move | None) -> Deal | None:
    """The trade that a move proposes or agrees to."""
    view = View(state)
    if isinstance(move, moves.Offer):
        return Deal(move.seat, move.to, move.give, move.get)
    if isinstance(move, moves.Pledge) and view.debt:
        return Deal(move.seat, view.debt.debtor, move.give, move.get)
    if isinstance(move, moves.Accept) and view.offer:
        return Deal(move.seat, view.offer.seat, view.offer.get, view.offer.give)
    return None


def price_of(state: State, move: Move | None) -> int | None:
    """What a move offers for the deed that is for sale."""
    if isinstance(move, moves.Buy):
        return SQUARES[state.at[move.seat]].price
    return move.amount if isinstance(move, moves.Bid) else None


class Outcome(NamedTuple):
    """Where a move leads before the next roll, if everyone goes on as `hard` would."""

    move: Move | None
    state: State
    price: int
    """What the deed that is for sale fetches."""
    losses: Counter[type[Remark]]
    """The worth that the seat gives up on the way, by the claim that says how."""


def outcome(state: State, seat: Seat, move: Move | None, *, agreed: bool = False) -> Outcome:
    """With `agreed`, an offer is accepted whatever `hard` thinks of it."""
    if move is None:
        return Outcome(move, state, 0, Counter())
    line = [(state, move)]
    if agreed and isinstance(move, moves.Offer) and (offered := state.apply(move)).phase == "offer":
        line.append((offered, moves.Accept(move.to)))
    rest, end = line_after(*line[-1], seat)
    prices, losses = [price_of(*step) or 0 for step in (*line, *rest)], Counter[type[Remark]]()
    for before, step in (*line, *rest):
        if step.seat == seat and type(step) in LOSSES:
            losses[LOSSES[type(step)]] += worths(before)[seat] - worths(before.apply(step))[seat]
    return Outcome(move, end, max(*prices, state.pending.bid if state.phase == "auction" else 0), losses)


def contrast(state: State, seat: Seat, move: Move | None, other: Move | None) -> Contrast:
    this, that = outcome(state, seat, move, agreed=True), outcome(state, seat, other)
    return Contrast(this.state, [*_Comparison(state, seat, this, that).differences()])


def _at_worths(state: State, wanted: tuple[int, ...]) -> State:
    """With the cash that gives each seat that worth."""
    cash = zip(state.cash, wanted, worths(state), strict=True)
    return state._replace(cash=tuple(held + goal - worth for held, goal, worth in cash))


def _with_group(state: State, source: State, squares: tuple[int, ...]) -> State:
    """With a group's owners, houses and mortgages as they are in another state."""
    estate, mask = state.estate, mask_of(squares)
    for square in squares:
        estate = estate.with_owner([square], source.estate.owners[square])
        if estate.houses[square] != source.estate.houses[square]:
            estate = estate.with_houses(square, source.estate.houses[square])
    return state._replace(estate=estate, mortgaged=state.mortgaged & ~mask | source.mortgaged & mask)


def _held(state: State, seat: Seat, group: str) -> int:
    return sum(state.estate.owners[square] == seat for square in GROUPS[group])


def _rents_ahead(state: State, seat: Seat) -> list[tuple[int, int, int]]:
    """The rents that the next roll may bring: each with its square, and the throws that lead there."""
    ends = ((total, (state.at[seat] + total) % SIZE) for total in WAYS)
    return [
        (rent, square, WAYS[total])
        for total, square in ends
        if state.estate.owners[square] != seat and (rent := View(state).rent(square, total))
    ]


class _Comparison:
    """Deeds, houses and mortgages are undone at list prices, so a good or bad price is a thing of its own."""

    def __init__(self, now: State, seat: Seat, this: Outcome, that: Outcome) -> None:
        self.now, self.seat, self.this, self.that = now, seat, this, that
        self.ours, self.theirs, self.rivals = this.state, that.state, now.table.others[seat]
        self.for_sale = View(now).for_sale

    def differences(self) -> Iterator[Difference]:
        ours, theirs, worth = self.ours, self.theirs, worths(self.ours)
        if ours.table.out != theirs.table.out:
            yield Difference("bankruptcy", theirs, self._bankruptcy())
            return
        for group, squares in self._parts().items():
            if (undone := _with_group(ours, theirs, squares)) != ours:
                same_owners = undone.estate.owners == ours.estate.owners
                claim = self._rents(group) if same_owners else self._deeds(group)
                yield Difference(group, _at_worths(undone, worth), claim)
        if worth != worths(theirs):
            yield Difference("price", _at_worths(ours, worths(theirs)), self._price())
        estate = ours.estate._replace(pardons=theirs.estate.pardons)
        if (undone := ours._replace(jail=theirs.jail, estate=estate)) != ours:
            yield Difference("jail", undone, self._jail())

    def _parts(self) -> dict[str, tuple[int, ...]]:
        """The groups. Mortgages that pay for houses count with the colour on which most is spent."""
        ours, theirs, parts = self.ours.estate, self.theirs.estate, dict(GROUPS)
        spent = {
            colour: sum((ours.houses[lot] - theirs.houses[lot]) * SQUARES[lot].house_cost for lot in lots)
            for colour, lots in COLOURS.items()
        }
        built = max(spent, key=lambda colour: abs(spent[colour]))
        builder, saver = (self.ours, self.theirs) if spent[built] > 0 else (self.theirs, self.ours)
        for group, squares in GROUPS.items():
            pledged = (
                builder.mortgaged & ~saver.mortgaged & builder.estate.owned[self.seat] & mask_of(squares)
            )
            same = all(
                ours.owners[it] == theirs.owners[it] and ours.houses[it] == theirs.houses[it]
                for it in squares
            )
            if spent[built] and pledged and same:
                parts[built] += parts.pop(group)
        return parts

    def _bankruptcy(self) -> Remark | None:
        debt, saved = View(self.now).debt, set(self.theirs.table.out) - set(self.ours.table.out)
        if debt and debt.debtor in saved:
            if debt.creditor is None or self.seat in (debt.debtor, debt.creditor):
                return remarks.AvoidsBankruptcy(debt.debtor)
            return remarks.DeniesEstate(debt.debtor, debt.creditor)
        gone = set(self.ours.table.out) - set(self.theirs.table.out) - {self.seat}
        return remarks.RivalGoesOut(min(gone)) if gone else None

    def _deeds(self, group: str) -> Remark | None:
        seat, ours, theirs, squares = self.seat, self.ours, self.theirs, GROUPS[group]
        moved = [square for square in squares if ours.estate.owners[square] != theirs.estate.owners[square]]
        own, total = _held(ours, seat, group), len(squares)
        fed = [it for it in self.rivals if _held(theirs, it, group) > _held(ours, it, group)]
        rival = max(fed or self.rivals, key=lambda it: _held(theirs, it, group))
        count, top_rent = _held(theirs, rival, group), SQUARES[squares[-1]].rent[3] if group in COLOURS else 0
        if top_rent and own == total:
            kept = _held(self.now, seat, group) == total
            return (
                remarks.BreaksColour(group, seat) if kept else remarks.CompletesColour(group, seat, top_rent)
            )
        if top_rent and fed and count == total:
            return remarks.GivesColourAway(rival, group, top_rent)
        if own > max(_held(theirs, seat, group), 1) and own >= count:
            square = next(it for it in moved if ours.estate.owners[it] == seat)
            return remarks.AddsToGroup(square, seat, own, total)
        if fed and count > max(_held(theirs, seat, group), 1):
            square = next(it for it in moved if theirs.estate.owners[it] == rival)
            return remarks.FeedsGroup(square, rival, count, total)
        if own > _held(theirs, seat, group):
            square = next(it for it in moved if ours.estate.owners[it] == seat)
            holder = max(self.rivals, key=lambda it: _held(ours, it, group))
            if top_rent and _held(ours, holder, group) == total - 1:
                return remarks.BlocksColour(square, holder, group)
            if top_rent and _held(ours, holder, group):
                return remarks.SplitsGroup(square, holder)
            if fed and theirs.estate.owners[square] == rival:
                return remarks.TooGoodToLeave(rival, square, SQUARES[square].price)
            return remarks.WorthHaving(square, seat, SQUARES[square].price)
        if lost := [it for it in moved if theirs.estate.owners[it] == seat]:
            need = self._need_for_cash()
            if top_rent and count and not isinstance(need, remarks.NeedsMortgage | remarks.CashForHouses):
                return remarks.GroupIsSplit(lost[0], rival)
            return need or remarks.NotWorthHaving(lost[0], seat, SQUARES[lost[0]].price)
        return remarks.KeepsFrom(moved[0], rival) if theirs.estate.owners[moved[0]] == rival else None

    def _rents(self, group: str) -> Remark | None:
        """For a group in which only houses and mortgages differ."""
        now, ours, theirs, seat = View(self.now), View(self.ours), View(self.theirs), self.seat
        own = [square for square in GROUPS[group] if ours.deed(square).owner == seat]
        if not own:
            return None
        built, otherwise, before = (sum(it.deed(lot).houses for lot in own) for it in (ours, theirs, now))
        square = max(own, key=lambda it: ours.rent(it) - theirs.rent(it))
        rent, lower = ours.rent(square), theirs.rent(square)
        if built < otherwise or rent <= lower:
            if theirs.bank_houses > now.bank_houses >= ours.bank_houses and now.bank_houses < FEW_HOUSES:
                return remarks.HoardsHouses(now.bank_houses)
            cost = (otherwise - built) * SQUARES[square].house_cost
            if (need := self._need_for_cash()) or cost > 0:
                return need or remarks.TiesUpCash(cost, group)
            pledged = [it for it in own if ours.deed(it).mortgaged and not theirs.deed(it).mortgaged]
            return remarks.EarnsLittle(pledged[0], SQUARES[pledged[0]].mortgage_value) if pledged else None
        if built > max(otherwise, before):
            rent, lower = (max(map(view.rent, own)) for view in (ours, theirs))
            ways, rival = max(
                (sum(WAYS.get((lot - self.now.at[it]) % SIZE, 0) for lot in own), it) for it in self.rivals
            )
            if ways >= LIKELY_WAYS and self.now.jail[rival] is None:
                return remarks.RivalInRange(group, rent, ways, rival)
            if rent > lower:
                return remarks.LeadsToHouses(group, rent, lower)
            rent, lower = ours.rent(square), theirs.rent(square)
        if group == "utility":  # Its rent is no fixed sum.
            return remarks.KeepsEarning(square)
        return (remarks.KeepsRent if rent == now.rent(square) else remarks.RaisesRent)(square, rent, lower)

    def _need_for_cash(self) -> Remark | None:
        """What the other move leaves too little for."""
        seat, left = self.seat, self.theirs.cash[self.seat]
        if self.that.price > self.now.cash[seat] and self._buyer(self.theirs) == seat != self._buyer(
            self.ours
        ):
            return remarks.NeedsMortgage(self.that.price, self.that.price - self.now.cash[seat])
        if (more := self.ours.cash[seat] - left) <= 0:
            return None
        rent, square, _ = max(_rents_ahead(self.theirs, seat), default=(0, 0, 0))
        if left < rent:
            return remarks.KeepsReserve(seat, left, rent, square)
        for colour in View(self.ours).player(seat).colours:
            cost = SQUARES[COLOURS[colour][0]].house_cost
            built, otherwise = (
                sum(it.estate.houses[lot] for lot in COLOURS[colour]) for it in (self.ours, self.theirs)
            )
            if (
                2 * more >= cost
                and otherwise <= built
                and left < cost * (HOTEL * len(COLOURS[colour]) - built)
            ):
                return remarks.CashForHouses(seat, more, colour)
        return None

    def _buyer(self, state: State) -> Seat | None:
        return None if self.for_sale is None else state.estate.owners[self.for_sale]

    def _price(self) -> Remark | None:
        seat, ours, theirs, view = self.seat, worths(self.ours), worths(self.theirs), View(self.now)
        ahead = [worth[seat] - max(worth[rival] for rival in self.rivals) for worth in (ours, theirs)]
        near = view.time_called or (
            view.max_rounds is not None and view.max_rounds - view.round <= COUNT_IS_NEAR
        )
        if self.for_sale is not None and (claim := self._sale(self.for_sale)):
            return claim
        if near and ahead[0] > ahead[1]:
            return remarks.CountIsNear(seat, ahead[0] - ahead[1])
        if (more := ours[seat] - theirs[seat]) <= 0:
            return None
        for kind, amount in (self.that.losses - self.this.losses).most_common(1):
            if 2 * amount >= more:
                return kind(amount)
        traded = deal_of(self.now, self.this.move) or deal_of(self.now, self.that.move)
        return (remarks.GainsAtList if traded else remarks.KeepsWorth)(seat, more)

    def _sale(self, square: int) -> Remark | None:
        """Of who pays what against the list price, the largest sum that is in the seat's favour."""
        seat, listed, price, instead = self.seat, SQUARES[square].price, self.this.price, self.that.price
        buyer, other = self._buyer(self.ours), self._buyer(self.theirs)
        if buyer == other == seat:
            return remarks.CostsLess(square, price, instead) if price < instead else None
        found: list[tuple[float, Remark]] = []
        if buyer == seat:
            found.append((listed - price, remarks.BelowList(square, price, listed - price)))
        elif buyer is not None:
            usual = instead if buyer == other else listed
            found.append(((price - usual) / len(self.rivals), remarks.RivalPays(buyer, price, square)))
        if other == seat:
            found.append((instead - listed, remarks.AboveList(instead, instead - listed, square)))
        elif other is not None and other != buyer:
            found.append(
                ((listed - instead) / len(self.rivals), remarks.RivalsBargain(other, square, instead))
            )
        amount, claim = max(found, key=lambda it: it[0], default=(0, None))
        return claim if amount > 0 else None

    def _jail(self) -> Remark | None:
        seat, ahead = self.seat, _rents_ahead(self.now, self.seat)
        rent, square, _ = max(ahead, default=(0, 0, 0))
        stays, would_stay = (state.jail[seat] is not None for state in (self.ours, self.theirs))
        if stays and not would_stay and ahead:
            return remarks.SaferInJail(sum(ways for *_, ways in ahead), rent, square)
        if would_stay and not stays:
            if not self.now.table.rules.jail_rent:
                return remarks.NoRentInJail()
            count = sum(self.now.estate.owners[deed] is None for deed in DEEDS)
            return remarks.DeedsLeft(count) if count else remarks.SafeOutside(rent)
        more_cards = len(self.ours.estate.cards(seat)) > len(self.theirs.estate.cards(seat))
        return remarks.KeepsPardon(seat) if more_cards else None
