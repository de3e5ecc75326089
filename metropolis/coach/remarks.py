"""The reasons for a move. Each is a claim about the state, or about where a move is expected to lead."""

from engine.core.phrases import N_, Remark
from engine.core.protocols import Seat
from metropolis.formats.vocabulary import VOCABULARY


class Comment(Remark):
    vocabulary = VOCABULARY


# For a purchase or a deal


class CompletesColour(Comment):
    template = N_(
        "That completes {colour:colour} for {seat:player}: up to {rent:money} rent with three houses."
    )
    colour: str
    seat: Seat
    rent: int


class BlocksColour(Comment):
    template = N_("{square:square} is the last deed that {rival:player} would need for {colour:colour}.")
    square: int
    rival: Seat
    colour: str


class AddsToGroup(Comment):
    template = N_("With {square:square}, {seat:player} has {count} of the {total} deeds of its group.")
    square: int
    seat: Seat
    count: int
    total: int


class SplitsGroup(Comment):
    template = N_("With {square:square}, {rival:player} cannot complete its group without a trade.")
    square: int
    rival: Seat


class WorthHaving(Comment):
    template = N_("{square:square} is worth more to {seat:player} than its list price of {price:money}.")
    square: int
    seat: Seat
    price: int


class TooGoodToLeave(Comment):
    template = N_(
        "Otherwise {rival:player} would get {square:square}, which is worth more than its {price:money}."
    )
    rival: Seat
    square: int
    price: int


class BelowList(Comment):
    template = N_(
        "It should get {square:square} for {price:money}, which is {saving:money} below its list price."
    )
    square: int
    price: int
    saving: int


class RivalsBargain(Comment):
    template = N_("Otherwise {rival:player} is likely to get {square:square} for only {price:money}.")
    rival: Seat
    square: int
    price: int


class RivalPays(Comment):
    template = N_("It should make {rival:player} pay {price:money} for {square:square}.")
    rival: Seat
    price: int
    square: int


class GainsAtList(Comment):
    template = N_("At list prices it leaves {seat:player} {amount:money} better off.")
    seat: Seat
    amount: int


class CashForHouses(Comment):
    template = N_("It leaves {seat:player} {amount:money} more for building on {colour:colour}.")
    seat: Seat
    amount: int
    colour: str


# Against one


class GivesColourAway(Comment):
    template = N_(
        "Otherwise {rival:player} would complete {colour:colour}: up to {rent:money} rent with three houses."
    )
    rival: Seat
    colour: str
    rent: int


class BreaksColour(Comment):
    template = N_("The deal would break up {colour:colour} for {seat:player}.")
    colour: str
    seat: Seat


class FeedsGroup(Comment):
    template = N_("{square:square} would give {rival:player} {count} of the {total} deeds of its group.")
    square: int
    rival: Seat
    count: int
    total: int


class CostsLess(Comment):
    template = N_("It should get {square:square} for {price:money} instead of {instead:money}.")
    square: int
    price: int
    instead: int


class AboveList(Comment):
    template = N_("{price:money} would be {excess:money} above the list price of {square:square}.")
    price: int
    excess: int
    square: int


class NeedsMortgage(Comment):
    template = N_("Paying {price:money} would mean raising {short:money} by mortgages.")
    price: int
    short: int


class NotWorthHaving(Comment):
    template = N_("{square:square} is worth less to {seat:player} than its list price of {price:money}.")
    square: int
    seat: Seat
    price: int


class GroupIsSplit(Comment):
    template = N_("{square:square} makes no colour without a trade: {rival:player} already has part of it.")
    square: int
    rival: Seat


class KeepsFrom(Comment):
    template = N_("It keeps {square:square} from {rival:player}.")
    square: int
    rival: Seat


class KeepsReserve(Comment):
    template = N_(
        "Otherwise {seat:player} would have {left:money}, with "
        "{rent:money} rent on {square:square} one roll away."
    )
    seat: Seat
    left: int
    rent: int
    square: int


# Building and mortgages


class RaisesRent(Comment):
    template = N_("It makes the rent of {square:square} {rent:money} instead of {lower:money}.")
    square: int
    rent: int
    lower: int


class KeepsEarning(Comment):
    template = N_("It leaves {square:square} free of mortgage, and earning rent.")
    square: int


class RivalInRange(Comment):
    template = N_(
        "Houses take the rent on {colour:colour} up to {rent:money}, and {ways} rolls in 36 take "
        "{rival:player} there."
    )
    colour: str
    rent: int
    ways: int
    rival: Seat


class LeadsToHouses(Comment):
    template = N_("Houses take the rent on {colour:colour} up to {rent:money}, instead of {lower:money}.")
    colour: str
    rent: int
    lower: int


class TiesUpCash(Comment):
    template = N_("Spending {cost:money} more on houses on {colour:colour} would earn too little.")
    cost: int
    colour: str


class SellsAtHalf(Comment):
    template = N_("Houses sell for half their cost, so selling would lose {amount:money}.")
    amount: int


class SavesInterest(Comment):
    template = N_("It saves {amount:money} of interest on mortgages.")
    amount: int


class EarnsLittle(Comment):
    template = N_("{square:square} earns too little to keep {amount:money} tied up in it.")
    square: int
    amount: int


class HoardsHouses(Comment):
    template = N_("The bank's houses are down to {houses}, and a hotel would hand four back for the others.")
    houses: int


class KeepsRent(Comment):
    template = N_("It keeps the rent of {square:square} at {rent:money}, which would fall to {lower:money}.")
    square: int
    rent: int
    lower: int


# Jail


class SaferInJail(Comment):
    template = N_("Out of jail, {ways} rolls in 36 end on a rent, of up to {rent:money} on {square:square}.")
    ways: int
    rent: int
    square: int


class DeedsLeft(Comment):
    template = N_("The deeds still for sale number {count}, and none can be landed on from jail.")
    count: int


class SafeOutside(Comment):
    template = N_("No rent within one roll of the jail is above {rent:money}.")
    rent: int


class KeepsPardon(Comment):
    template = N_("It leaves {seat:player} a card to get out of jail with.")
    seat: Seat


class SavesBail(Comment):
    template = N_("It saves the bail of {amount:money}.")
    amount: int


class NoRentInJail(Comment):
    template = N_("By the house rules, a player in jail collects no rent.")


# Debts and the count


class AvoidsBankruptcy(Comment):
    template = N_("Otherwise {seat:player} would go bankrupt.")
    seat: Seat


class DeniesEstate(Comment):
    template = N_("Otherwise {rival:player} would go bankrupt, and {heir:player} would get what is left.")
    rival: Seat
    heir: Seat


class RivalGoesOut(Comment):
    template = N_("It should put {rival:player} out of the game.")
    rival: Seat


class KeepsWorth(Comment):
    template = N_("It leaves {seat:player} worth {amount:money} more.")
    seat: Seat
    amount: int


class CountIsNear(Comment):
    template = N_("The count is near, and this leaves {seat:player} {amount:money} better placed in it.")
    seat: Seat
    amount: int
