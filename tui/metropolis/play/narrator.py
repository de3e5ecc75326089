"""Metropolis in sentences."""

from collections.abc import Collection, Sequence
from typing import Any

from engine.core.facts import Event
from engine.core.phrases import N_, Vocabulary
from engine.core.protocols import Seat
from metropolis import DECKS, SQUARES, State, View, events, moves
from metropolis.bots.advice import built_out
from metropolis.model.board import BAIL, HOTEL, JAIL, squares_in
from tui.metropolis.play.names import KINDS, buildings_name, colour_name, square_name
from tui.metropolis.play.skin_file import BLANK
from tui.metropolis.play.skins import skin
from tui.play.narrator import Narrator
from tui.prefs.settings.tomlfile import folded
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, money, say_n

STEEP_RENT = 100
MOST_DEEDS_NAMED = 4

_PLANS = {
    (False, False, True): N_("Build {buildings} on {lots}"),
    (False, True, True): N_("Mortgage {mortgaged} and build {buildings} on {lots}"),
    (True, False, False): N_("Lift the mortgages on {lifted}"),
    (True, False, True): N_("Redeem {lifted} and build {buildings} on {lots}"),
    (True, True, True): N_("Mortgage {mortgaged}, redeem {lifted} and build {buildings} on {lots}"),
}
"""By whether a plan lifts mortgages, takes them, and builds."""

_EVENTS: dict[type[Event], str] = {
    events.OrderRolled: N_("{seat:player} rolled {first} and {second} for the order."),
    events.OrderTied: N_("{seats:players} are tied, and roll again."),
    events.OrderSettled: N_("The order of play is {order:players}."),
    events.Dealt: N_("{seat:player} was dealt {square:square}."),
    events.Lapped: N_("{seat:player} has been round the board, and may now buy."),
    events.SnakeEyesPaid: N_("Two ones! The bank paid {seat:player} {amount:money}."),
    events.PotGrew: N_("The pot now holds {pot:money}."),
    events.PotTaken: N_("{seat:player} took the pot of {amount:money}."),
    events.SalaryPaid: N_("{seat:player} drew a salary of {amount:money}."),
    events.RentPaid: N_("{seat:player} paid {owner:player} {amount:money} rent for {square:square}."),
    events.TaxPaid: N_("{seat:player} paid {amount:money} in {square:square}."),
    events.CardCollected: N_("{seat:player} received {amount:money}."),
    events.PurchaseOpened: N_("{seat:player} must mortgage to pay {price:money} for {square:square}."),
    events.BidMade: N_("{seat:player} bid {amount:money}."),
    events.BidPassed: N_("{seat:player} passed."),
    events.AuctionUnsold: N_("Nobody bid, so {square:square} stays with the bank."),
    events.ColourCompleted: N_("{seat:player} completed {colour:colour}."),
    events.ColourBroken: N_("{seat:player} no longer has all of {colour:colour}."),
    events.Mortgaged: N_("{seat:player} mortgaged {square:square} for {amount:money}."),
    events.Unmortgaged: N_("{seat:player} lifted the mortgage on {square:square} for {amount:money}."),
    events.JailRollFailed: N_("No doubles for {seat:player} on try {tries}."),
    events.BailPaid: N_("{seat:player} paid {amount:money} to leave {jail}."),
    events.PardonUsed: N_("{seat:player} left {jail} with a pardon card."),
    events.Offered: N_("{seat:player} offered {to:player} {give:bundle} for {get:bundle}."),
    events.OfferAccepted: N_("{seat:player} accepted the offer."),
    events.OfferDeclined: N_("{seat:player} declined the offer."),
    events.Traded: N_("{seat:player} traded {give:bundle} to {partner:player} for {get:bundle}."),
    events.Appealed: N_("{seat:player} appealed for help."),
    events.Pledged: N_("{seat:player} pledged {give:bundle} for {get:bundle}."),
    events.AppealPassed: N_("{seat:player} made no pledge."),
    events.PledgesDropped: N_("What {helpers:players} pledged is dropped."),
    events.Rescued: N_("{seat:player} was rescued by {helpers:players}."),
    events.TimeCalled: N_("Time is up."),
}
"""The events that always read the same way. Their fields fill the sentence."""

