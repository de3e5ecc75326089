"""Reads a position in, and refuses one that the rules could not hold. Importing this loads pydantic."""

from typing import Annotated, Any, Literal

from pydantic import Field

from engine.core.errors import BadPosition
from engine.core.phrases import N_
from engine.validation import Strict, validated
from metropolis.model.board import (
    COLOURS,
    DEEDS,
    HOTEL,
    HOTEL_STOCK,
    HOUSE_STOCK,
    JAIL,
    JAIL_TRIES,
    LOTS,
    SIZE,
    mask_of,
)
from metropolis.model.decks import DECK_NAMES, DECKS, PARDON
from metropolis.model.estate import Estate, empty_estate
from metropolis.model.seating import Seating, seat_table
from metropolis.options import Rules
from metropolis.state import State

MOST_CASH = 10**10

Short = Field(max_length=64)
_SQUARE_KEYS = {str(square): square for square in DEEDS}


class PlayerEntry(Strict):
    cash: Annotated[int, Field(ge=0, le=MOST_CASH)] = 0
    """Left out, it is the starting cash."""
    at: Annotated[int, Field(ge=0, le=SIZE - 1)] = 0
    jail: Annotated[int, Field(ge=0, le=JAIL_TRIES - 1)] | None = None
    cards: Annotated[list[Literal["chance", "chest"]], Short] = Field(default=[])
    lapped: bool = True


class DeedEntry(Strict):
    owner: int
    houses: Annotated[int, Field(ge=0, le=HOTEL)] = 0
    mortgaged: bool = False


class SeenEntry(Strict):
    chance: Annotated[list[str], Short] = Field(default=[])
    chest: Annotated[list[str], Short] = Field(default=[])


class Position(Strict):
    order: Annotated[list[int], Short] | None = None
    turn: int | None = None
    round: Annotated[int, Field(ge=1, le=1_000_000_000)] = 1
    out: Annotated[list[int], Short] = Field(default=[])
    players: Annotated[list[PlayerEntry], Short] | None = None
    deeds: Annotated[dict[str, DeedEntry], Short] = Field(default={})
    seen: SeenEntry = SeenEntry.model_construct()
    pot: Annotated[int, Field(ge=0, le=MOST_CASH)] = 0
    # Only written out, and ignored here.
    phase: Any = None
    to_act: Any = None
    bank: Any = None
    worth: Any = None
    debt: Any = None
    auction: Any = None
    winners: Any = None


def read_position(data: Any, players: int, rules: Rules) -> State:
    position = validated(Position, data, BadPosition, "position")
    table = _table(position, players, rules)
    turn = table.order[0] if position.turn is None else position.turn
    if turn not in table.playing:
        raise BadPosition(N_("Seat {seat} has the turn but is not in the game."), seat=turn)
    entries = _players(position, table)
    estate = _with_pardons(_estate(position, table), entries)
    unlapped = tuple(seat for seat, entry in enumerate(entries) if not entry.lapped)
    if unlapped and not rules.first_lap:
        raise BadPosition(N_("{key:quoted} needs the option {option}."), key="lapped", option="first_lap")
    cash = [entry.cash if "cash" in entry.model_fields_set else rules.start_cash for entry in entries]
    return State(
        phase="turn",
        to_act=turn,
        turn=turn,
        round=position.round,
        cash=tuple(0 if seat in table.out else amount for seat, amount in enumerate(cash)),
        at=tuple(entry.at for entry in entries),
        jail=tuple(entry.jail for entry in entries),
        mortgaged=mask_of(int(key) for key, deed in position.deeds.items() if deed.mortgaged),
        estate=estate,
        seen=tuple(map(_pile, DECK_NAMES, (position.seen.chance, position.seen.chest), estate.pardons)),
        table=table._replace(pot=position.pot, unlapped=unlapped),
        doubles=0,
        pending=None,
    )


