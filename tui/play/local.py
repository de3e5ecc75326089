"""A game played on this machine, saved as it goes."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from secrets import randbelow
from time import monotonic

from engine.bot_process import ProcessBot
from engine.core.errors import BadFile
from engine.core.phrases import Remark
from engine.core.protocols import Move, Seat
from engine.match import Due, Match
from engine.polling import BotFault, Poll
from engine.record import MAX_COUNT, Why, names_user_bot, new_id
from engine.record_file import open_match
from engine.stats.ratings import marks
from engine.storage.games_folder import GamesFolder
from engine.storage.saving import SaveFile
from tui.play.advice import hint
from tui.play.autosave import AutoSave, new_path, save_copy
from tui.play.latest import claim, current_file, remember
from tui.play.questions import Choice, Draft, Notice, Prompt, Question, confirm, message
from tui.play.routes import lazily
from tui.play.session import Session
from tui.play.table_keys import ABANDON, HINT, REDO, REMATCH, SAVE_ELSEWHERE, UNDO
from tui.play.thinking import answer
from tui.play.undo import UndoStack
from tui.prefs.folders import games_folder, typed_path
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Words, styled
from tui.words.wording import say, tell

TICK_SECONDS = 0.5
RETRY_SECONDS = 2.0
SHARING_SECONDS = 0.25
"""The moves that come by themselves within this time share one save."""


def new_seed() -> int:
    return randbelow(10**12)


class LocalSession(Session):
    assists = True

    _hinted: tuple[object, Remark | None] = None, None
    """The state in which the last hint was given, and its reason."""

    def __init__(self, match: Match, file: SaveFile | None) -> None:
        super().__init__(match)
        self.saver = AutoSave(match, file) if file else None
        self.undo_stack = UndoStack(match)
        self._clock: asyncio.Task[None] | None = None
        self._save_due: asyncio.TimerHandle | None = None
        # Without a seed, undoing or reloading would roll again.
        if match.header.seed is None:
            match.amend(seed=new_seed())
        if match.header.id is None:
            match.amend(id=new_id())

    @classmethod
    def begin(cls, match: Match, path: Path | None = None) -> "LocalSession":
        """A game that has no file yet."""
        return cls(match, claim(path or new_path(match), new=True))

    @classmethod
    def resume(cls, path: Path) -> "LocalSession":
        path = current_file(path)
        file = claim(path) if path.exists() else None
        try:
            match = open_match(path)
            kind = lazily("challenges.kinds:session_kind")(match) if match.header.challenge else cls
            session: LocalSession = kind(match, file)
            return session
        except BadFile:
            if file:
                file.close()
            raise

    def rematch(self) -> "LocalSession":
        old, header, clock = self.match, self.match.header, self.match.header.clock
        bots = {seat: bot.again() for seat, bot in old.bots.items() if isinstance(bot, ProcessBot)}
        match = Match.new(old.game, old.players, header.options, position=header.position, bots=bots)
        if clock and clock.from_round is None:
            match.amend(clock=clock.model_copy(update={"used": 0.0, "extended": None}))
        return self.begin(match)

    @property
    def file(self) -> SaveFile | None:
        return self.saver.file if self.saver else None

    @property
    def own_seats(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.match.players) if player.level is None]

    def opened(self) -> None:
        match = self.match
        if saver := self.saver:
            if later := GamesFolder(games_folder()).out_of_reach(saver.file.path):
                template = N_("This is an older copy. The later moves are in {file}, which cannot be found.")
                self.display.notice(say(template, file=later), "gold")
            saver.leave_temporary_folder()
            remember(saver.file.path)
        if match.over:
            return
        for seat in self.resting:
            match.hand_over(seat, "back")
        for seat, player in enumerate(match.players):
            if player.level and names_user_bot(player.level) and seat not in match.bots:
                match.hand_over(seat, "stand-in")
                template = N_("A CPU stands in for the bot {bot:quoted}. To load it, resume with --bot.")
                self.display.notice(say(template, bot=player.level), "gold")
        self._start_clock()
        self.save()

    def closed(self) -> None:
        for bot in self.match.bots.values():
            if isinstance(bot, ProcessBot):
                bot.process.close()
        if self._save_due:
            self._save_due.cancel()
        if self.saver:
            if self.match.header.clock and not self.match.over and not self.saver.abandoned:
                self.saver.save()
            self.saver.close()

    # Saving

    def save(self) -> None:
        if self._save_due:
            self._save_due.cancel()
            self._save_due = None
        if not (saver := self.saver):
            return
        path, failing = saver.file.path, saver.fault
        saver.save()
        if saver.fault and not failing:
            template = N_("The game could not be saved, but play goes on. {cause}")
            self.display.notice(say(template, cause=saver.fault))
            self.display.spawn(self._keep_trying(saver))
        if saver.file.path != path:
            remember(saver.file.path)
            template = N_("Something else changed the saved game, so this one is now saved as {file}.")
            self.display.notice(say(template, file=saver.file.path), "gold")

    def _save_soon(self, saver: AutoSave) -> None:
        saver.behind, loop = True, asyncio.get_running_loop()
        self._save_due = self._save_due or loop.call_later(SHARING_SECONDS, self.save)

    async def _keep_trying(self, saver: AutoSave) -> None:
        while saver.fault:
            await asyncio.sleep(RETRY_SECONDS)
            saver.retry()

    def status(self) -> Words:
        return styled(_("not saved"), "bold bad") if self.saver and self.saver.fault else ""

    def menu_choices(self) -> list[Choice]:
        ask = _("Every move is saved already. Name a new file, and the game is saved there too.")
        prompt = partial(Prompt, _("Save as"), ask, self._save_as, f"{self.match.game.name}.json")
        return [*self.ending_choices(), Choice(N_("save"), prompt, _("Save as"))]

    def _save_as(self, name: str) -> Notice:
        path = typed_path(name, ".json")
        if self.saver and self.saver.retry():  # Then this is the only file with the latest moves.
            self.saver.move_to(path)
        else:
            save_copy(self.match, path)
        return Notice(say("Saved as {file}.", file=path.absolute()), "good")

    def unsaved(self, go: Callable[[], object]) -> Draft | None:
        if not ((saver := self.saver) and saver.retry()):
            return None

        def save_at(name: str) -> object:
            saver.move_to(typed_path(name, ".json"))
            return go()

        def abandon() -> object:
            saver.give_up()
            return go()

        where = str(new_path(self.match, Path.home()))
        lines: list[Words] = [
            say("The game could not be saved. {cause}", cause=saver.fault),
            _("If you leave now, the latest moves are lost."),
        ]
        choices = [
            Choice("again", go, _("Try again"), closes=True),
            Choice(
                SAVE_ELSEWHERE,
                partial(Prompt, _("Save elsewhere"), _("Name a new file."), save_at, where, 1000),
            ),
            Choice(ABANDON, abandon, commits=True),
        ]
        return Question("not-saved", _("Not saved"), lines, choices, "again", "bad")

    def farewell(self) -> list[Words]:
        kept = self.saver and not self.saver.abandoned
        return [say("Saved as {file}.", file=self.file.path)] if self.file and kept else []

    # Moves

    async def advance(self) -> bool:
        match, was_over = self.match, self.match.over
        match.silenced = frozenset() if settings.cpu_offers else match.people
        step = match.what_next()
        move = step.move if isinstance(step, Due) else None
        if isinstance(step, Poll):
            poll = step.detached()
            try:
                move = await answer(match, poll)
            except BotFault as fault:
                match.forfeit(fault)
            else:
                step = match.what_next()
                if self.display.halted or not isinstance(step, Poll) or step.question != poll.question:
                    return True  # Something changed while the bots thought, so they are asked again.
        if move is not None:
            match.play(move)
        if match.over != was_over or (move is None and self._save_due):
            self.save()
        elif move is not None and self.saver:
            self._save_soon(self.saver)
        return move is not None

    def submit(self, moves: Sequence[Move], asked: bool = True) -> None:
        self.check(moves)
        start = len(self.match.history)
        for move in moves:
            self.match.play(move)
        self.undo_stack.note(range(start, len(self.match.history)), asked)
        self.save()

    def move_unasked(self, seat: Seat) -> bool:
        return not self.undo_stack.can_redo and super().move_unasked(seat)

    def ask_floor(self, seat: Seat) -> None:
        self.match.ask_floor(seat)

    def give_up_floor(self, seat: Seat) -> None:
        self.match.give_up_floor(seat)

    def hand_over(self, seat: Seat, why: Why) -> None:
        self.match.hand_over(seat, why)
        self.save()

    # Undo and hints

    def choices(self) -> list[Choice]:
        stack = self.undo_stack
        return [
            Choice(
                N_("undo"),
                partial(self._warn, _("Undo"), self.undo),
                key=UNDO,
                help=_("take your last decision back"),
                why_not=_("There is nothing to take back.") if stack.last() is None else None,
            ),
            Choice(
                N_("redo"),
                self.redo,
                key=REDO,
                help=_("make it again"),
                why_not=None if stack.can_redo else _("There is nothing to play again."),
            ),
            Choice(
                N_("hint"),
                partial(self._warn, _("Hint"), self.hint),
                key=HINT,
                help=_("a strong player's move, and why"),
                why_not=_("It is not your move. Type help for the commands.")
                if self.asking is None
                else None,
            ),
            *super().choices(),
        ]

    def cost_of_help(self) -> list[Words]:
        return [_("After an undo or a hint, this game will not count for the ratings.")]

    def _warn(self, name: str, run: Callable[[], object]) -> object:
        return run() if marks(self.match) else confirm(name, self.cost_of_help(), name, run)

    def undo(self) -> Notice:
        move = self.undo_stack.undo()
        return self._rewritten(N_("Taken back for {seat:player}: {move}"), len(self.match.history), move)

    def redo(self) -> Notice:
        at = len(self.match.history)
        return self._rewritten(N_("Played again for {seat:player}: {move}"), at, self.undo_stack.redo())

    def _rewritten(self, template: str, at: int, move: Move) -> Notice:
        self.save()
        self.display.jump()
        words = self.narrator.move(self.match.state_at(at), move)
        return Notice(self.narrator.say(template, seat=move.seat, move=words))

    async def hint(self) -> Draft | None:
        """Nothing, if the game has moved on meanwhile."""
        state = self.match.state
        lines, why = await hint(self.match, self.own_seat, self.narrator)
        if self.match.state is not state:
            return None
        self.match.amend(hints=min(self.match.header.hints + 1, MAX_COUNT))
        self.save()
        self._hinted = state, why
        return message(_("Hint"), lines)

    def reason_shown(self) -> Remark | None:
        state, why = self._hinted
        return why if state is self.match.state else None

    # The end

    def ended(self) -> None:
        super().ended()
        if fault := self.match.fault:
            where = [say("The record that shows it: {file}", file=self.file.path)] if self.file else []
            self.display.open(message(_("A bot has forfeited"), [tell(fault), *where]))

    def result_choices(self) -> list[Choice]:
        return [Choice(REMATCH, self._play_again, commits=True), *super().result_choices()]

    def _play_again(self) -> Draft | None:
        if (question := self.unsaved(self._play_again)) is None:
            self.go_on_to(self.rematch())
        return question

    # Time

    def stop_and_count(self) -> None:
        self.match.stop_and_count()
        self._retimed()

    def last_round(self) -> None:
        self.match.last_round()
        self._retimed()

    def add_minutes(self, minutes: int) -> None:
        self.match.add_time(minutes * 60)
        self._start_clock()
        self._retimed()

    def _retimed(self) -> None:
        self.save()
        self.display.wake()

    def _start_clock(self) -> None:
        if self.match.header.clock and not self._clock:
            self._clock = self.display.spawn(self._run_clock())

    async def _run_clock(self) -> None:
        while self.seconds_left() and not self.match.over:
            ticked = monotonic()
            await asyncio.sleep(TICK_SECONDS)
            if not (self.display.halted or self.match.over):
                # After a much longer tick, the program was suspended or the machine asleep.
                self.match.spend(min(monotonic() - ticked, 2 * TICK_SECONDS))
                self.display.redraw()
        self._clock = None
        self._retimed()
