"""Why a move is illegal, in words for players."""

from engine.core.phrases import N_, Refusal
from engine.core.protocols import Seat
from metropolis.formats.vocabulary import VOCABULARY


class Reason(Refusal):
    vocabulary = VOCABULARY

    def under(self, rule: str) -> "Reason":
        """The same reason, citing another rule. Several rules need cash or ownership, for instance."""
        vars(self)["rule"] = rule
        return self


class GameOver(Reason):
    rule = "M1"
    template = N_("The game is over.")


class NotInGame(Reason):
    rule = "M1"
    template = N_("That seat is not in the game.")


class NotNow(Reason):
    rule = "M3"
    template = N_("That move cannot be made now.")


class NotYourMove(Reason):
    rule = "M3"
    template = N_("It is for {seat:player} to move now.")
    seat: Seat


class OrderFirst(Reason):
    rule = "M2"
    template = N_("The order of play must be rolled for first.")


class NoSuchThrow(Reason):
    rule = "M3"
    template = N_("A die shows 1 to 6.")


class DiceFirst(Reason):
    rule = "M3"
    template = N_("The dice must land first.")


class RollAgain(Reason):
    rule = "M4"
    template = N_("After doubles, {seat:player} must roll again.")
    seat: Seat


class CardFirst(Reason):
    rule = "M5"
    template = N_("The card must be drawn first.")


class CardNotNext(Reason):
    rule = "M5"
    template = N_("That card cannot come next in the {deck:deck} deck.")
    deck: str


class BuyOrAuction(Reason):
    rule = "M6"
    template = N_("{square:square} must be bought or put up for auction first.")
    square: int


class BidOrPass(Reason):
    rule = "M6"
    template = N_("The auction must end first: {seat:player} is to bid or pass.")
    seat: Seat


class BeyondReach(Reason):
    rule = "M6"
    template = N_("{amount:money} is out of reach: cash and mortgages come to {reach:money}.")
    amount: int
    reach: int


class BidTooLow(Reason):
    rule = "M6"
    template = N_("The bid must be at least {least:money}.")
    least: int


class BidInTens(Reason):
    rule = "M6"
    template = N_("A bid must be a multiple of {step:money}.")
    step: int


class MustSettle(Reason):
    rule = "M6"
    template = N_("{square:square} must be paid for first, and only mortgages can raise the cash.")
    square: int


class StillShort(Reason):
    rule = "M18"
    template = N_("Another {amount:money} must be raised before paying.")
    amount: int


class MustPay(Reason):
    rule = "M18"
    template = N_("Cash now covers the {amount:money}, so it must be paid.")
    amount: int


class NotJailed(Reason):
    rule = "M10"
    template = N_("Only a player in jail can do that.")


class NoPardon(Reason):
    rule = "M10"
    template = N_("{seat:player} does not hold the {deck:deck} pardon card.")
    seat: Seat
    deck: str


class NeedsCash(Reason):
    rule = "M12"
    template = N_("That takes {amount:money} in cash, and {seat:player} has {cash:money}.")
    seat: Seat
    amount: int
    cash: int


class NotALot(Reason):
    rule = "M12"
    template = N_("Buildings stand only on coloured lots.")


class NotADeed(Reason):
    rule = "M16"
    template = N_("That square has no deed.")


class NotOwner(Reason):
    rule = "M16"
    template = N_("{seat:player} does not own {square:square}.")
    seat: Seat
    square: int


class NeedsWholeColour(Reason):
    rule = "M12"
    template = N_("Building needs every {colour:colour} lot.")
    colour: str


class ColourMortgaged(Reason):
    rule = "M12"
    template = N_("Lift the mortgage on {lot:square} before building on its colour.")
    lot: int


class BuildEvenly(Reason):
    rule = "M12"
    template = N_("Build evenly: {lot:square} has fewer houses.")
    lot: int


class FullyBuilt(Reason):
    rule = "M12"
    template = N_("{lot:square} already has a hotel.")
    lot: int


class NothingToSell(Reason):
    rule = "M13"
    template = N_("{lot:square} has no building to sell.")
    lot: int


class SellEvenly(Reason):
    rule = "M13"
    template = N_("Sell evenly: {lot:square} has more houses.")
    lot: int


class CannotBreakHotel(Reason):
    rule = "M13"
    template = N_("Breaking a hotel needs four houses and the bank has {houses}. Raze the colour instead.")
    houses: int


