"""A game played on this machine, saved after every move."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from secrets import randbelow
from time import monotonic

from engine.core.errors import BadFile
from engine.core.protocols import Move, Seat
from engine.match import Due, Match
from engine.polling import BotFault, Poll
from engine.record import names_user_bot, new_id, now
from engine.record_file import open_match
from engine.storage.games_folder import GamesFolder
from engine.storage.saving import SaveFile, unused_path
from tui.kit.background import in_background
from tui.kit.dialogs import Message, Prompt
from tui.kit.field import TextField
from tui.kit.form import Command, Row
from tui.kit.keys import CONFIRM, Action, Key
from tui.kit.text import Words, styled
from tui.kit.wording import say, tell
from tui.play.latest import remember
from tui.play.session import Session
from tui.prefs.folders import games_folder, typed_path
from tui.prefs.i18n import N_, _
from tui.prefs.settings import settings
from tui.table.page import Table

REPLAY = Key("table.replay", "r", N_("Replay"))


def new_seed() -> int:
    return randbelow(10**12)


def claim(path: Path, *, new: bool = False) -> SaveFile:
    return GamesFolder(games_folder()).claim(path, new=new)


def new_save_file(match: Match) -> SaveFile:
    """A file in the user's games folder. Nothing from a record enters its name."""
    name = f"{match.game.name}-{datetime.now():%Y%m%d-%H%M%S}-{new_id()[:6]}.json"
    return claim(unused_path(games_folder() / name))


