"""A bot's reasons, a line each. They name no speaker, so they serve as table talk and as hints."""

from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from metropolis.formats.vocabulary import VOCABULARY


class Comment(Remark):
    vocabulary = VOCABULARY


class WorthBuying(Comment):
    template = N_("{square:square} will earn more than the cash would.")
    square: int


class CompletesColour(Comment):
    template = N_("That completes the {colour:colour} colour.")
    colour: str


class BlocksColour(Comment):
    template = N_("That keeps {rival:player} from completing the {colour:colour} colour.")
    rival: Seat
    colour: str


class CheaperAtAuction(Comment):
    template = N_("Nobody else is likely to bid the price, so an auction should be cheaper.")


class KeepsReserve(Comment):
    template = N_("It is wise to keep about {amount:money} for the rents ahead.")
    amount: int


class NotWorthPrice(Comment):
    template = N_("{square:square} is not worth its price just now.")
    square: int


class BidsUpTo(Comment):
    template = N_("{square:square} is worth bidding up to {amount:money}.")
    square: int
    amount: int


class BidTooHigh(Comment):
    template = N_("More than {amount:money} is too much for {square:square} just now.")
    square: int
    amount: int


class RaisesRent(Comment):
    template = N_("This building raises the rent of {lot:square} to {rent:money}.")
    lot: int
    rent: int


class HoardsHouses(Comment):
    template = N_("Houses are short, and a hotel would hand four back for the others to use.")


class FundsBuilding(Comment):
    template = N_("Houses will earn far more than {square:square} does.")
    square: int


class FundsPledge(Comment):
    template = N_("The cash will pay for a rescue that is worth making.")


class EarnsAgain(Comment):
    template = N_("There is cash to spare, and {square:square} will earn rent again.")
    square: int


class ClearsForBuilding(Comment):
    template = N_("Houses can go up on the {colour:colour} colour once it is clear of mortgages.")
    colour: str


class LeastHarm(Comment):
    template = N_("Of all the ways to raise the money, this gives up the least rent.")


class SaferInJail(Comment):
    template = N_("With the rents out there, jail is the safest place to be.")


class WorthLeaving(Comment):
    template = N_("There is more to gain on the board than there is to fear.")


class NothingToDo(Comment):
    template = N_("Nothing else is worth doing before the roll.")


class OnlyMove(Comment):
    template = N_("There is no other move.")


class BothComplete(Comment):
    template = N_("This deal completes a colour for each side.")


class BothGain(Comment):
    template = N_("Both sides gain from this deal.")


class GoodDeal(Comment):
    template = N_("This deal brings in more than it gives away.")


class GivesColourAway(Comment):
    template = N_("That would hand {rival:player} the {colour:colour} colour too cheaply.")
    rival: Seat
    colour: str


class BreaksColour(Comment):
    template = N_("That is not enough for breaking up the {colour:colour} colour.")
    colour: str


class WantsMore(Comment):
    template = N_("The deal would need to be about {amount:money} better.")
    amount: int


class NotWorthIt(Comment):
    template = N_("That gives away more than it brings in.")


class NeedsHelp(Comment):
    template = N_("Selling and mortgaging everything would still leave {amount:money} to find.")
    amount: int


class BestRescue(Comment):
    template = N_("Of the ways to pay, this rescue leaves the most behind.")


class WorthRescuing(Comment):
    template = N_("Those deeds are worth more than the rescue costs.")


class NoRescue(Comment):
    template = N_("No rescue is both affordable and worth its price.")


class NoWayOut(Comment):
    template = N_("Nothing can raise the money any more.")