_JAILED = {
    "square": N_("{seat:player} was arrested and taken to {jail}."),
    "card": N_("{seat:player} was taken to {jail}."),
    "doubles": N_("{seat:player} was taken to {jail} for three doubles in a row."),
}

_BIDS = (events.BidMade, events.BidPassed)
_ORDER = (events.OrderRolled, events.OrderTied)
_SEQUELS: list[tuple[tuple[type[Event], ...], tuple[type[Event], ...]]] = [
    (_ORDER, (*_ORDER, events.OrderSettled)),
    ((events.Moved,), (events.Bought, events.RentPaid, events.TaxPaid, events.CardDrawn)),
    ((events.Dealt,), (events.Dealt,)),
    ((events.AuctionOpened, *_BIDS), (*_BIDS, events.AuctionWon, events.AuctionUnsold)),
    ((events.AuctionWon,), (events.Bought,)),
    ((events.Offered,), (events.OfferAccepted, events.OfferDeclined)),
    ((events.OfferAccepted,), (events.Traded, events.Pledged)),
    ((events.AppealPassed,), (events.AppealPassed,)),
]
"""Kinds of event, and those that are told in one line with them whoever is behind them."""

_MOVES: dict[type[moves.Move], str] = {
    moves.Dice: N_("A roll of {first} and {second}"),
    moves.Deal: N_("Deal {square:square}"),
    moves.Time: N_("Time is up."),
    moves.Roll: N_("Roll the dice"),
    moves.Bail: N_("Pay {bail:money} to leave {jail}"),
    moves.Pardon: N_("Use the {deck:deck} pardon card"),
    moves.Buy: N_("Buy {sale:square} for {price:money}"),
    moves.Auction: N_("Put {sale:square} up for auction"),
    moves.Bid: N_("Bid {amount:money} for {sale:square}"),
    moves.Pass: N_("Pass"),
    moves.Pay: N_("Pay {price:money}"),
    moves.Build: N_("Build on {square:square}"),
    moves.Sell: N_("Sell a building on {square:square}"),
    moves.Raze: N_("Sell all the {colour:colour} buildings"),
    moves.Mortgage: N_("Mortgage {square:square}"),
    moves.Unmortgage: N_("Lift the mortgage on {square:square}"),
    moves.Offer: N_("Offer {to:player} {give:bundle} for {get:bundle}"),
    moves.Accept: N_("Accept the offer"),
    moves.Decline: N_("Decline the offer"),
    moves.Appeal: N_("Appeal for help"),
    moves.Pledge: N_("Pledge {give:bundle} for {get:bundle}"),
    moves.Rescue: N_("Take the rescue from {helpers:players}"),
    moves.Bankrupt: N_("Go bankrupt"),
}


def sum_due(game: View) -> int:
    """The debt, or the price of the deed that is being bought."""
    if game.debt:
        return game.debt.amount
    if game.purchase:
        return game.purchase.price
    return 0 if game.for_sale is None else SQUARES[game.for_sale].price


