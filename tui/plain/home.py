"""A game on this machine, line by line."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.core.errors import GameError
from engine.core.protocols import Seat
from engine.match import Match
from engine.stats.careers import RatingChange
from engine.stats.ratings import rated_places
from tui.plain.console import Console, sentences, yes_or_no
from tui.plain.game import Command, PlainGame, Reply
from tui.play.asker import Answer, Question
from tui.play.autosave import AutoSave
from tui.play.ending import rating_line
from tui.play.local import UNRATES, LocalSession
from tui.prefs.folders import typed_path
from tui.words.i18n import N_, _
from tui.words.line import Words
from tui.words.wording import say


class PlainHomeGame(PlainGame):
    session: LocalSession

    def __init__(
        self,
        session: LocalSession,
        console: Console,
        rating_changes: Callable[[Match], Mapping[Seat, RatingChange]] = lambda _match: {},
    ) -> None:
        super().__init__(session, console)
        self._rating_changes = rating_changes

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            if self.session.file and not (self.session.saver and self.session.saver.abandoned):
                self.console.say(say("Saved as {file}.", file=self.session.file.path))

    def result(self) -> list[Words]:
        lines = [*self.session.forfeit_report(), *super().result()]
        if rated_places(self.session.match) and (changes := self._rating_changes(self.session.match)):
            lines.append(rating_line(changes, self.narrator.cast))
        return lines

    def own_commands(self) -> list[Command]:
        session = self.session
        return [
            Command(N_("hint"), N_("a strong player's move, and why"), partial(self._help_by, self._hint)),
            Command(N_("undo"), N_("take your last decision back"), partial(self._help_by, self._undo)),
            Command(N_("redo"), N_("make it again"), lambda _text: [session.redo()]),
            *self.ending_commands(),
        ]

    def _help_by(self, run: Callable[[], None], _text: str) -> Reply:
        if self.session.rated:
            return yes_or_no(_(UNRATES), _("OK"), run)
        run()
        return None

    def _undo(self) -> None:
        self.notice(self.session.undo())

    def _hint(self) -> None:
        if self.acting is None:
            raise GameError(N_("It is not your move. Type help for the commands."))
        self.busy = self.spawn(self._think(self.acting))

    async def _think(self, seat: Seat) -> None:
        self.console.say(sentences(await self.session.hint(seat)))

    def quit(self, text: str) -> Question | None:
        if not ((saver := self.session.saver) and saver.retry()):
            return super().quit(text)
        return Question(
            say("The game could not be saved. {cause}", cause=saver.fault),
            [_("To save it elsewhere, type a file's name.")],
            [
                Answer(_("Try again"), then=partial(self._quit_after, lambda: None)),
                Answer(_("Leave without saving"), then=partial(self._quit_after, saver.give_up)),
            ],
            read=partial(self._elsewhere, saver),
        )

    def _elsewhere(self, saver: AutoSave, name: str) -> Answer:
        return Answer("", then=partial(self._quit_after, partial(saver.move_to, typed_path(name, ".json"))))

    def _quit_after(self, first: Callable[[], None]) -> Question | None:
        first()
        return self.quit("")