def _table(position: Position, players: int, rules: Rules) -> Seating:
    seats, out = list(range(players)), position.out
    order = seats if position.order is None else position.order
    if sorted(order) != seats:
        raise BadPosition(N_("The order must name each of the {players} seats once."), players=players)
    if len(set(out)) < len(out) or not set(out) <= set(seats):
        raise BadPosition(N_("The bankrupt seats must be seats of this game, each named once."))
    if players - len(out) < 2:
        raise BadPosition(N_("At least two players must still be in the game."))
    if rules.end_after is not None and len(out) >= rules.end_after:
        raise BadPosition(N_("With so many players bankrupt, the game would be over."))
    if position.pot and not rules.parking_pot:
        raise BadPosition(N_("{key:quoted} needs the option {option}."), key="pot", option="parking_pot")
    if rules.max_rounds is not None and position.round > rules.max_rounds:
        raise BadPosition(
            N_("Round {round} is past the last round, {last}."), round=position.round, last=rules.max_rounds
        )
    return seat_table(tuple(order), tuple(out), rules)


def _players(position: Position, table: Seating) -> list[PlayerEntry]:
    players = len(table.order)
    entries = [PlayerEntry()] * players if position.players is None else position.players
    if len(entries) != players:
        raise BadPosition(
            N_("The position lists {found} players, and the game has {players}."),
            found=len(entries),
            players=players,
        )
    for seat, entry in enumerate(entries):
        if seat in table.out and (entry.cash or entry.cards or entry.jail is not None):
            raise BadPosition(N_("Seat {seat} is bankrupt, so it has no cash, card or cell."), seat=seat)
        if entry.jail is not None and entry.at != JAIL:
            raise BadPosition(N_("Seat {seat} is in jail, so it must be on square 10."), seat=seat)
    return entries


def _estate(position: Position, table: Seating) -> Estate:
    estate = empty_estate(len(table.order), table.rules)
    for key, deed in position.deeds.items():
        if (square := _SQUARE_KEYS.get(key)) is None:
            raise BadPosition(N_("{key:quoted} is not the square of a deed."), key=key)
        if deed.owner not in table.playing:
            raise BadPosition(
                N_("Square {square} belongs to seat {seat}, which is not in the game."),
                square=square,
                seat=deed.owner,
            )
        estate = estate.with_owner([square], deed.owner)
        if deed.houses:
            if square not in LOTS:
                raise BadPosition(N_("Square {square} is no lot, so it has no buildings."), square=square)
            estate = estate.with_houses(square, deed.houses)
    for colour, lots in COLOURS.items():
        _check_colour(colour, [position.deeds.get(str(lot)) for lot in lots], table.rules)
    if estate.bank_houses < 0 or estate.bank_hotels < 0:
        raise BadPosition(
            N_("The board can hold no more than {houses} houses and {hotels} hotels."),
            houses=HOUSE_STOCK,
            hotels=HOTEL_STOCK,
        )
    return estate


def _check_colour(colour: str, lots: list[DeedEntry | None], rules: Rules) -> None:
    owned = [deed for deed in lots if deed is not None]
    levels = [deed.houses for deed in owned]
    if not any(levels):
        return
    if len(owned) < len(lots) or len({deed.owner for deed in owned}) > 1:
        raise BadPosition(N_("Buildings on {colour} need one owner of the whole colour."), colour=colour)
    if any(deed.mortgaged for deed in owned):
        raise BadPosition(N_("Buildings on {colour} cannot stand beside a mortgage."), colour=colour)
    if max(levels) - min(levels) > 1 and rules.even_building:
        raise BadPosition(N_("The buildings on {colour} are uneven."), colour=colour)


def _with_pardons(estate: Estate, entries: list[PlayerEntry]) -> Estate:
    held = [deck for entry in entries for deck in entry.cards]
    if len(set(held)) < len(held):
        raise BadPosition(N_("The card {card:quoted} is in two places."), card=PARDON)
    for seat, entry in enumerate(entries):
        estate = estate.with_pardons(entry.cards, seat)
    return estate


def _pile(deck: str, cards: list[str], holder: int | None) -> tuple[str, ...]:
    for card in cards:
        if card not in DECKS[deck]:
            raise BadPosition(N_("The {deck} deck has no card {card:quoted}."), deck=deck, card=card)
        if cards.count(card) > 1 or (card == PARDON and holder is not None):
            raise BadPosition(N_("The card {card:quoted} is in two places."), card=card)
    return tuple(cards)