class LocalSession(Session):
    assists = True

    def __init__(self, match: Match, file: SaveFile | None) -> None:
        super().__init__(match)
        self.file = file
        self.save_fault: BadFile | None = None
        self._decisions: list[range] = []
        self._ticked = monotonic()
        # Without a seed, undoing or reloading would roll again.
        if match.header.seed is None:
            match.amend(seed=new_seed())
        if match.header.id is None:
            match.amend(id=new_id())

    @classmethod
    def begin(cls, match: Match, path: Path | None = None) -> "LocalSession":
        """A game that has no file yet."""
        return cls(match, claim(path, new=True) if path else new_save_file(match))

    @classmethod
    def resume(cls, path: Path) -> "LocalSession":
        file = claim(path) if path.exists() else None
        try:
            return cls(open_match(path), file)
        except BadFile:
            if file:
                file.close()
            raise

    @property
    def own_seats(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.match.players) if player.level is None]

    def opened(self) -> None:
        match = self.match
        if self.file:
            remember(self.file.path)
        if match.over:
            return
        for seat in self.resting:
            match.hand_over(seat, "back")
        for seat, player in enumerate(match.players):
            if player.level and names_user_bot(player.level) and seat not in match.bots:
                match.hand_over(seat, "stand-in")
                template = N_("A CPU stands in for the bot {bot:quoted}. To load it, resume with --bot.")
                self.table.notice(say(template, bot=player.level), "gold")
        if match.header.clock:
            self.table.spawn(self._run_clock())
        self.save()

    def closed(self) -> None:
        if self.match.header.clock and not self.match.over:
            self.save()
        if self.file:
            self.file.close()

    def save(self) -> None:
        if not self.file:
            return
        self.match.amend(updated=now())
        path, fault = self.file.path, None
        try:
            self.file.save(self.match.record())
        except BadFile as error:
            fault = error
            if not self.save_fault:
                self.table.notice(say("The game could not be saved, but play goes on. {cause}", cause=error))
        self.save_fault = fault
        if self.file.path != path:
            remember(self.file.path)
            template = N_("Something else changed the saved game, so this one is now saved as {file}.")
            self.table.notice(say(template, file=self.file.path), "gold")

    def status(self) -> Words:
        return styled(_("not saved"), "bold bad") if self.save_fault else ""

    # Moves

    async def advance(self) -> bool:
        match = self.match
        match.silenced = frozenset() if settings.cpu_offers else match.people
        step = match.what_next()
        move = step.move if isinstance(step, Due) else None
        if isinstance(step, Poll):
            poll = step.detached()
            try:
                move = await in_background(poll.answer)
            except BotFault as fault:
                match.forfeit(fault)
                self.save()
                report = (
                    [tell(fault), say("The record that shows it: {file}", file=self.file.path)]
                    if self.file
                    else [tell(fault)]
                )
                self.table.open_dialog(Message(_("A bot has forfeited"), report))
                return False
            step = match.what_next()
            if self.table.halted or not isinstance(step, Poll) or step.question != poll.question:
                return True  # Something changed while the bots thought, so they are asked again.
        if move is None:
            return False
        match.play(move)
        self.save()
        return True

    def submit(self, moves: Sequence[Move]) -> None:
        state = self.match.state
        for move in moves:
            state = state.apply(move)
        start = len(self.match.history)
        for move in moves:
            self.match.play(move)
        self._decisions.append(range(start, len(self.match.history)))
        self.save()

    def ask_floor(self, seat: Seat) -> None:
        self.match.ask_floor(seat)

    def give_up_floor(self, seat: Seat) -> None:
        self.match.give_up_floor(seat)

    def can_undo(self) -> bool:
        return bool(self.match.people) and not self.match.over and self.match.last_decision() is not None

    def undo(self) -> None:
        last = self.match.last_decision()
        if last is None:
            return
        # Moves that were confirmed together, such as a building plan, are undone together.
        index = next((moves.start for moves in self._decisions if last in moves), last)
        self._decisions = [moves for moves in self._decisions if moves.start < index]
        self.match.undo(index)
        self.save()

    def hinted(self) -> None:
        self.match.amend(hints=self.match.header.hints + 1)
        self.save()

    def rest(self, seat: Seat, resting: bool) -> None:
        self.match.hand_over(seat, "rest" if resting else "back")
        self.save()

    def resign(self, seat: Seat) -> None:
        self.match.hand_over(seat, "resign")
        self.save()

    async def _run_clock(self) -> None:
        self._ticked = monotonic()
        while not self.match.over and self.seconds_left():
            await asyncio.sleep(0.5)
            passed, self._ticked = monotonic() - self._ticked, monotonic()
            if not self.table.halted:
                self.match.spend(min(passed, 5))  # More than that, and the machine was asleep.
                self.table.redraw()
        self.table.wake()

    # The menu and the end

    def menu_rows(self) -> list[Row]:
        return [Command(_("Save as"), self._ask_where)]

    def _ask_where(self) -> None:
        ask = _("Every move is saved already. Name a new file, and the game is saved there too.")
        self.table.open_dialog(
            Prompt(_("Save as"), ask, TextField(f"{self.match.game.name}.json"), self._save_as)
        )

    def _save_as(self, name: str) -> None:
        path = typed_path(name, ".json")
        copy = SaveFile(path, new=True)
        try:
            copy.save(self.match.record())
        finally:
            copy.close()
        self.table.notice(say("Saved as {file}.", file=path.absolute()), "good")

    def result_actions(self) -> list[Action]:
        return [Action(CONFIRM, self._rematch, _("Rematch"), commits=True), Action(REPLAY, self._replay)]

    def _rematch(self) -> None:
        old, header = self.match, self.match.header
        stood_in = {entry.seat for entry in header.handovers if entry.why == "stand-in"}
        bots = {
            seat: bot
            for seat, bot in old.bots.items()
            if names_user_bot(old.players[seat].level or "") and seat not in stood_in
        }
        minutes = header.clock.limit / 60 if header.clock else None
        match = Match.new(
            old.game, old.players, header.options, position=header.position, minutes=minutes, bots=bots
        )
        self.table.app.open_page(Table(LocalSession.begin(match)), instead_of=self.table)

    def _replay(self) -> None:
        from tui.replay import replay_table

        self.table.app.open_page(replay_table(self.match))
