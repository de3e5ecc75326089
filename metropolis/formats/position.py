"""A state written out as plain JSON data. `metropolis.formats.position_reader` reads one in."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from metropolis.model.assets import worths
from metropolis.model.decks import DECK_NAMES
from metropolis.model.pending import Bidding, Debt

if TYPE_CHECKING:
    from metropolis.state import State


def write_position(state: State) -> dict[str, Any]:
    estate, pending, rules = state.estate, state.pending, state.table.rules
    debt = auction = None
    if isinstance(pending, Debt):
        debt = {"debtor": pending.debtor, "creditor": pending.creditor, "amount": pending.amount}
    if isinstance(pending, Bidding):
        auction = {"square": pending.square, "bid": pending.bid, "bidder": pending.bidder}
    position: dict[str, Any] = {
        "order": list(state.table.order),
        "turn": state.turn,
        "round": state.round,
        "out": list(state.table.out),
        "players": [
            {"cash": cash, "at": state.at[seat], "jail": state.jail[seat], "cards": list(estate.cards(seat))}
            for seat, cash in enumerate(state.cash)
        ],
        "deeds": {
            str(square): {
                "owner": owner,
                "houses": estate.houses[square],
                "mortgaged": bool(state.mortgaged >> square & 1),
            }
            for square, owner in enumerate(estate.owners)
            if owner is not None
        },
        "seen": {deck: list(pile) for deck, pile in zip(DECK_NAMES, state.seen, strict=True)},
        "phase": state.phase,
        "to_act": state.to_act,
        "bank": {"houses": estate.bank_houses, "hotels": estate.bank_hotels},
        "worth": list(worths(state)),
        "debt": debt,
        "auction": auction,
        "winners": list(state.winners),
    }
    if rules.parking_pot:
        position["pot"] = state.table.pot
    if rules.first_lap:
        for seat, entry in enumerate(position["players"]):
            entry["lapped"] = seat not in state.table.unlapped
    if not rules.building_stock:
        position["bank"] = {"houses": None, "hotels": None}
    return position
