"""A moment of the game, and the way from one to the next."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.core.errors import IllegalMove
from engine.core.facts import Event
from engine.core.protocols import CHANCE, Actor, Seat
from metropolis.chapters.building import building_moves
from metropolis.chapters.cards import deck_at_hand, next_cards
from metropolis.chapters.deal import next_deeds
from metropolis.chapters.dice import THROWS
from metropolis.chapters.dispatch import LISTS, RULES, rule_for
from metropolis.chapters.ending import leaders
from metropolis.formats.position import write_position
from metropolis.model.draft import Draft
from metropolis.model.estate import Estate, empty_estate
from metropolis.model.pending import OrderRolls
from metropolis.model.seating import Seating, seat_table
from metropolis.moves import Move
from metropolis.options import Rules
from metropolis.refusals import Reason

_new_tuple = tuple.__new__


class State(NamedTuple):
    """The fields after `jail` are laid out for speed. Read them through `metropolis.View`."""

    phase: str
    to_act: Actor | None
    turn: Seat
    round: int
    cash: tuple[int, ...]
    at: tuple[int, ...]
    jail: tuple[int | None, ...]
    """For each seat in jail, the failed tries so far."""
    mortgaged: int
    estate: Estate
    seen: tuple[tuple[str, ...], ...]
    table: Seating
    doubles: int
    """The run of doubles that earns another roll in this turn."""
    pending: Any
    """The business of the phase: a value from `metropolis.model.pending`, an `Offer` or None."""

    @property
    def winners(self) -> tuple[Seat, ...]:
        return leaders(self) if self.phase == "over" else ()

    def legal_moves(self, seat: Seat | None = None) -> Sequence[Move]:
        actor = self.to_act
        if seat is None or seat == actor:
            return LISTS[self.phase](self, actor)  # type: ignore[arg-type]
        if self.phase == "turn" and seat in self.table.playing:
            return building_moves(self, seat)
        return ()

    def chances(self) -> Sequence[tuple[Move, int]]:
        if self.phase == "dice":
            return THROWS
        if self.phase == "card":
            return next_cards(self, deck_at_hand(self))
        if self.phase == "deal":
            return next_deeds(self)
        return THROWS if self.to_act == CHANCE else ()

    def why_not(self, move: Move) -> Reason | None:
        """Why a move is illegal now, or None if it is legal."""
        rule = rule_for(self, move)
        if isinstance(rule, Reason):
            return rule
        return rule[0](self, move) if rule[0] else None

    def is_legal(self, move: Move) -> bool:
        return self.why_not(move) is None

    def apply(self, move: Move, _events: list[Event] | None = None) -> "State":
        # This is the engine's inner loop, so the draft is filled and read out here, with no call.
        draft = Draft()
        (
            draft.phase, draft.to_act, draft.turn, draft.round, draft.cash, draft.at, draft.jail,
            draft.mortgaged, draft.estate, draft.seen, draft.table, draft.doubles, draft.pending,
        ) = self[:]  # fmt: skip
        rule = RULES[draft.phase].get(type(move))
        if rule is None or move.seat != draft.to_act:
            found = rule_for(self, move)
            if isinstance(found, Reason):
                raise IllegalMove(move, found)
            rule = found
        check, play = rule
        if check is not None and (refusal := check(self, move)) is not None:
            raise IllegalMove(move, refusal)
        if _events is None:
            draft.watched = False
        else:
            draft.watched, draft.events = True, _events
        play(draft, move)
        return _new_tuple(State, (
            draft.phase, draft.to_act, draft.turn, draft.round, draft.cash, draft.at, draft.jail,
            draft.mortgaged, draft.estate, draft.seen, draft.table, draft.doubles, draft.pending,
        ))  # fmt: skip

    def step(self, move: Move) -> tuple["State", Sequence[Event]]:
        events: list[Event] = []
        return self.apply(move, events), tuple(events)

    def position(self) -> dict[str, Any]:
        return write_position(self)


def new_game(players: int, rules: Rules) -> State:
    seats = tuple(range(players))
    return State(
        phase="order",
        to_act=CHANCE,
        turn=0,
        round=1,
        cash=(rules.start_cash,) * players,
        at=(0,) * players,
        jail=(None,) * players,
        mortgaged=0,
        estate=empty_estate(players, rules),
        seen=((), ()),
        table=seat_table(seats, (), rules)._replace(unlapped=seats if rules.first_lap else ()),
        doubles=0,
        pending=OrderRolls((seats,), ()),
    )
