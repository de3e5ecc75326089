"""A game played on this machine, saved after every move."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from secrets import randbelow
from time import monotonic

from engine.bot_process import ProcessBot
from engine.core.errors import BadFile
from engine.core.protocols import Move, Seat
from engine.match import Due, Match
from engine.polling import BotFault, Poll
from engine.record import MAX_COUNT, Why, names_user_bot, new_id
from engine.record_file import open_match
from engine.stats.ratings import marks
from engine.storage.games_folder import GamesFolder
from engine.storage.saving import SaveFile
from tui.play.advice import hint
from tui.play.autosave import AutoSave, new_path
from tui.play.background import in_background
from tui.play.latest import claim, current_file, remember
from tui.play.session import Session
from tui.play.undo import UndoStack
from tui.prefs.folders import games_folder
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say, tell

TICK_SECONDS = 0.5
RETRY_SECONDS = 2.0
UNRATES = N_("After an undo or a hint, this game will not count for the ratings.")


def new_seed() -> int:
    return randbelow(10**12)


class LocalSession(Session):
    assists = True

    def __init__(self, match: Match, file: SaveFile | None) -> None:
        super().__init__(match)
        self.saver = AutoSave(match, file) if file else None
        self.undo_stack = UndoStack(match)
        self._clock: asyncio.Task[None] | None = None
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
            return cls(open_match(path), file)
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
        if self.saver:
            if self.match.header.clock and not self.match.over and not self.saver.abandoned:
                self.saver.save()
            self.saver.close()

    # Saving

    def save(self) -> None:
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

    async def _keep_trying(self, saver: AutoSave) -> None:
        while saver.fault:
            await asyncio.sleep(RETRY_SECONDS)
            saver.retry()

    def status(self) -> Words:
        return styled(_("not saved"), "bold bad") if self.saver and self.saver.fault else ""

    # Moves

    async def advance(self) -> bool:
        match, was_over = self.match, self.match.over
        match.silenced = frozenset() if settings.cpu_offers else match.people
        step = match.what_next()
        move = step.move if isinstance(step, Due) else None
        if isinstance(step, Poll):
            poll = step.detached()
            try:
                move = await in_background(poll.answer)
            except BotFault as fault:
                match.forfeit(fault)
            else:
                step = match.what_next()
                if self.display.halted or not isinstance(step, Poll) or step.question != poll.question:
                    return True  # Something changed while the bots thought, so they are asked again.
        if move is not None:
            match.play(move)
        if move is not None or match.over != was_over:
            self.save()
        return move is not None

    def forfeit_report(self) -> list[Line]:
        if self.match.fault is None:
            return []
        where = [say("The record that shows it: {file}", file=self.file.path)] if self.file else []
        return [tell(self.match.fault), *where]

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

    # Help

    @property
    def rated(self) -> bool:
        """Whether an undo or a hint would cost the game its rating."""
        return not marks(self.match)

    def undo(self) -> Line:
        """Says what it has taken back."""
        if (move := self.undo_stack.undo()) is None:
            return say("There is nothing to take back.")
        return self._rewritten(N_("Taken back for {seat:player}: {move}"), len(self.match.history), move)

    def redo(self) -> Line:
        at = len(self.match.history)
        if (move := self.undo_stack.redo()) is None:
            return say("There is nothing to play again.")
        return self._rewritten(N_("Played again for {seat:player}: {move}"), at, move)

    def _rewritten(self, template: str, at: int, move: Move) -> Line:
        self.save()
        self.display.jump()
        return self.narrator.say(
            template, seat=move.seat, move=self.narrator.move(self.match.state_at(at), move)
        )

    async def hint(self, seat: Seat) -> list[Line]:
        """Nothing, if the game has moved on meanwhile."""
        state = self.match.state
        lines = await hint(self.match, seat, self.narrator)
        if self.match.state is not state:
            return []
        self.match.amend(hints=min(self.match.header.hints + 1, MAX_COUNT))
        self.save()
        return lines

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
