"""A typed, read-only view of a state, for bots and tables. It answers so that they need no rule."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from engine.core.protocols import Actor, Seat
from engine.core.views import of_state
from metropolis.chapters import rescue
from metropolis.chapters.bankruptcy import bequest
from metropolis.chapters.cards import deck_at_hand
from metropolis.chapters.deal import receiver
from metropolis.chapters.plans import Plan, make_plan
from metropolis.chapters.squares import rent_due, rent_for
from metropolis.chapters.terms import Terms, weigh_terms
from metropolis.chapters.trade import why_not_give
from metropolis.events import WentBankrupt
from metropolis.model import assets
from metropolis.model.assets import Worth
from metropolis.model.board import BID_STEP, GROUP_OF, JAIL_TRIES, SQUARES, Square, squares_in, whole_colours
from metropolis.model.decks import DECK_INDEX
from metropolis.model.pending import UTILITY_THROW, Bidding, Debt, OrderRolls, Purchase
from metropolis.moves import Build, Bundle, Offer, Pledge
from metropolis.options import Rules
from metropolis.refusals import Reason
from metropolis.state import State


class Player(NamedTuple):
    seat: Seat
    playing: bool
    cash: int
    at: int
    jailed: bool
    tries_left: int
    """Tries for doubles, while in jail."""
    cards: tuple[str, ...]
    deeds: tuple[int, ...]
    colours: tuple[str, ...]
    """The whole colours held."""


class Deed(NamedTuple):
    printed: Square
    owner: Seat | None
    houses: int
    """5 is a hotel."""
    mortgaged: bool


class RentLine(NamedTuple):
    """A line of a deed card. For a utility, `amount` is the factor on the dice."""

    basis: Literal["bare", "colour", "houses", "hotel", "railroads", "utilities"]
    number: int
    """Of houses, railroads or utilities."""
    amount: int
    current: bool


class Answer(NamedTuple):
    """Where a helper stands. `waiting` is before the appeal has reached them."""

    seat: Seat
    status: Literal["waiting", "asked", "answered"]
    pledge: Pledge | None
    relief: int
    """What the pledge would add to the debtor's means."""


