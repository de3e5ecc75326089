"""A game told in lines: what happened, whose move it is, and the commands."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from engine.core.errors import BadNotation, GameError, IllegalMove
from engine.core.protocols import CHANCE, Seat
from tui.plain.console import Console, sentences
from tui.plain.dialogue import Dialogue, command_word, is_called, only_typed
from tui.play.questions import Choice, Draft, message
from tui.play.rule_changes import rule_changes
from tui.play.session import Session
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded
from tui.words.wording import listed, say, time_left

PAUSED = N_("The game is paused. Type pause to go on.")
_ANYWHERE = ("again", "back", "help", "quit")
"""The commands that work even where any text is an answer."""
RESTING_SECONDS = 0.5
"""Between moves while everyone here rests, in which a line brings them back."""


class PlainGame:
    """A session's display. What it asks stands on the dialogue's drafts, right after the session."""

    def __init__(self, session: Session, dialogue: Dialogue) -> None:
        self.session, self.dialogue, self.console = session, dialogue, dialogue.console
        self.narrator, self.narrator.cast.in_words = session.narrator, True
        self.tasks: set[asyncio.Task[None]] = set()
        self._asked: Draft | None = None
        self._told: list[Line] = []
        """Since the last decision here."""
        self._unsaid: list[Line] = []
        self._worded = session.shown
        """The moves before this one are said, or among the unsaid."""
        self._news = self._standing()
        self._waited: object = None

    # As the session's display

    @property
    def halted(self) -> bool:
        return self.session.paused

    @property
    def topic(self) -> str:
        return str(self.session.asker.state.phase)

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        self.dialogue.open(draft, instead_of)

    def dismiss(self, draft: Draft) -> None:
        self.dialogue.dismiss(draft)

    def quit(self) -> None:
        self.dismiss(self.dialogue.drafts[0])

    def redraw(self) -> None:
        self.dialogue.redraw()

    wake = redraw

    def jump(self) -> None:
        self.session.catch_up()
        self._worded = self.session.shown
        self._show(None)
        self.wake()

    def decided(self) -> None:
        self._told = []
        self.session.stop_asking()
        self._show(None)
        self.wake()

    def notice(self, words: Words | GameError, colour: str = "") -> None:
        if isinstance(words, GameError):
            words = self.narrator.tell(words.reason if isinstance(words, IllegalMove) else words)
        self.console.say(words)

    def flash(self, words: Words) -> None:
        self.notice(words)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self.tasks.add(task := self.dialogue.spawn(work))
        task.add_done_callback(self.tasks.discard)
        return task

    # Telling and asking

    def introduce(self) -> None:
        match, cast = self.session.match, self.narrator.cast
        players = [
            Line(cast.label(seat), Line(" (", kind, ")") if (kind := cast.kind(seat)) else "")
            for seat in range(len(match.players))
        ]
        now = match.state_at(self.session.length).round
        heading = say(
            "{game}, round {round}: {players}", game=_(match.game.title), round=now, players=listed(players)
        )
        rules = [change.sentence for change in rule_changes(match.game.name, match.header.options)]
        self.console.say(sentences([heading, *rules, _("Type help for the commands.")]))
        self.console.say(*self.session.introduction())

    async def catch_up(self) -> bool:
        """Tell what is new, and ask. True once it is time to listen."""
        session = self.session
        await self._tell()
        if not self.halted:
            if await session.advance():
                if session.asleep:
                    self._say_changes()
                    asyncio.get_running_loop().call_later(RESTING_SECONDS, self.wake)
                return session.asleep
            running = set(self.tasks)
            if session.over:
                self._flush()
            if session.ask_next():
                return False
            if session.over:
                await asyncio.gather(*self.tasks - running)
        if self.halted or session.asked or not self._more_is_coming():
            self._flush()
        self._say_changes()
        if not self.halted and (draft := session.instead() or session.asked) is not self._asked:
            self._show(draft)
        if self._asked is None and self._waited != (
            waiting := (session.shown, len(lines := session.waiting_lines()))
        ):
            self._waited = waiting
            self.console.say(sentences(lines))
        return True

    def _more_is_coming(self) -> bool:
        """A server sends the moves of a CPU and of chance one by one, which would break up their runs."""
        actor = self.session.asker.state.to_act
        return actor == CHANCE or (isinstance(actor, int) and bool(self.narrator.cast.kind(actor)))

    async def _tell(self) -> None:
        """A line for each player's turn."""
        session = self.session
        while session.shown < session.length:
            index = session.begin_telling()
            session.stop_asking()
            self._show(None)
            if await session.move_told(index) and session.speech:
                self._word()
                self._unsaid.append(self.narrator.quote(*session.speech))
            if session.match.game.begins_turn(session.match.state_at(index), session.asker.state):
                self._flush()

    def _word(self) -> None:
        """Remarks are left out, as they were said when they came."""
        session = self.session
        for passage in session.logbook.story(min(session.shown, session.length), self._worded):
            if not all(isinstance(event, self.narrator.details) for event in passage.events):
                self._unsaid.append(passage.line)
        self._worded = session.shown

    def _flush(self) -> None:
        self._word()
        if self._unsaid:
            self._told.append(Line.join(" ", self._unsaid))
            self.console.say(self._told[-1])
        self._unsaid = []

    def _standing(self) -> dict[object, Words]:
        """What a screen would keep in view, by what makes it worth saying again."""
        session, header = self.session, self.session.match.header
        found: dict[object, Words] = {}
        if header.clock:
            found["clock", header.clock.limit] = time_left(session.seconds_left() or 0)
        if header.last_round is not None and not session.match.over:
            found["last"] = _("This is the last round.")
        if session.asleep:
            found["asleep"] = _("A CPU plays for you. Press Enter to come back.")
        return found | ({"paused": _(PAUSED)} if session.paused else {})

    def _say_changes(self) -> None:
        before, self._news = self._news, self._standing() | self.session.reminders()
        self.console.say(*(words for key, words in self._news.items() if key not in before))
        if "paused" in before and not self.halted:
            self.dialogue.said = []

    def _show(self, draft: Draft | None) -> None:
        """What was opened over the last question goes with it, unclosed, as the decision is past."""
        drafts = self.dialogue.drafts
        if self._asked in drafts:
            first = drafts.index(self._asked)
            sessions = (at for at in range(first + 1, len(drafts)) if isinstance(drafts[at], Session))
            del drafts[first : next(sessions, None)]
        self._asked, self.dialogue.said = draft, []
        if draft and self.session in drafts:
            drafts.insert(drafts.index(self.session) + 1, draft)
            draft.front = self
            draft.opened()

    @property
    def finished(self) -> bool:
        """A pipe is not asked what to do after the result, since its lines were meant for the game."""
        session = self.session
        return session.over and self._asked is session.asked is not None and not self.console.interactive

    # Lines

    def commands(self) -> list[Choice]:
        # Online, the lobby goes too, where a pipe's further lines would join a table.
        leave = self.session.quit if self.dialogue.live else self.session.leave
        return [
            *self.session.ask().choices,
            Choice(N_("again"), self._again, _("the last events and the question again")),
            Choice(N_("back"), self._back, _("leave a list")),
            Choice(N_("help"), self._help, _("this list")),
            Choice(N_("quit"), leave, _("leave the table")),
        ]

    def obey(self, line: str) -> None:
        session, dialogue, top = self.session, self.dialogue, self.dialogue.drafts[-1]
        word, _space, rest = line.replace("\u3000", " ").partition(" ")
        word = "help" if folded(line) == "?" else folded(word)
        question = None if top is session else top.ask()
        named = [*self.commands(), *(question.choices if question and session.over else ())]
        command = next((it for it in named if is_called(it, word)), None)
        opened = top not in (session, self._asked)
        may_be_text = rest or not command or command.id not in _ANYWHERE
        if question and opened and only_typed(question) and may_be_text:
            if not dialogue.answer(question, line):
                self._back()
        elif command:
            dialogue.command(command, rest.strip())
        elif session.asleep and not opened:
            self.open(session.come_back(session.resting))
        elif self.halted and not opened:
            raise GameError(PAUSED)
        elif question is None and not self.console.interactive:
            self.console.hold(line)
        elif question is None:
            raise GameError(N_("It is not your move. Type help for the commands."))
        elif not opened and session.asking is not None and self._names_its_seat(folded(line)):
            self._play(session.asking, folded(line))
        elif dialogue.answer(question, line):
            pass
        elif not line and opened:
            self._back()
        elif not line or folded(line).isdecimal() or session.asking is None or session.instead():
            raise dialogue.not_an_answer(question)
        else:
            self._play(session.asking, folded(line))

    def _names_its_seat(self, text: str) -> bool:
        """Notation such as `0 take 2`, which is not the entry 0 with more behind it."""
        with suppress(BadNotation):
            return text[:1].isdecimal() and bool(self.session.match.game.parse(text))
        return False

    def _play(self, seat: Seat, text: str) -> None:
        asker = self.session.asker
        try:
            asker.play(asker.read_move(seat, text))
        except BadNotation:
            verbs = {move.verb for _state, move in self.session.match.history}
            # An auction can have millions of bids.
            verbs.update(move.verb for move in asker.state.legal_moves(seat)[:1000])
            if text[0].isdigit() or text.split()[0] in verbs:
                raise
            template = N_("{text:quoted} is no command and no move. Type help for the commands.")
            raise GameError(template, text=text) from None

    def _help(self) -> Draft:
        intro = _("Answer with a number, or with Enter for the obvious choice. Move notation works too.")
        return message(intro, [Line(command_word(it), ": ", it.help or it.words) for it in self.commands()])

    def _again(self) -> None:
        self.console.say(*self._told)
        self.dialogue.said = []

    def _back(self) -> None:
        if (top := self.dialogue.drafts[-1]) not in (self.session, self._asked):
            self.dismiss(top)
        self.dialogue.said = []


