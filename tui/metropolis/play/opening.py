"""Before the first turn: how the rules differ, the rolls for order, and the deeds that are dealt."""

from itertools import takewhile
from typing import cast

from engine.core.protocols import Seat
from engine.match import Match
from metropolis import State, View, events, moves
from metropolis.options import Rules
from tui.words.i18n import _


def differences(rules: Rules) -> list[str]:
    return [
        _("Taxes are flat."),
        _("Anyone may build or trade, but only between turns."),
        *[_("A deed must fetch more than its mortgage value.")] * rules.price_floors,
        _("A mortgaged deed changes hands with no fee."),
        _("Before you go bankrupt, the others may rescue you."),
    ]


def rolls_for_order(match: Match, told: int, seat: Seat) -> list[tuple[int, int]]:
    opening = takewhile(lambda entry: entry[0].phase == "order", map(match.history.__getitem__, range(told)))
    return [
        (move.first, move.second)
        for state, move in opening
        if isinstance(move, moves.Dice) and View(cast(State, state)).roller == seat
    ]


def deeds_dealt(match: Match, told: int) -> list[events.Dealt]:
    return [it for index in range(told) for it in match.events_at(index) if isinstance(it, events.Dealt)]