class NothingToRaze(Reason):
    rule = "M13"
    template = N_("{seat:player} has no {colour:colour} buildings.")
    seat: Seat
    colour: str


class NoHousesLeft(Reason):
    rule = "M14"
    template = N_("The bank has no houses left.")


class NoHotelsLeft(Reason):
    rule = "M14"
    template = N_("The bank has no hotels left.")


class BetweenTurnsOnly(Reason):
    rule = "M15"
    template = N_("That can be done only between turns, before the next player rolls.")


class RollerOnly(Reason):
    rule = "M15"
    template = N_("Only {seat:player}, who is about to roll, may take or lift a mortgage now.")
    seat: Seat


class AnswerFirst(Reason):
    rule = "M15"
    template = N_("{seat:player} must answer the offer first.")
    seat: Seat


class NeedsPartner(Reason):
    rule = "M15"
    template = N_("A trade needs another player who is still in the game.")


class NoGifts(Reason):
    rule = "M15"
    template = N_("Each side must give something: gifts are not allowed.")


class CashBothWays(Reason):
    rule = "M15"
    template = N_("Cash may be on one side only.")


class BadAmount(Reason):
    rule = "M15"
    template = N_("Cash must be a whole amount above zero.")


class ColourBuilt(Reason):
    rule = "M16"
    template = N_("Sell the {colour:colour} buildings first.")
    colour: str


class PriceTooLow(Reason):
    rule = "M15"
    template = N_(
        "What {seat:player} gives must fetch at least {least:money}, and the "
        "other side is worth at most {most:money}."
    )
    seat: Seat
    least: int
    most: int


class PardonTooDear(Reason):
    rule = "M15"
    template = N_("A pardon card must fetch less than {limit:money}.")
    limit: int


class AlreadyMortgaged(Reason):
    rule = "M16"
    template = N_("{square:square} is already mortgaged.")
    square: int


class NotMortgaged(Reason):
    rule = "M16"
    template = N_("{square:square} is not mortgaged.")
    square: int


class DebtFirst(Reason):
    rule = "M18"
    template = N_("{seat:player} must deal with the debt of {amount:money} first.")
    seat: Seat
    amount: int


class PledgeOrPass(Reason):
    rule = "M18"
    template = N_("{seat:player} must answer the appeal first, with a pledge or a pass.")
    seat: Seat


class NotAHelper(Reason):
    rule = "M18"
    template = N_("A rescue must come from another player in the game, and never from the creditor.")


class DebtorGivesNoCash(Reason):
    rule = "M18"
    template = N_("A debtor gives no cash in a rescue.")


class NoHelpers(Reason):
    rule = "M18"
    template = N_("There is nobody to appeal to.")


class AlreadyAppealed(Reason):
    rule = "M18"
    template = N_("Only one appeal may be made for each debt.")


class NoPledge(Reason):
    rule = "M18"
    template = N_("A rescue takes one or more of the pledges that stand.")


class PledgesClash(Reason):
    rule = "M18"
    template = N_("Two of those pledges ask for the same thing.")


class RescueFallsShort(Reason):
    rule = "M18"
    template = N_("Those pledges would leave the debt {amount:money} short.")
    amount: int


class MustTakeRescue(Reason):
    rule = "M18"
    template = N_("The pledges on offer would pay the debt, so a rescue must be taken.")


class CanStillPay(Reason):
    rule = "M18"
    template = N_("Selling and mortgaging would raise {means:money}, which pays the debt.")
    means: int


class AppealFirst(Reason):
    rule = "M18"
    template = N_("Appeal to the other players before going bankrupt.")


class TimeAlreadyCalled(Reason):
    rule = "M21"
    template = N_("Time has already been called.")


class NoAuctions(Reason):
    rule = "H7"
    template = N_("There are no auctions in this game.")


class BuyOrPass(Reason):
    rule = "H7"
    template = N_("{square:square} must be bought or passed over first.")
    square: int


class FirstLap(Reason):
    rule = "H8"
    template = N_("{seat:player} must go round the board once before buying.")
    seat: Seat


class DealFirst(Reason):
    rule = "H12"
    template = N_("The deeds must be dealt first.")


class NotWithBank(Reason):
    rule = "H12"
    template = N_("Only a deed that is still with the bank can be dealt.")
