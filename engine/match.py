"""The one driver of a game, for hot-seat, CPU, online and arena play alike."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Self

from engine.core.bots import TEMPERAMENTS, check_level, load_bot
from engine.core.chance import pick, seeded_number
from engine.core.errors import BadMove, GameError
from engine.core.facts import Event
from engine.core.game import AnyGame, Options
from engine.core.phrases import N_
from engine.core.protocols import CHANCE, Bot, Move, Seat, State
from engine.core.registry import load_game
from engine.core.standings import standings
from engine.polling import BotFault, Poll
from engine.record import (
    DEFAULT_LEVEL,
    Clock,
    Handover,
    Player,
    Record,
    Result,
    Why,
    names_user_bot,
    new_id,
    now,
)


class Match:
    """Holds the history, draws chance, asks the seats and writes the record.

    `bots` seats bots of the caller's own. A record's name for a user's bot is never loaded: unless the
    caller supplies that bot, a CPU of the default level plays the seat.
    """

    def __init__(
        self, record: Record, bots: Mapping[Seat, Bot] | None = None, game: AnyGame | None = None
    ) -> None:
        self.game = game = game or load_game(record.game)
        self.header = record.model_copy(update={"moves": [], "result": None})
        """The record without its moves and result. Change it with `amend`."""
        self.bots = dict(bots or {})
        self.history: list[tuple[Any, Any]] = []
        self.floor_requests: list[Seat] = []
        self.fault: BotFault | None = None
        self._notation: list[str] = []
        self._draws: Counter[str] = Counter()
        self._time_call: Move | None = game.time_call()
        self._ended: Result | None = None
        self._seat_people()
        count = len(record.players)
        self.state: Any = (
            game.start(count, record.options)
            if record.position is None
            else game.from_position(record.position, count, record.options)
        )
        for played, text in enumerate(record.moves):
            try:
                move = game.parse(text)
                self._enter(move, self.state.apply(move))
            except GameError as cause:
                raise BadMove.at(played, text, cause) from None
        # Any other result follows from the moves, and is worked out again.
        if record.result and (record.result.reason != "rules" or record.salvaged_from is not None):
            self._ended = record.result

    @classmethod
    def new(
        cls,
        game: AnyGame,
        players: Sequence[Player],
        options: Options | None = None,
        *,
        seed: int | None = None,
        position: dict[str, Any] | None = None,
        minutes: float | None = None,
        bots: Mapping[Seat, Bot] | None = None,
    ) -> Self:
        """A game about to begin. With no seed, chance comes from the system's secure generator."""
        game.check_players(len(players))
        for seat, player in enumerate(players):
            if player.level and not names_user_bot(player.level) and seat not in (bots or {}):
                check_level(game, player.level)
        if minutes and game.time_call() is None:
            raise GameError(N_("{game} cannot be played against a clock."), game=game.title)
        record = Record(
            game=game.name,
            id=new_id(),
            started=now(),
            players=list(players),
            options=dict(options or {}),
            seed=seed,
            position=position,
            clock=Clock(limit=minutes * 60) if minutes else None,
        )
        return cls(record, bots, game)

    @property
    def players(self) -> list[Player]:
        return self.header.players

    @property
    def over(self) -> bool:
        return self._ended is not None or self.state.to_act is None

    @property
    def result(self) -> Result | None:
        if self._ended or not self.over:
            return self._ended
        return standings(self.game, self.state, "rules", self.resigned())

    def record(self) -> Record:
        self._notation.extend(str(move) for _, move in self.history[len(self._notation) :])
        return self.header.model_copy(update={"moves": self._notation.copy(), "result": self.result})

    def amend(self, **keys: Any) -> None:
        """Change keys of the record that the rules do not read, such as `title` or `hints`."""
        self.header = self.header.model_copy(update=keys)
        self._seat_people()

    def state_at(self, moves: int) -> Any:
        return self.history[moves][0] if moves < len(self.history) else self.state

    def events_at(self, index: int) -> Sequence[Event]:
        """The events of one move. They are worked out again, which keeps the history small."""
        state, move = self.history[index]
        events: Sequence[Event] = state.step(move)[1]
        return events

    # Playing

    def play(self, move: Move) -> Sequence[Event]:
        if self._ended:
            raise GameError(N_("The game is over."))
        state: State = self.state
        after, events = state.step(move)
        self._enter(move, after)
        return events

    def _enter(self, move: Move, after: Any) -> None:
        if move.seat == CHANCE and move != self._time_call:
            self._draws[self.game.chance_kind(self.state)] += 1
        self.history.append((self.state, move))
        self.state = after

    def chance_move(self) -> Move | None:
        """The clock's call or the next draw, if one is due."""
        state: State = self.state
        clock, seed = self.header.clock, self.header.seed
        if clock and clock.used >= clock.limit and self._time_call and state.is_legal(self._time_call):
            return self._time_call
        if state.to_act != CHANCE:
            return None
        kind = self.game.chance_kind(state)
        number = secrets.randbits(64) if seed is None else seeded_number(seed, kind, self._draws[kind])
        return pick(state.chances(), number)

    def poll(self) -> Poll | None:
        """What to ask the bots now, or None if only a person or chance can move."""
        state, people = self.state, self.people
        order = self.game.floor_order(state)
        if not order:
            if state.to_act in (CHANCE, None) or state.to_act in people:
                return None
            return Poll(self.game, state, self.history, [(state.to_act, self.bot(state.to_act))], False)
        if self.floor_requests and self.floor_holder is not None:
            return None
        if (kept := self._kept_floor()) in order:
            order = sorted(order, key=lambda seat: seat != kept)
        bots = [(seat, self.bot(seat)) for seat in order if seat not in people]
        return Poll(self.game, state, self.history, bots, True) if bots else None

    def counter_poll(self) -> Poll | None:
        """While a person holds the floor, a bot that has just declined may still make a counter-offer."""
        kept = self._kept_floor()
        if kept is None or kept in self.people or self.floor_holder is None:
            return None
        return Poll(self.game, self.state, self.history, [(kept, self.bot(kept))], True, offers_only=True)

    def next_move(self) -> Move | None:
        """The move that comes by itself now. None if the game is over or waits for a person."""
        if self.over:
            return None
        if (move := self.chance_move()) is not None:
            return move
        poll = self.poll()
        return poll.answer() if poll else None

    def run(self, move_cap: int | None = None) -> None:
        """Play until a person must decide or the game ends: by its rules, a forfeit or the cap."""
        cap = move_cap or self.game.move_cap
        try:
            while (move := self.next_move()) is not None:
                if len(self.history) >= cap:
                    self.end_by_score()
                else:
                    self._enter(move, self.state.apply(move))
        except BotFault as fault:
            self.forfeit(fault)

    def end_by_score(self) -> None:
        self._ended = standings(self.game, self.state, "move-cap", self.resigned())

    def forfeit(self, fault: BotFault) -> None:
        quitters = [fault.seat, *(seat for seat in self.resigned() if seat != fault.seat)]
        result = standings(self.game, self.state, "forfeit", quitters)
        self.fault = fault
        self._ended = result.model_copy(update={"forfeited": fault.seat, "fault": str(fault)[:1000]})

    def spend(self, seconds: float) -> None:
        """Run a timed game's clock."""
        if clock := self.header.clock:
            self.amend(clock=clock.model_copy(update={"used": round(clock.used + seconds, 3)}))

    # The floor

    def _kept_floor(self) -> Seat | None:
        if self.history and self.game.keeps_floor(move := self.history[-1][1]):
            return int(move.seat)
        return None

    def ask_floor(self, seat: Seat) -> None:
        """Stop for this person before the next first roll. One who has just declined goes first."""
        if seat == self._kept_floor():
            self.give_up_floor(seat)
            self.floor_requests.insert(0, seat)
        elif seat not in self.floor_requests:
            self.floor_requests.append(seat)

    def give_up_floor(self, seat: Seat) -> None:
        if seat in self.floor_requests:
            self.floor_requests.remove(seat)

    @property
    def floor_holder(self) -> Seat | None:
        """The person for whom the table has stopped between turns."""
        order = self.game.floor_order(self.state)
        return next((seat for seat in self.floor_requests if seat in order and seat in self.people), None)

    @property
    def person_to_act(self) -> Seat | None:
        """The person whom the table waits for, once `next_move` has nothing."""
        if self.over:
            return None
        holder, seat = self.floor_holder, self.state.to_act
        return holder if holder is not None else seat if seat in self.people else None

    # Seats

    def _seat_people(self) -> None:
        away = {handover.seat: handover.why != "back" for handover in self.header.handovers}
        self.people = frozenset(
            seat for seat, player in enumerate(self.players) if player.level is None and not away.get(seat)
        ).difference(self.resigned())
        """The seats that people play now."""

    def resigned(self) -> list[Seat]:
        return list(dict.fromkeys(entry.seat for entry in self.header.handovers if entry.why == "resign"))

    def hand_over(self, seat: Seat, why: Why) -> None:
        """Let a CPU play a person's seat, or give it `back`. A resignation is for good."""
        self.amend(handovers=[*self.header.handovers, Handover(move=len(self.history), seat=seat, why=why)])
        self.give_up_floor(seat)

    def bot(self, seat: Seat) -> Bot:
        """The seat's bot, or the CPU that stands in for its person."""
        if seat not in self.bots:
            player, levels = self.players[seat], self.game.levels
            level = next((name for name in (player.level, DEFAULT_LEVEL) if name in levels), levels[-1])
            temperament = player.temperament if player.temperament in TEMPERAMENTS else None
            source = self.header.id if self.header.seed is None else self.header.seed
            self.bots[seat] = load_bot(
                self.game, level, seeded_number(source, "bot", seat) >> 32, temperament
            )
        return self.bots[seat]

    # Going back

    def last_decision(self) -> int | None:
        """The index of the latest move in which a person had a choice."""
        for index in reversed(range(len(self.history))):
            state, move = self.history[index]
            if move.seat in self.people and (
                self.game.floor_order(state) or [*state.legal_moves()] != [move]
            ):
                return index
        return None

    def undo(self, index: int) -> None:
        """Go back to just before this move. The seed gives the same draws again."""
        for state, move in self.history[index:]:
            if move.seat == CHANCE and move != self._time_call:
                self._draws[self.game.chance_kind(state)] -= 1
        self.state, move = self.history[index]
        # A new list, because a bot may still be reading the old one.
        self.history = self.history[:index]
        del self._notation[index:]
        self._ended = self.fault = None
        self.floor_requests = [move.seat] if move.seat != self.state.to_act else []
        handovers = [
            entry.model_copy(update={"move": min(entry.move, index)}) for entry in self.header.handovers
        ]
        self.amend(undos=self.header.undos + 1, handovers=handovers)
