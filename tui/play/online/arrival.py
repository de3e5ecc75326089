"""How a browser's visitor comes in: with a name, and perhaps by an invitation."""

from collections.abc import Awaitable, Callable

from engine.core.errors import GameError
from engine.online.wire.news import Invite
from engine.online.wire.refusals import Refused
from tui.play.online.form import FormDraft
from tui.play.online.lobby import Lobby
from tui.play.online.people import Person
from tui.play.online.turns import game_title
from tui.play.questions import Entry, Question
from tui.play.routes import route
from tui.players.cast import local_name
from tui.players.profiles import MAX_NAME
from tui.words.i18n import _
from tui.words.line import Words, styled
from tui.words.wording import say, tell


class Arrival(FormDraft):
    def __init__(
        self,
        connect: Callable[[str | None], Awaitable[Lobby]],
        person: Person,
        *,
        named: bool,
        code: str | None = None,
        invite: Invite | None = None,
        refusal: GameError | None = None,
        needs_password: bool = False,
        at_once: bool = False,
    ) -> None:
        """`connect` gets the password. With `at_once`, the form is filled in only if that fails."""
        self._connect, self.person, self.code, self.invite = connect, person, code, invite
        self.named, self.needs_password, self.at_once = named, needs_password, at_once
        self.refusal = refusal
        """Why the invitation leads nowhere."""
        self.typed_name, self.password = person.profile.name if named else "", ""

    def opened(self) -> None:
        async def come_in() -> None:
            try:
                if lobby := await self.submit_once():
                    self.front.open(lobby)
            finally:
                self.at_once = False
                self.front.redraw()

        if self.at_once:
            self.front.spawn(come_in())

    def _heading(self) -> tuple[Words, Words]:
        """And the words of the button."""
        if self.invite is None:
            return _("Welcome to Meeple"), _("Come in")
        table, host = self.invite.table, self.invite.host
        game, free = game_title(table.game), not table.playing and len(table.names) < table.seats
        if league := self.invite.league:
            invited = say("{name} invites you to a league", name=local_name(host or ""))
            return invited, _("Enter the league") if league.stage == "open" else _("Standings")
        title = say("{name} invites you to {game}", name=local_name(host), game=game) if host else game
        return title, _("Take a seat") if free else _("Watch")

    def question(self) -> Question:
        ask = _("What should the others call you?")
        rows: list[Entry] = [self.text("typed_name", _("Name"), ask, limit=MAX_NAME, then="submit")]
        if self.needs_password:
            needed = _("The host has set a password. Ask them for it.")
            rows.append(self.text("password", _("Password"), needed, secret=True, then="submit"))
        rows += [self.person.character_choice(), route("settings")]
        title, submit = self._heading()
        about = styled(tell(self.refusal), "bad") if self.refusal else _("Board games with your friends.")
        return self.form("join", title, about, rows, submit)

    async def submit(self) -> Lobby:
        if self.typed_name != self.person.profile.name:
            with self.checking("typed_name"):
                self.person.rename(self.typed_name)
        try:
            return await self._connect(self.password or None)
        except Refused as refusal:
            if "password" in refusal.code:
                self.needs_password, self.password, self.wrong = True, "", "password"
            raise
