"""A game told in lines: what happened, whose move it is, and the numbered answers."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, NamedTuple

from engine.core.errors import BadNotation, GameError, IllegalMove
from engine.core.protocols import Seat
from engine.core.timing import MOST_MINUTES
from tui.plain.console import Console, chosen, not_an_answer, sentences, yes_or_no
from tui.play.asker import Answer, Query, Question
from tui.play.books import read_out, sections
from tui.play.ending import RESIGNING, STOPPING, headline, how_it_ended
from tui.play.questions import Draft
from tui.play.rule_changes import rule_changes
from tui.play.session import Session
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded
from tui.words.wording import listed, say, time_left

LOG_MOVES = 12

Reply = Sequence[Words] | Question | None


class Command(NamedTuple):
    name: str
    help: str
    run: Callable[[str], Reply]
    """Gets the rest of the line, as typed."""


class PlainGame:
    def __init__(self, session: Session, console: Console) -> None:
        self.session, self.console = session, console
        session.display = self
        self.narrator, self.asker = session.narrator, session.asker
        self.narrator.cast.in_words = True
        self.changes = rule_changes(session.match.game.name, session.match.header.options)
        self.questions: list[Question] = []
        """What the player is asked, and over it whatever they have opened."""
        self.acting: Seat | None = None
        self.last_asked: Seat | None = None
        self.leaving = False
        self.busy: asyncio.Task[None] | None = None
        """What must be finished before the next line is read."""
        self._asked_at: object = None
        self._told: list[Line] = []
        """Since the last decision here."""
        self._unsaid: list[Line] = []
        self._next: Callable[[], Question | None] | None = None
        self._wants_floor: set[Seat] = set()
        self._work = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    # As the session's display

    @property
    def halted(self) -> bool:
        return self.session.paused

    def wake(self) -> None:
        self._work.set()

    def jump(self) -> None:
        self.session.catch_up()
        self._asked_at = self._next = None
        self.wake()

    def decided(self) -> None:
        self._told, self.questions, self._asked_at = [], [], None

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        raise NotImplementedError

    def dismiss(self, draft: Draft) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        pass

    def notice(self, words: Words | GameError, colour: str = "") -> None:
        if isinstance(words, GameError):
            words = self.narrator.tell(words.reason if isinstance(words, IllegalMove) else words)
        self.console.say(words)

    flash = notice

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    # The loop

    async def run(self) -> None:
        """Until the game ends or the player leaves. The end of the input raises `EOFError`."""
        try:
            self.introduce()
            self.session.opened()
            self.jump()
            while not self.leaving:
                self._work.clear()
                await self._tell()
                if not self.halted and await self.session.advance():
                    continue
                if self.is_over():
                    self.console.say(*self.result())
                    return
                if self._ask():
                    await self._listen()
        finally:
            for task in [*self._tasks]:
                task.cancel()
            self.session.closed()

    def is_over(self) -> bool:
        return self.session.match.over and self.session.shown == self.session.length

    def introduce(self) -> None:
        match, cast = self.session.match, self.narrator.cast
        players = [
            Line(cast.label(seat), Line(" (", kind, ")") if (kind := cast.kind(seat)) else "")
            for seat in range(len(match.players))
        ]
        template = N_("{game}, round {round}: {players}")
        now = match.state_at(self.session.length).round
        heading = say(template, game=_(match.game.title), round=now, players=listed(players))
        rules = [change.sentence for change in self.changes]
        self.console.say(sentences([heading, *rules, _("Type help for the commands.")]))

    async def _tell(self) -> None:
        """A line for each player's turn."""
        session = self.session
        while session.shown < session.length:
            index = session.begin_telling()
            events = session.match.events_at(index)
            for event, sentence in zip(events, session.logbook.by_event(index), strict=True):
                self._unsaid += (
                    [sentence] if sentence and not isinstance(event, self.narrator.details) else []
                )
            if await session.move_told(index) and session.speech:
                self._unsaid.append(self.narrator.quote(*session.speech))
            if session.match.game.begins_turn(session.match.state_at(index), self.asker.state):
                self.flush()
                for seat in self._wants_floor - {self.asker.state.turn}:
                    session.ask_floor(seat)
                    self._wants_floor.discard(seat)

    def flush(self) -> None:
        if self._unsaid:
            self._told.append(Line.join(" ", self._unsaid))
            self.console.say(self._told[-1])
        self._unsaid = []

    def _ask(self) -> bool:
        """Put the question, if it is a new one. False if a move was played for the person instead."""
        session, seat = self.session, self.session.acting()
        if seat is not None and not self.halted and session.move_unasked(seat):
            return False
        self.flush()
        if not self.halted and self._asked_at != (asked_at := (seat, session.shown)):
            more = self._next() if self._next and seat == self.last_asked else None
            self.questions = [*filter(None, [self.question(seat), more])]
            self._asked_at, self.acting = asked_at, seat
            if seat is not None:
                self.last_asked, self._next = seat, None
            self._put()
        if seat is None:
            self.while_waiting()
        return True

    def while_waiting(self) -> None:
        """Nobody here is asked."""

    def question(self, seat: Seat | None) -> Question | None:
        return None if seat is None else self.asker.question(seat)

    def _put(self) -> None:
        if self.questions:
            self.console.put(self.questions[-1])

    async def _listen(self) -> None:
        if self.busy and not self.busy.done():
            await self.busy
        elif (line := await self.console.read(self._work)) is not None:
            try:
                self._obey(line)
            except GameError as error:
                self.notice(error)

    def _obey(self, line: str) -> None:
        text, question = folded(line), self.questions[-1] if self.questions else None
        word, _space, rest = line.replace("\u3000", " ").partition(" ")
        names = {folded(name): it for it in self.commands() for name in (it.name, _(it.name))}
        if command := names.get("help" if text == "?" else folded(word)):
            self._reply(command.run(rest.strip()))
        elif self.halted:
            raise GameError(N_("The game is paused. Type pause to go on."))
        elif question is None and not self.console.interactive:
            self.console.hold(line)
        elif question is None:
            raise GameError(N_("It is not your move. Type help for the commands."))
        elif answer := chosen(question, text):
            self._give(answer)
        elif not text and self.questions[1:]:
            self._back()
        elif question.read and (self.questions[1:] or text.isdecimal()):
            self._give(question.read(text))
        elif not text or text.isdecimal() or self.acting is None:
            raise not_an_answer(question)
        else:
            self._give(Answer("", [self._read_move(self.acting, text)]))

    def _read_move(self, seat: Seat, text: str) -> Any:
        try:
            return self.asker.read_move(seat, text)
        except BadNotation:
            verbs = {move.verb for _state, move in self.session.match.history}
            # An auction can have millions of bids.
            verbs.update(move.verb for move in self.asker.state.legal_moves(seat)[:1000])
            if text[0].isdigit() or text.split()[0] in verbs:
                raise
            template = N_("{text:quoted} is no command and no move. Type help for the commands.")
            raise GameError(template, text=text) from None

    def _give(self, answer: Answer) -> None:
        if answer.highest_bid is not None and self.acting is not None:
            self.session.bid_up_to(self.acting, answer.highest_bid)
        if answer.moves:
            self.session.submit(answer.moves)
            self._told, self._next = [], answer.then
        elif answer.then and (more := answer.then()):
            self._reply(more)
            return
        self.questions, self._asked_at = [], None

    def _reply(self, reply: Reply) -> None:
        if isinstance(reply, Question):
            self.questions.append(reply)
            self._put()
        elif reply:
            self.console.say(*reply)

    def result(self) -> list[Words]:
        self.flush()
        match, narrator = self.session.match, self.narrator
        if (result := match.result) is None:
            return []
        ranked = sorted(range(len(result.places)), key=result.places.__getitem__)
        return [
            sentences([headline(result, narrator), how_it_ended(match, narrator)]),
            *(
                Line(
                    f"{result.places[seat]}. ",
                    narrator.cast.label(seat),
                    " ",
                    narrator.score(result.scores[seat]),
                )
                for seat in ranked
            ),
        ]

    # Commands

    @property
    def own_seat(self) -> Seat:
        """Whom "me" means."""
        seats = [self.last_asked, *self.session.own_seats, self.asker.state.turn]
        return next(seat for seat in seats if seat is not None)

    def commands(self) -> list[Command]:
        session = self.session
        found = [
            Command(query.name, query.help, partial(self._query, query)) for query in self.asker.queries()
        ]
        found += [
            Command(N_("again"), N_("the last events and the question again"), self._again),
            Command(N_("log"), N_("earlier events; add a number of moves"), self._log),
            Command(N_("rules"), N_("the rules for this moment; add a chapter's number"), self._rules),
            Command(N_("back"), N_("leave a list"), lambda _text: self._back()),
        ]
        if session.seconds_left() is not None:
            found.append(Command(N_("time"), N_("the time left"), self.clock))
        if session.seats and self.asker.has_floor:
            found.append(
                Command(N_("floor"), N_("act before the next player rolls; add a name"), self._floor)
            )
        if session.seats:
            found.append(Command(N_("pause"), N_("stop the clock, or go on"), self._pause))
            found.append(Command(N_("resign"), N_("give up"), self._resign))
        return [
            *found,
            *self.own_commands(),
            Command(N_("help"), N_("this list"), self._help),
            Command(N_("quit"), N_("leave the table"), self.quit),
        ]

    def own_commands(self) -> list[Command]:
        return []

    def ending_commands(self) -> list[Command]:
        """Online each is a proposal, and the session tells what comes of it."""
        return [
            Command(N_("stop"), N_("end the game now, and count"), self._stop),
            Command(N_("last"), N_("make this the last round"), self._last_round),
            Command(N_("minutes"), N_("add time, as in: minutes 10"), self._add_time),
        ]

    def _stop(self, _text: str) -> Reply:
        return yes_or_no(_(STOPPING), _("Stop and count"), self.session.stop_and_count)

    def _last_round(self, _text: str) -> Reply:
        self.session.last_round()
        return None if self.session.match.header.last_round is None else [_("This is the last round.")]

    def _add_time(self, text: str) -> Reply:
        if not (text.isdecimal() and 1 <= int(text) <= MOST_MINUTES):
            raise GameError(N_("Give a whole number from {least} to {most}."), least=1, most=MOST_MINUTES)
        before = self.session.match.header.clock
        self.session.add_minutes(int(text))
        return None if self.session.match.header.clock == before else self.clock("")

    def _query(self, query: Query, text: str) -> Reply:
        return query.run(self.own_seat, folded(text))

    def _help(self, _text: str) -> Reply:
        intro = _("Answer with a number, or with Enter for the obvious choice. Move notation works too.")
        return [intro, *(Line(command.name, ": ", _(command.help)) for command in self.commands())]

    def _again(self, _text: str) -> None:
        self.console.say(*self._told)
        self._put()

    def _back(self) -> None:
        del self.questions[max(len(self.questions) - 1, self.question(self.acting) is not None) :]
        self._put()

    def _log(self, text: str) -> Reply:
        shown, log = self.session.shown, self.session.logbook
        first = max(shown - (int(text) if text.isdecimal() else LOG_MOVES), 0)
        lines = [Line.join(" ", log.sentences(index)) for index in range(first, shown)]
        return lines or [_("Nothing has happened yet.")]

    def _rules(self, text: str) -> Reply:
        book = sections(self.session.match.game.name, self.changes)
        if text.isdecimal() and 1 <= int(text) <= len(book):
            return read_out(book[int(text) - 1])
        now = next((part for part in book if self.asker.state.phase in part.topics), book[0])
        chapters = Line.join("; ", [Line(number, " ", part.title) for number, part in enumerate(book, 1)])
        return [*([] if text else read_out(now)), say("Chapters: {chapters}.", chapters=chapters)]

    def clock(self, _text: str) -> Reply:
        return [time_left(self.session.seconds_left() or 0)]

    def _floor(self, name: str) -> Reply:
        seat = self.asker.seat_named(folded(name), self.own_seat)
        if seat not in self.session.seats:
            raise GameError(N_("That move is not yours to make."))
        if seat == self.acting or (self.acting is None and seat == self.asker.state.turn):
            self._wants_floor.add(seat)
        else:
            self.session.ask_floor(seat)
        return [self.narrator.say("The table will stop for {seat:player}.", seat=seat)]

    def _pause(self, _text: str) -> Reply:
        self.session.toggle_pause()
        self._asked_at = None
        return [_("The game is paused. Type pause to go on.")] * self.session.paused

    def _resign(self, name: str) -> Reply:
        seat = self.asker.seat_named(folded(name), self.own_seat)
        if seat not in self.session.seats:
            raise GameError(N_("That move is not yours to make."))
        warning = self.narrator.say(RESIGNING, seat=seat)
        return yes_or_no(warning, _("Resign"), partial(self.session.hand_over, seat, "resign"))

    def quit(self, _text: str) -> Question | None:
        self.leaving = True
        return None