class PlainFront(Dialogue):
    """A dialogue in which a session is played."""

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._games: dict[Draft, PlainGame] = {}

    @property
    def game(self) -> PlainGame | None:
        return next(reversed(self._games.values()), None)

    def begin(self, draft: Draft) -> None:
        if not isinstance(draft, Session):
            return super().begin(draft)
        draft.front = draft.display = self._games[draft] = game = PlainGame(draft, self)
        game.introduce()
        draft.opened()
        return game.jump()

    def end(self, draft: Draft) -> None:
        super().end(draft)
        if game := self._games.pop(draft, None):
            for task in [*game.tasks]:
                task.cancel()
            self.console.say(*game.session.farewell())
            self.said = []

    def notice(self, words: Words | GameError, colour: str = "") -> None:
        (self.game.notice if self.game else super().notice)(words)

    async def step(self) -> None:
        game = self.game
        if game is None or (await game.catch_up() and game is self.game):
            if game and game.finished:
                result = self.drafts[-1].ask()
                self.console.say(result.title, *result.lines)
                self.dismiss(self.drafts[0] if self.live else game.session)
            else:
                await super().step()

    def put(self) -> None:
        if not isinstance(self.drafts[-1], Session):
            super().put()

    def obey(self, line: str) -> None:
        (self.game.obey if self.game else super().obey)(line)


def run_plain(first: Draft) -> None:
    """The end of the input and a signal both leave in good order."""
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], signal.default_int_handler)
    with suppress(EOFError, KeyboardInterrupt):
        asyncio.run(PlainFront(Console()).run(first))