class MetropolisNarrator(Narrator):
    landmarks = (
        (N_("trade"), events.Traded),
        (N_("auction"), events.AuctionOpened),
        (N_("completed colour"), events.ColourCompleted),
        (N_("bankruptcy"), events.WentBankrupt),
    )

    details = (events.BidMade, events.BidPassed, events.OrderRolled, events.OrderTied, events.PotGrew)
    asides = (events.SalaryPaid, events.Lapped)
    seat_fields = ("seat", "owner", "receiver", "to", "proposer", "partner", "creditor", "debtor")

    def score(self, score: int) -> str:
        return money(score)

    def setback(self, run: Sequence[Event], seats: Collection[Seat]) -> Line | None:
        bids = [event for event in run if isinstance(event, events.BidMade)]
        if any(bid.seat in seats for bid in bids) and bids[-1].seat not in seats:
            return self.say("You were outbid for {square:square}, at {amount:money}.", **vars(bids[-1]))
        return None

    def moods(self, event: Event) -> list[tuple[Seat, str]]:
        match event:
            case events.RentPaid() if event.amount >= STEEP_RENT:
                return [(event.seat, "sore"), (event.owner, "glad")]
            case events.ColourCompleted() | events.AuctionWon() | events.Rescued():
                return [(event.seat, "glad")]
            case events.Traded():
                return [(event.seat, "glad"), (event.partner, "glad")]
            case events.Jailed() | events.TaxPaid() | events.WentBankrupt():
                return [(event.seat, "sore")]
        return []

    def kinds(self) -> Vocabulary:
        return {**KINDS, "players": self._players}

    def _players(self, seats: tuple[Seat, ...]) -> Line:
        return listed([self.cast.label(seat) for seat in seats])

    def card_text(self, deck: str, card: str) -> Line:
        face = DECKS[deck][card]
        # A skin's text is no template: only these blanks mean anything in it.
        values = {name: money(getattr(face, name)) for name in ("amount", "house", "hotel")}
        filled: dict[str, Words] = {**values, "square": square_name(face.square)}
        parts = BLANK.split(skin().card(deck, card))
        return Line(*[filled[folded(part)] if index % 2 else part for index, part in enumerate(parts)])

    def say(self, template: str, /, **values: Any) -> Line:
        return super().say(template, jail=skin().jail, **values)

    def event(self, event: Event) -> Line | None:
        match event:
            case events.RoundBegan():
                return styled(self.say("Round {round} begins.", round=event.round), "italic")
            case events.CardDrawn(seat, deck, card):
                text = self.card_text(deck, card)
                return self.say("{seat:player} drew {deck:deck}: “{text}”", seat=seat, deck=deck, text=text)
            case events.Razed(seat, colour, houses, hotels, amount):
                template = N_("{seat:player} razed {colour:colour}: {buildings}, for {amount:money}.")
                buildings = buildings_name(houses, hotels)
                return self.say(template, seat=seat, colour=colour, buildings=buildings, amount=amount)
        sentence = _EVENTS.get(type(event)) or _template(event)
        return self.say(sentence, **vars(event)) if sentence else None

    def continues(self, last: Event, event: Event) -> bool:
        match last, event:
            case (events.Moved(), events.Jailed(cause="square") | events.RentWaived(cause="mortgage")):
                return True
            case events.CardPaid(), events.CardPaid():
                return last.amount == event.amount
            case (
                (events.Built(), events.Built())
                | (events.Unmortgaged(), events.Unmortgaged())
                | (events.ColourCompleted(), events.ColourCompleted())
                | (events.Sold() | events.Mortgaged(), events.Sold() | events.Mortgaged())
            ):
                return len(_each([last, event], "seat")) == 1
        return any(isinstance(last, first) and isinstance(event, then) for first, then in _SEQUELS)

    def run(self, run: Sequence[Event]) -> Line | None:
        first, last = run[0], run[-1]
        values = vars(first) | vars(last)
        match first, last:
            case _, events.AuctionWon():
                return self.event(events.Bought(**vars(last), at_auction=True))
            case events.Bought(at_auction=True), _:
                return self.say("{seat:player} paid {price:money} for {square:square}.", **values)
            case _ if len(run) == 1:
                pass
            case events.Moved(), events.Bought():
                return self.say(
                    "{seat:player} reached {square:square} and bought it for {price:money}.", **values
                )
            case events.Moved(), events.RentPaid():
                template = N_(
                    "{seat:player} reached {square:square} and paid {owner:player} {amount:money} rent."
                )
                return self.say(template, **values)
            case events.Moved(), events.RentWaived():
                return self.say("{seat:player} reached {square:square}, which is mortgaged.", **values)
            case events.ColourCompleted(), _:
                colours = listed([colour_name(vars(it)["colour"]) for it in run])
                return self.say("{seat:player} completed {colours}.", colours=colours, **values)
            case _, events.BidMade() | events.BidPassed():
                if bids := [it for it in run if isinstance(it, events.BidMade)]:
                    return self.say("{seat:player} bid {amount:money} for {square:square}.", **vars(bids[-1]))
                return self.say("{square:square} is up for auction.", **values)
            case events.Offered(), events.OfferDeclined():
                template = N_("{to:player} declined {give:bundle} from {seat:player} for {get:bundle}.")
                return self.say(template, **vars(first))
            case events.CardPaid(), _:
                payers, receivers = _each(run, "seat"), _each(run, "receiver")
                template = N_("{payers:players} paid {receivers:players} {amount:money} each.")
                return self.say(template, payers=payers, receivers=receivers, **values)
            case events.AppealPassed(), _:
                return self.say("{seats:players} made no pledge.", seats=_each(run, "seat"))
            case events.Dealt(), _:
                hands = {seat: [it for it in run if vars(it)["seat"] == seat] for seat in _each(run, "seat")}
                template = N_("{seat:player} was dealt {deeds}.")
                return Line.join(
                    " ", [self.say(template, seat=seat, deeds=_deeds(it)) for seat, it in hands.items()]
                )
            case events.Built() | events.Sold() | events.Mortgaged() | events.Unmortgaged(), _:
                return self._dealings(run)
        return self.event(last)

    def _dealings(self, run: Sequence[Event]) -> Line:
        """What one player built, sold, mortgaged or redeemed in a row."""
        works = [it for it in run if isinstance(it, events.Built | events.Sold)]
        loans = [it for it in run if not isinstance(it, events.Built | events.Sold)]
        if isinstance(run[0], events.Built):
            template = N_("{seat:player} built {buildings} on {lots} for {amount:money}.")
        elif isinstance(run[0], events.Unmortgaged):
            template = N_("{seat:player} lifted the mortgages on {deeds} for {amount:money}.")
        elif works and loans:
            template = N_(
                "{seat:player} sold {buildings} on {lots} and mortgaged {deeds}, for {amount:money}."
            )
        elif works:
            template = N_("{seat:player} sold {buildings} on {lots} for {amount:money}.")
        else:
            template = N_("{seat:player} mortgaged {deeds} for {amount:money}.")
        hotels = sum(it.houses + isinstance(it, events.Sold) == HOTEL for it in works)
        return self.say(
            template,
            seat=vars(run[0])["seat"],
            buildings=buildings_name(len(works) - hotels, hotels),
            lots=_lots(_each(works, "square")),
            deeds=_deeds(loans),
            amount=sum(vars(it)["amount"] for it in run),
        )

    def move(self, state: State, move: moves.Move) -> Line:
        game = View(state)
        if isinstance(move, moves.Draw):
            return self.card_text(str(game.deck), move.card)
        return self.say(_MOVES[type(move)], **vars(move), sale=game.for_sale, price=sum_due(game), bail=BAIL)

    def whole_move(self, state: State, move: moves.Move | None) -> Line:
        if isinstance(move, moves.Accept) and (offer := View(state).offer):
            template = N_("Accept: give {seat:player} {get:bundle} for {give:bundle}")
            return self.say(template, seat=offer.seat, give=offer.give, get=offer.get)
        return super().whole_move(state, move)

    def plan(self, state: State, move: moves.Move | None) -> Line:
        if state.phase != "turn" or not isinstance(move, moves.Build | moves.Mortgage | moves.Unmortgage):
            return self.whole_move(state, move)
        end = built_out(state.apply(move), move.seat)
        before, after = state.estate.houses, end.estate.houses
        lots = [lot for lot, level in enumerate(after) if level > before[lot]]
        taken, lifted = (
            squares_in(end.mortgaged & ~state.mortgaged),
            squares_in(state.mortgaged & ~end.mortgaged),
        )
        built, hotels = sum(after) - sum(before), sum(after[lot] == HOTEL for lot in lots)
        template = _PLANS.get((bool(lifted), bool(taken), bool(lots)))
        if not template or built + len(taken) + len(lifted) < 2:
            return self.move(state, move)
        return self.say(
            template,
            lifted=_named(lifted),
            mortgaged=_named(taken),
            buildings=buildings_name(built - hotels, hotels),
            lots=_lots(lots),
        )

    def luck(self, state: State, move: moves.Move, run: Sequence[Event]) -> Line:
        values = {name: value for event in reversed(run) for name, value in vars(event).items()}
        if isinstance(move, moves.Deal):
            return self.say("the deal of {square:square} to {seat:player}", **values)
        if isinstance(move, moves.Draw):
            return self.say("the card that {seat:player} drew", **values)
        if "end" in values:
            return self.say("{seat:player}'s roll of {first} and {second} to {end:square}", **values)
        return self.say("{seat:player}'s roll of {first} and {second}", **values)


