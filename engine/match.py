"""The one driver of a game, for hot-seat, CPU, online and arena play alike."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self, cast

from engine.core import timing
from engine.core.bots import TEMPERAMENTS, check_level, load_bot
from engine.core.chance import pick, seeded_number
from engine.core.errors import BadMove, BadSetup, GameError
from engine.core.facts import Event
from engine.core.game import AnyGame, Options
from engine.core.phrases import N_, printable
from engine.core.protocols import CHANCE, Bot, Move, Seat, State
from engine.core.registry import load_game
from engine.polling import BotFault, Briefing, Poll, ends_gap
from engine.record import (
    DEFAULT_LEVEL,
    MAX_COUNT,
    MAX_SECONDS,
    Clock,
    Handover,
    Player,
    Reason,
    Record,
    Result,
    Why,
    names_user_bot,
    new_id,
    now,
)
from engine.validation import validated


class Due(NamedTuple):
    """A move that nobody chooses: a draw of chance, or the call that time is up."""

    move: Move


class Person(NamedTuple):
    seat: Seat


class Match:
    """Holds the history, says what comes next and writes the record.

    `bots` seats bots of the caller's own. A record's name for a user's bot is never loaded: unless the
    caller supplies that bot, a CPU of the default level plays the seat. `events` collects those of the
    record's moves, which is quicker than asking for them afterwards.
    """

    def __init__(
        self,
        record: Record,
        bots: Mapping[Seat, Bot] | None = None,
        game: AnyGame | None = None,
        *,
        events: list[Event] | None = None,
    ) -> None:
        self.game = game = game or load_game(record.game)
        self.header = record.model_copy(update={"moves": [], "result": None})
        """The record without its moves and result. Change it with `amend`."""
        self.bots = dict(bots or {})
        self.history: list[tuple[State, Move]] = []
        self.floor_requests: list[Seat] = []
        self.silenced: frozenset[Seat] = frozenset()
        """The people who want no offers from the CPUs."""
        self.move_cap = game.move_cap
        self.fault: BotFault | None = None
        self._passed: object = None
        self._notation: list[str] = []
        self._draws: Counter[str] = Counter()
        self._time_call: Move | None = game.time_call()
        self._ended: Result | None = None
        self._seat_people()
        count = len(record.players)
        self.state: State = (
            game.start(count, record.options)
            if record.position is None
            else game.from_position(record.position, count, record.options)
        )
        for played, text in enumerate(record.moves):
            try:
                move = game.parse(text)
                if events is None:
                    self._enter(move, self.state.apply(move))
                else:
                    events += self.play(move)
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
        finish_round: bool = False,
        bots: Mapping[Seat, Bot] | None = None,
    ) -> Self:
        """A game about to begin. With no seed, chance comes from the system's secure generator."""
        game.check_players(len(players))
        for seat, player in enumerate(players):
            if player.level and not names_user_bot(player.level) and seat not in (bots or {}):
                check_level(game, player.level)
        if minutes:
            _check_timed(game)
        keys = {
            "game": game.name,
            "id": new_id(),
            "started": now(),
            "players": [dict(player) for player in players],
            "options": game.spell_out(options),
            "seed": seed,
            "position": position,
            "clock": {"limit": minutes * 60, "finish_round": finish_round or None} if minutes else None,
        }
        return cls(validated(Record, keys, BadSetup), bots, game)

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
        """Change keys of the record that the rules do not read, such as `title` or `hints`.

        What could not be read again is refused.
        """
        checked = validated(Record, {"game": self.header.game, "players": []} | keys, GameError)
        self.header = self.header.model_copy(update={key: value for key, value in checked if key in keys})
        self._seat_people()

    def state_at(self, moves: int) -> State:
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
        if self.floor_requests and ends_gap(self.game, state, move, after):
            self.give_up_floor(int(move.seat))
        return events

    def _enter(self, move: Move, after: State) -> None:
        if move.seat == CHANCE and move != self._time_call:
            self._draws[self.game.chance_kind(self.state)] += 1
        self.history.append((self.state, move))
        self.state = after

    # What comes next

    def what_next(self) -> Due | Poll | Person | Result:
        """Play what is `Due`. Play a `Poll`'s answer, or tell `passed` of none. Wait for a `Person`."""
        if not self.over:
            time_is_up = timing.is_up(self.header, self.state.round)
            if len(self.history) >= self.move_cap or (time_is_up and self._time_call is None):
                self._end("move-cap")
            elif time_is_up and self._time_call and self.state.is_legal(self._time_call):
                return Due(self._time_call)
            elif self.state.to_act == CHANCE:
                return Due(self.chance_move())
            elif (poll := self._poll()) and (self._passed is None or poll.question != self._passed):
                return poll
        return self.result or Person(self._asked())

    def chance_move(self) -> Move:
        kind, seed = self.game.chance_kind(self.state), self.header.seed
        number = secrets.randbits(64) if seed is None else seeded_number(seed, kind, self._draws[kind])
        move: Move = pick(self.state.chances(), number)
        return move

    def _poll(self) -> Poll | None:
        order, kept = self.game.floor_order(self.state), self._kept_floor()
        held = bool(order and self.floor_requests) and self.floor_holder is not None
        if not order:
            seats = [self.seat_to_act]
        elif held:  # Even so, a bot that has just declined may make a counter-offer.
            seats = [seat for seat in order if seat == kept]
        else:
            seats = sorted(order, key=lambda seat: seat != kept) if kept in order else [*order]
        bots = [(seat, self.bot(seat)) for seat in seats if seat not in self.people]
        if not bots:
            return None
        has_news = self.people or self.header.handovers or self.rounds_left() is not None
        briefing = self.briefing() if has_news else None
        return Poll(self.game, self.state, self.history, bots, bool(order), held, briefing)

    def briefing(self) -> Briefing:
        """CPUs make each other no offers until every person has had a turn."""
        cpus = {*range(len(self.players))} - self.people
        waiting = len(cpus) > 1 and self._person_awaits_first_turn()
        return Briefing(self.silenced | cpus if waiting else self.silenced, self.rounds_left())

    def _person_awaits_first_turn(self) -> bool:
        if self.state.round > self.state_at(0).round + 1:  # A position may begin in the middle of a round.
            return False
        return not self.people <= {
            move.seat
            for index, (before, move) in enumerate(self.history)
            if ends_gap(self.game, before, move, self.state_at(index + 1))
        }

    def passed(self, poll: Poll) -> None:
        """No bot wanted to move, so they are not asked the same again."""
        self._passed = poll.question

    def next_move(self) -> Move | None:
        """The move that comes by itself now. None if the game is over or waits for a person."""
        step = self.what_next()
        return step.move if isinstance(step, Due) else step.answer() if isinstance(step, Poll) else None

    def run(self, move_cap: int | None = None) -> None:
        """Play until a person must decide or the game ends: by its rules, a forfeit or the cap."""
        self.move_cap = move_cap or self.game.move_cap
        try:
            while (move := self.next_move()) is not None:
                self._enter(move, self.state.apply(move))
        except BotFault as fault:
            self.forfeit(fault)

    def _end(self, reason: Reason) -> None:
        self._ended = standings(self.game, self.state, reason, self.resigned())

    def forfeit(self, fault: BotFault) -> None:
        quitters = [fault.seat, *(seat for seat in self.resigned() if seat != fault.seat)]
        result = standings(self.game, self.state, "forfeit", quitters)
        self.fault = fault
        self._ended = result.model_copy(update={"forfeited": fault.seat, "fault": printable(fault)[:1000]})

    # Time

    def spend(self, seconds: float) -> None:
        """Run a timed game's clock."""
        if clock := self.header.clock:
            self.amend(clock=(clock := clock.model_copy(update={"used": round(clock.used + seconds, 3)})))
            if clock.finish_round and not clock.left and self.header.last_round is None:
                self.last_round()

    def stop_and_count(self) -> None:
        self.amend(last_round=0)

    def last_round(self) -> None:
        self.amend(last_round=max(self.state.round, 1))

    def add_time(self, seconds: float) -> None:
        """Lengthen the clock, or start one. It takes back a last round, but not time once it is called."""
        _check_timed(self.game)
        if clock := self.header.clock:
            limit = max(clock.limit, min(max(clock.limit, clock.used) + seconds, MAX_SECONDS))
            clock = clock.model_copy(update={"limit": float(limit), "extended": True})
        else:
            clock = Clock(limit=min(seconds, MAX_SECONDS), from_round=self.state.round)
        self.amend(clock=clock, last_round=None)

    @property
    def time_called(self) -> bool:
        call = self._time_call
        return bool(call and timing.is_up(self.header, self.state.round) and not self.state.is_legal(call))

    def rounds_left(self) -> float | None:
        if self.header.clock is None and self.header.last_round is None:
            return None
        return timing.rounds_left(self.header, self.state_at(0).round, self.state.round)

    # The floor

    def _kept_floor(self) -> Seat | None:
        if self.history and self.game.keeps_floor(move := self.history[-1][1]):
            return int(move.seat)
        return None

    @property
    def waiting_offer(self) -> Move | None:
        """The offer that is yet to be answered. Only the call of time can come in between."""
        last = next((move for _, move in reversed(self.history[-2:]) if move.seat != CHANCE), None)
        return last if last and self.game.is_offer(last) else None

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
    def seat_to_act(self) -> Seat:
        """Only while the game goes on, and chance is not to act."""
        return cast(Seat, self.state.to_act)

    def _asked(self) -> Seat:
        holder = self.floor_holder
        return self.seat_to_act if holder is None else holder

    @property
    def person_to_act(self) -> Seat | None:
        """The person whom the table waits for, once `next_move` has nothing."""
        return None if self.over or self._asked() not in self.people else self._asked()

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
        """Let a CPU play a person's seat, or give it `back`.

        A resignation is for good, and ends the game if it leaves one seat, or no person.
        """
        self.amend(handovers=[*self.header.handovers, Handover(move=len(self.history), seat=seat, why=why)])
        self.give_up_floor(seat)
        if why == "resign" and not self.over:
            left = [
                player
                for other, player in enumerate(self.players)
                if other not in self.resigned() and self.game.is_playing(self.state, other)
            ]
            if len(left) < 2 or all(player.level for player in left):
                self._end("forfeit")

    def bot(self, seat: Seat) -> Bot:
        """The seat's bot, or the CPU that stands in for its person."""
        if seat not in self.bots:
            player = self.players[seat]
            wanted = player.level or DEFAULT_LEVEL, DEFAULT_LEVEL
            level = next(filter(self.game.has_level, wanted), self.game.levels[-1])
            temperament = player.temperament if player.temperament in TEMPERAMENTS else None
            source = self.header.id if self.header.seed is None else self.header.seed
            self.bots[seat] = load_bot(
                self.game, level, seeded_number(source, "bot", seat) >> 32, temperament
            )
        return self.bots[seat]

    # Going back

    def undo(self, index: int) -> None:
        """Go back to just before this move. The seed gives the same draws again."""
        for state, move in self.history[index:]:
            if move.seat == CHANCE and move != self._time_call:
                self._draws[self.game.chance_kind(state)] -= 1
        self.state, move = self.history[index]
        # A new list, because a bot may still be reading the old one.
        self.history = self.history[:index]
        del self._notation[index:]
        self._ended = self.fault = self._passed = None
        self.floor_requests = [int(move.seat)] if move.seat not in (self.state.to_act, CHANCE) else []
        handovers = [
            entry.model_copy(update={"move": min(entry.move, index)}) for entry in self.header.handovers
        ]
        self.amend(undos=min(self.header.undos + 1, MAX_COUNT), handovers=handovers)


def _check_timed(game: AnyGame) -> None:
    if game.time_call() is None:
        raise GameError(N_("{game} cannot be played against a clock."), game=game.title)


def places_by(merits: Sequence[Any], quitters: Sequence[Seat]) -> list[int]:
    """Those who resigned or forfeited rank last whatever their merit, the earliest of them lowest."""
    ranks = [
        (quitters.index(seat) if seat in quitters else len(quitters), merit)
        for seat, merit in enumerate(merits)
    ]
    return [1 + sum(other > rank for other in ranks) for rank in ranks]


def standings(game: AnyGame, state: Any, reason: Reason, quitters: Sequence[Seat] = ()) -> Result:
    merits = [(seat in state.winners, merit) for seat, merit in enumerate(game.merits(state))]
    places = places_by(merits, quitters)
    winners = [seat for seat, place in enumerate(places) if place == 1]
    return Result(winners=winners, places=places, scores=list(game.scores(state)), reason=reason)
