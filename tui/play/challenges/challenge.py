"""What the ladder and the daily game share: the page before a game, and the game."""

from collections.abc import Sequence

from engine import GameError, load_game
from engine.core.game import Options
from engine.match import Match
from engine.record import Player, Result
from engine.storage.saving import SaveFile
from tui.play.local import LocalSession
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, FromFiles
from tui.play.rule_changes import changes_line
from tui.play.session import Session
from tui.play.table_keys import REMATCH
from tui.players import profiles, progress
from tui.players.seating import cpu_as, free_looks, profile_player
from tui.words.i18n import N_, _
from tui.words.line import Line, Words


class Challenge(FromFiles):
    """The current profile's standing at one game, and the tables that are open to it."""

    id: str
    name: str

    def __init__(self, game: str) -> None:
        self.game, self.profile = load_game(game), profiles.current()
        self.plugin = load_game_plugin(self.game.name)
        if not self.game.rungs:
            raise GameError(N_("{game} has no ladder and no daily game."), game=_(self.game.title))
        self.resumed()

    def resumed(self) -> None:
        kept, self.fault = progress.load()
        self.learner = kept.of(self.profile.id)

    def opened(self) -> None:
        if self.fault:
            self.front.notice(self.fault)

    @property
    def title(self) -> Line:
        return Line(_(self.game.title), " · ", _(self.name))

    def standing(self) -> Words:
        raise NotImplementedError

    def preview(self, choice: str) -> tuple[Sequence[str], list[Words]]:
        """The characters at this choice's table, and what there is to say about it."""
        raise NotImplementedError

    def to_paste(self, choice: str) -> Words:
        return ""

    def rules(self, options: Options) -> Words:
        return changes_line(self.game.name, options) or _("Standard rules")

    def table(self, level: str, rivals: Sequence[str], seat: int) -> list[Player]:
        players = [profile_player(self.profile)]
        for character in rivals:
            players.append(cpu_as(level, character, free_looks(players)[1]))
        players.insert(seat, players.pop(0))
        return players


class ChallengeSession(LocalSession):
    """Played by its person to the end: no stand-in, no early count, and no copy to look ahead in."""

    has_stand_ins = False
    leads_to: type[Challenge]

    def __init__(self, match: Match, file: SaveFile | None) -> None:
        super().__init__(match, file)
        (self.seat,) = self.own_seats
        self.profile = match.players[self.seat].profile or ""
        self.which = (match.header.challenge or "").partition("-")[2]
        self._noted = False

    def note(self, learner: progress.Learner, result: Result) -> None:
        raise NotImplementedError

    def save(self) -> None:
        """The result is noted with the last move, since a player may leave before it is shown."""
        super().save()
        self._note_result()

    def opened(self) -> None:
        super().opened()
        self._note_result()

    def _note_result(self) -> None:
        if not self._noted and (result := self.match.result):
            self._noted = True
            try:
                with progress.editing() as kept:
                    self.note(kept.of(self.profile), result)
            except GameError as fault:
                self.display.notice(fault)

    def menu_choices(self) -> list[Choice]:
        return []

    def onward(self) -> Challenge:
        return self.leads_to(self.match.game.name)

    def _go_onward(self) -> object:
        if (question := self.unsaved(self._go_onward)) is None:
            self.go_on_to(self.onward())
        return question

    def result_choices(self) -> list[Choice]:
        onward = Choice(self.leads_to.id, self._go_onward, _(self.leads_to.name), key=REMATCH)
        return [onward, *Session.result_choices(self)]