def _each(run: Sequence[Event], field: str) -> list[int]:
    """The different seats or squares that the events name, in their order."""
    return [*dict.fromkeys(vars(event)[field] for event in run)]


def _lots(squares: Sequence[int]) -> Words:
    colours = dict.fromkeys(str(SQUARES[square].group) for square in squares)
    return square_name(squares[0]) if len(squares) == 1 else listed([*map(colour_name, colours)])


def _deeds(run: Sequence[Event]) -> Line:
    return _named(_each(run, "square"))


def _named(squares: Sequence[int]) -> Line:
    if len(squares) > MOST_DEEDS_NAMED:
        return say_n("{count} deed", "{count} deeds", len(squares))
    return listed([*map(square_name, squares)])


def _template(event: Event) -> str | None:
    """The sentence for an event that reads in more than one way."""
    match event:
        case events.DiceRolled(purpose="utility"):
            return N_("{seat:player} threw {first} and {second} for the rent.")
        case events.DiceRolled() if event.first == event.second:
            return N_("{seat:player} rolled {first} and {second}: doubles!")
        case events.DiceRolled():
            return N_("{seat:player} rolled {first} and {second}.")
        case events.Moved(how="jail"):
            return None
        case events.Moved(how="back"):
            return N_("{seat:player} went back to {end:square}.")
        case events.Moved() if event.end == JAIL:
            return N_("{seat:player} is just visiting {jail}.")
        case events.Moved():
            return N_("{seat:player} reached {end:square}.")
        case events.RentWaived(cause="jail"):
            return N_("{owner:player} is in {jail}, so no rent is due.")
        case events.RentWaived():
            return N_("{square:square} is mortgaged, so no rent is due.")
        case events.LeftWithBank(cause="pass"):
            return N_("{seat:player} left {square:square} with the bank.")
        case events.LeftWithBank():
            return N_("{seat:player} must go round the board once before buying.")
        case events.CardPaid(receiver=None):
            return N_("{seat:player} paid the bank {amount:money}.")
        case events.CardPaid():
            return N_("{seat:player} paid {receiver:player} {amount:money}.")
        case events.Bought(at_auction=True):
            return N_("{seat:player} won {square:square} at auction for {price:money}.")
        case events.Bought():
            return N_("{seat:player} bought {square:square} for {price:money}.")
        case events.AuctionOpened(foreclosed=True):
            return N_("The bank put {square:square} up for auction.")
        case events.AuctionOpened():
            return N_("{seat:player} put {square:square} up for auction.")
        case events.Built() if event.houses == HOTEL:
            return N_("{seat:player} built a hotel on {square:square} for {amount:money}.")
        case events.Built():
            return N_("{seat:player} built a house on {square:square} for {amount:money}.")
        case events.Sold() if event.houses == HOTEL - 1:
            return N_("{seat:player} sold the hotel on {square:square} for {amount:money}.")
        case events.Sold():
            return N_("{seat:player} sold a house on {square:square} for {amount:money}.")
        case events.Jailed():
            return _JAILED[event.cause]
        case events.Freed(how="doubles"):
            return N_("The doubles let {seat:player} out of {jail}.")
        case events.DebtOpened(creditor=None):
            return N_("{seat:player} owes {amount:money}, and is short of cash.")
        case events.DebtOpened():
            return N_("{seat:player} owes {creditor:player} {amount:money}, and is short of cash.")
        case events.WentBankrupt(creditor=None):
            return N_("{seat:player} went bankrupt, and everything went to the bank.")
        case events.WentBankrupt():
            return N_("{seat:player} went bankrupt, and everything went to {creditor:player}.")
        case events.GameEnded(cause="bankruptcy"):
            return N_("Only {winners:players} is left, and is master of the city.")
        case events.GameEnded():
            return N_("The count of worth is won by {winners:players}.")
    return None