class View:
    __slots__ = ("_state",)

    phase: str = of_state("phase")
    to_act: Actor | None = of_state("to_act")
    turn: Seat = of_state("turn")
    round: int = of_state("round")
    rules: Rules = of_state("table.rules")
    max_rounds: int | None = of_state("table.rules.max_rounds")
    time_called: bool = of_state("table.time_called")
    order: tuple[Seat, ...] = of_state("table.order")
    playing: tuple[Seat, ...] = of_state("table.playing")
    out: tuple[Seat, ...] = of_state("table.out")
    """The bankrupt seats, earliest first."""
    doubles: int = of_state("doubles")
    """The doubles rolled in a row in this turn."""
    bank_houses: int = of_state("estate.bank_houses")
    """Without a stock (H10), the bank has more than the board can hold."""
    bank_hotels: int = of_state("estate.bank_hotels")

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def state(self) -> State:
        return self._state

    @property
    def pot(self) -> int | None:
        """What lies on Free Parking, or None in a game without a pot (H4)."""
        return self._state.table.pot if self.rules.parking_pot else None

    def lapped(self, seat: Seat) -> bool:
        """False while a player must still go round the board before buying (H8)."""
        return seat not in self._state.table.unlapped

    @property
    def dealt_to(self) -> Seat | None:
        """Who gets the next deed, in phase `deal`."""
        return receiver(self._state) if self.phase == "deal" else None

    @property
    def next_bankruptcy_ends(self) -> bool:
        return len(self.playing) == 2 or len(self.out) + 1 == self.rules.end_after

    def seen(self, deck: str) -> tuple[str, ...]:
        """The cards that have gone to the bottom of a deck, next to come up first."""
        return self._state.seen[DECK_INDEX[deck]]

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(map(self.player, range(len(self.order))))

    def player(self, seat: Seat) -> Player:
        state = self._state
        deeds, tries = state.estate.owned[seat], state.jail[seat]
        return Player(
            seat,
            seat in self.playing,
            state.cash[seat],
            state.at[seat],
            tries is not None,
            0 if tries is None else JAIL_TRIES - tries,
            state.estate.cards(seat),
            squares_in(deeds),
            whole_colours(deeds),
        )

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        """The other players still in, in turn order after a seat."""
        return self._state.table.others[seat]

    def deed(self, square: int) -> Deed:
        """Any square may be asked for. One that is no deed has no owner."""
        estate, mortgaged = self._state.estate, self._state.mortgaged >> square & 1
        return Deed(SQUARES[square], estate.owners[square], estate.houses[square], bool(mortgaged))

    def rent(self, square: int, dice: int = 7) -> int:
        """What another player would pay for landing here now, by a roll of `dice`."""
        return rent_due(self._state, square, dice)

    def rent_table(self, square: int) -> tuple[RentLine, ...]:
        printed, owner, houses, _ = self.deed(square)
        held = 0 if owner is None else self._state.estate.owned[owner] & GROUP_OF[square]
        earning = self.rent(square) > 0
        if not printed.colour:
            return tuple(
                RentLine(
                    "railroads" if printed.kind == "railroad" else "utilities",
                    number,
                    amount,
                    earning and number == held.bit_count(),
                )
                for number, amount in enumerate(printed.rent, 1)
            )
        bare, whole = earning and not houses, held == GROUP_OF[square]
        return (
            RentLine("bare", 0, printed.rent[0], bare and not whole),
            RentLine("colour", 0, rent_for(square, GROUP_OF[square], 0, 0), bare and whole),
            *(
                RentLine("houses", level, printed.rent[level], earning and houses == level)
                for level in range(1, 5)
            ),
            RentLine("hotel", 1, printed.rent[5], earning and houses == 5),
        )

    def reach(self, seat: Seat) -> int:
        """The most that a player may pay for a deed: cash and what could be mortgaged now (M6)."""
        return assets.reach(self._state, seat)

    def means(self, seat: Seat) -> int:
        """All that a player could raise alone, by selling and mortgaging (M18)."""
        return assets.means(self._state, seat)

    def worth(self, seat: Seat) -> Worth:
        return assets.worth(self._state, seat)

    @property
    def builders(self) -> tuple[Seat, ...]:
        """Who could build at this moment. Nobody can, except between turns."""
        if self.phase != "turn":
            return ()
        listed = self._state.legal_moves
        return tuple(seat for seat in self.playing if any(type(move) is Build for move in listed(seat)))

    def plan(
        self, seat: Seat, houses: Mapping[int, int] | None = None, mortgaged: Mapping[int, bool] | None = None
    ) -> Plan:
        """The moves that bring some squares to the wanted buildings and mortgages, or why none do."""
        return make_plan(self._state, seat, houses or {}, mortgaged or {})

    def terms(self, seat: Seat, partner: Seat, give: Bundle, get: Bundle) -> Terms:
        """Whether a trade is legal, at what prices it would be, and what it does to colours."""
        return weigh_terms(self._state, seat, partner, give, get)

    def why_not_trade(self, seat: Seat, square: int) -> Reason | None:
        """Why a player could not part with a deed in any trade or pledge now."""
        in_debt = self.debt is not None and self.debt.debtor == seat
        return why_not_give(self._state, seat, Bundle([square]), built_too=in_debt)

    @property
    def roller(self) -> Seat | None:
        """Whom the next dice are for, in the phases `order` and `dice`."""
        pending = self._state.pending
        if isinstance(pending, OrderRolls):
            return pending.rolling[len(pending.totals)]
        return self.turn if self.phase == "dice" else None

    @property
    def utility_throw(self) -> bool:
        """Whether the next dice set the rent for the utility card, and move nobody."""
        return self._state.pending == UTILITY_THROW  # type: ignore[no-any-return]

    @property
    def deck(self) -> str | None:
        """The deck being drawn from, in phase `card`."""
        return deck_at_hand(self._state) if self.phase == "card" else None

    @property
    def for_sale(self) -> int | None:
        """The deed at stake in the phases `buy`, `auction` and `settle`."""
        if sale := self.auction or self.purchase:
            return sale.square
        return self._state.at[self.turn] if self.phase == "buy" else None

    @property
    def auction(self) -> Bidding | None:
        pending = self._state.pending
        return pending if isinstance(pending, Bidding) else None

    def legal_bids(self, seat: Seat) -> range:
        """The amounts that a player could bid, if asked now."""
        if self.auction is None or not self.lapped(seat):
            return range(0)
        return range(self.auction.bid + BID_STEP, self.reach(seat) + 1, BID_STEP)

    @property
    def purchase(self) -> Purchase | None:
        """What the buyer has to pay for, in phase `settle`."""
        pending = self._state.pending
        return pending if isinstance(pending, Purchase) else None

    @property
    def offer(self) -> Offer | None:
        """The offer that waits for an answer."""
        pending = self._state.pending
        return pending.offer if isinstance(pending, Debt) else pending if isinstance(pending, Offer) else None

    @property
    def debt(self) -> Debt | None:
        pending = self._state.pending
        return pending if isinstance(pending, Debt) else None

    @property
    def shortfall(self) -> int:
        """How much of the debt the debtor cannot raise alone."""
        return max(0, rescue.shortfall(self._state)) if self.debt else 0

    @property
    def helpers(self) -> tuple[Seat, ...]:
        return rescue.helpers(self._state) if self.debt else ()

    @property
    def answers(self) -> tuple[Answer, ...]:
        """One for each helper, in the order of the appeal."""
        if (debt := self.debt) is None:
            return ()
        pledges = {pledge.seat: pledge for pledge in debt.pledges}
        answers = []
        status: Literal["waiting", "asked", "answered"] = "answered" if debt.appealed else "waiting"
        for seat in self.helpers:
            if self.phase == "rescue" and status != "waiting":
                status = "asked" if seat == self.to_act else "waiting" if status == "asked" else status
            pledge = pledges.get(seat)
            answers.append(Answer(seat, status, pledge, rescue.relief(self._state, pledge) if pledge else 0))
        return tuple(answers)

    @property
    def sufficient_sets(self) -> tuple[tuple[Seat, ...], ...]:
        """The sets of helpers whose pledges would save the debtor, smallest first."""
        return tuple(rescue.sufficient_sets(self._state)) if self.debt else ()

    @property
    def bequest(self) -> WentBankrupt | None:
        """What the debtor's bankruptcy would hand over, and to whom."""
        return bequest(self._state) if self.debt else None
