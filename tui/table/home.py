"""The table of a game on this machine, which adds undo, hints, the clock's controls and saving elsewhere."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.core.protocols import Seat
from tui.kit.dialogs import Confirm, Message, Prompt
from tui.kit.field import TextField
from tui.play.autosave import AutoSave, new_path, save_copy
from tui.play.keys import CONFIRM, Key
from tui.play.local import UNRATES, LocalSession
from tui.play.questions import Choice, Entry
from tui.prefs.folders import typed_path
from tui.table.ending_on_time import ending_rows
from tui.table.page import Table
from tui.table.result import REMATCH
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import say

UNDO = Key("table.undo", "u", N_("undo"))
REDO = Key("table.redo", "r", N_("redo"))
HINT = Key("table.hint", "i", N_("hint"))
SAVE_ELSEWHERE = Key("table.save-elsewhere", "s", N_("Save elsewhere"))
ABANDON = Key("table.abandon", "x", N_("Leave without saving"))


class HomeTable(Table):
    session: LocalSession

    def own_actions(self) -> list[Choice]:
        undo_stack, found = self.session.undo_stack, []
        if undo_stack.last() is not None:
            found.append(
                Choice(UNDO, partial(self._help, _("Undo"), partial(self._rewrite, self.session.undo)))
            )
        if undo_stack.can_redo:
            found.append(Choice(REDO, partial(self._rewrite, self.session.redo)))
        if (seat := self.acting) is not None:
            found.append(Choice(HINT, partial(self._help, _("Hint"), lambda: self.spawn(self._hint(seat)))))
        return found

    def _help(self, name: str, run: Callable[[], object]) -> None:
        if self.session.rated:
            self.open_dialog(Confirm(name, [_(UNRATES)], name, run))
        else:
            run()

    def _rewrite(self, change: Callable[[], Line]) -> None:
        self.notice(change(), "info")

    async def _hint(self, seat: Seat) -> None:
        if lines := await self.session.hint(seat):
            self.open_dialog(Message(_("Hint"), lines))

    def ended(self) -> None:
        super().ended()
        if report := self.session.forfeit_report():
            self.open_dialog(Message(_("A bot has forfeited"), report))

    def result_actions(self) -> list[Choice]:
        return [
            Choice(REMATCH, partial(self.app.leave, self._rematch), commits=True),
            *super().result_actions(),
        ]

    def _rematch(self) -> None:
        self.app.open_page(HomeTable(self.session.rematch()), instead_of=self)

    # The menu

    def menu_rows(self) -> list[Entry]:
        ask = _("Every move is saved already. Name a new file, and the game is saved there too.")
        save_as = Prompt(_("Save as"), ask, TextField(f"{self.match.game.name}.json"), self._save_as)
        return [*ending_rows(self), Choice("save-as", partial(self.open_dialog, save_as), _("Save as"))]

    def _save_as(self, name: str) -> None:
        path, saver = typed_path(name, ".json"), self.session.saver
        if saver and saver.retry():  # Then this is the only file with the latest moves.
            saver.move_to(path)
        else:
            save_copy(self.match, path)
        self.notice(say("Saved as {file}.", file=path.absolute()), "good")

    def asks_before_leaving(self, go: Callable[[], object]) -> bool:
        saver = self.session.saver
        if not (saver and saver.retry()):
            return False
        top = self.app.page
        top.dialogs = [dialog for dialog in top.dialogs if not isinstance(dialog, NotSaved)]
        top.open_dialog(NotSaved(saver, partial(self.app.leave, go)))
        return True


class NotSaved(Message):
    colour = "bad"

    def __init__(self, saver: AutoSave, leave: Callable[[], object]) -> None:
        lost = _("If you leave now, the latest moves are lost.")
        super().__init__(
            _("Not saved"), [say("The game could not be saved. {cause}", cause=saver.fault), lost]
        )
        self.saver, self.leave = saver, leave

    def buttons(self) -> list[Choice]:
        return [
            Choice(CONFIRM, self.leave, _("Try again")),
            Choice(SAVE_ELSEWHERE, self._ask_where),
            Choice(ABANDON, self._abandon, commits=True),
        ]

    def _ask_where(self) -> None:
        field = TextField(str(new_path(self.saver.match, Path.home())), 1000)
        self.page.open_dialog(Prompt(_("Save elsewhere"), _("Name a new file."), field, self._save_at))

    def _save_at(self, name: str) -> None:
        self.saver.move_to(typed_path(name, ".json"))
        self.leave()

    def _abandon(self) -> None:
        self.saver.give_up()
        self.leave()
