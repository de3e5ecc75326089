"""The reasons for a move. Each is a claim about the state, and names no speaker, so it serves as talk too."""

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
    template = N_("{square:square} gives {seat:player} {count} of the {total} deeds of its group.")
    square: int
    seat: Seat
    count: int
    total: int


class SplitsGroup(Comment):
    template = N_("With {square:square}, {rival:player} cannot complete its group without a trade.")
    square: int
    rival: Seat


class OpensGroup(Comment):
    template = N_("Nobody owns any of the group of {square:square} yet, and it leaves {cash:money} in hand.")
    square: int
    cash: int


class BelowList(Comment):
    template = N_("{price:money} is {saving:money} below the list price of {square:square}.")
    price: int
    saving: int
    square: int


class RivalCanBid(Comment):
    template = N_("Otherwise {rival:player} could bid up to {amount:money} for {square:square}.")
    rival: Seat
    amount: int
    square: int


class BeyondRivals(Comment):
    template = N_("Nobody else can top {amount:money}.")
    amount: int


class GainsAtList(Comment):
    template = N_("At list prices it gives {seat:player} {amount:money} more than it takes.")
    seat: Seat
    amount: int


class CashForHouses(Comment):
    template = N_("It leaves {seat:player} {amount:money} more for building on {colour:colour}.")
    seat: Seat
    amount: int
    colour: str


class BringsCash(Comment):
    template = N_("It brings {seat:player} from {before:money} to {after:money} in cash.")
    seat: Seat
    before: int
    after: int


class GetsDeed(Comment):
    template = N_("It gives {seat:player} {square:square}, whose list price is {price:money}.")
    seat: Seat
    square: int
    price: int


# Against one


class GivesColourAway(Comment):
    template = N_(
        "With {cash:money} left to build with, {rival:player} would "
        "get the {colour:colour} colour too cheaply."
    )
    judges = True
    cash: int
    rival: Seat
    colour: str


class BreaksColour(Comment):
    template = N_("The deal would break up {colour:colour} for {seat:player}.")
    colour: str
    seat: Seat


class LosesAtList(Comment):
    template = N_("At list prices the deal would take {amount:money} more from {seat:player} than it gives.")
    amount: int
    seat: Seat


class FeedsGroup(Comment):
    template = N_("{square:square} would give {rival:player} {count} of the {total} deeds of its group.")
    square: int
    rival: Seat
    count: int
    total: int


class NoColourForIt(Comment):
    template = N_("The deal would complete no colour for {seat:player}.")
    seat: Seat


class CheaperAtAuction(Comment):
    template = N_("Nobody else can bid more than {most:money}, and the price is {price:money}.")
    most: int
    price: int


class AboveList(Comment):
    template = N_("{price:money} would be {excess:money} above the list price of {square:square}.")
    price: int
    excess: int
    square: int


class NeedsMortgage(Comment):
    template = N_("Paying {price:money} would mean raising {short:money} by mortgages.")
    price: int
    short: int


class GroupIsSplit(Comment):
    template = N_("{square:square} makes no colour without a trade: {rival:player} already has part of it.")
    square: int
    rival: Seat


class KeepsReserve(Comment):
    template = N_(
        "Spending would leave {seat:player} {left:money}, with "
        "{rent:money} rent on {square:square} one roll away."
    )
    seat: Seat
    left: int
    rent: int
    square: int


class KeepsCash(Comment):
    template = N_("It keeps {amount:money} more in hand.")
    amount: int


# Building and mortgages


class RaisesRent(Comment):
    template = N_("It raises the rent of {square:square} from {before:money} to {after:money}.")
    square: int
    before: int
    after: int


class RivalInRange(Comment):
    template = N_(
        "It raises the rent of {square:square} to {rent:money}, and "
        "{ways} rolls in 36 take {rival:player} there."
    )
    square: int
    rent: int
    ways: int
    rival: Seat


class ClearsForBuilding(Comment):
    template = N_("It lifts the last mortgage on {colour:colour}, so houses can go up.")
    colour: str


class LeadsToHouses(Comment):
    template = N_(
        "It is the first step to more houses on {colour:colour}, {count} in all: "
        "a rent of up to {rent:money} instead of {lower:money}."
    )
    count: int
    colour: str
    rent: int
    lower: int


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


class NoRentInJail(Comment):
    template = N_("By the house rules, a player in jail collects no rent.")


# Debts and the count


class NeedsHelp(Comment):
    template = N_("Selling and mortgaging everything would still leave {amount:money} to find.")
    amount: int


class KeepsWorth(Comment):
    template = N_("It leaves {seat:player} worth {amount:money} more.")
    seat: Seat
    amount: int


class CountIsNear(Comment):
    template = N_("The count is near, and this leaves {seat:player} {amount:money} better placed in it.")
    seat: Seat
    amount: int
