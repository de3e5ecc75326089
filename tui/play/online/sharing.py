"""A table's link for friends, and the personal link that carries one's games to another device."""

import re
from unicodedata import normalize
from urllib.parse import unquote

from engine.online.wire.codes import split_code
from engine.online.wire.requests import Share
from tui.play.keys import Key
from tui.play.online.link import Link
from tui.play.questions import Choice, Draft, Notice, Question, nothing
from tui.words.i18n import N_, _
from tui.words.line import Words, styled

INVITE = Key("online.invite", "i", N_("Invite friends"))
DEVICE = Key("online.device", "d", N_("My games on another device"))
REVOKE = Key("online.revoke", "x", N_("Revoke"))


def table_link(page: str, code: str) -> str:
    """A personal code's key goes after the #, which no browser sends to a proxy's log."""
    table, key = split_code(code)
    return f"{page}?table={table}" + (key and f"#{key}")


def code_in(typed: str) -> str:
    """The code in whatever a friend passed on: a link, a command, or the code itself."""
    text = normalize("NFKC", typed).strip()
    if link := re.search(r"[?&]table=([\w%-]+)[^#\s]*(?:#([\w-]+))?", text, re.IGNORECASE | re.ASCII):
        return unquote("-".join(filter(None, link.groups())))
    return re.sub(r"(?i)^meeple\s+join\s+\S+\s+", "", text)


class Invitation(Draft):
    """Each way in that a code has: a link, a command, and the code itself."""

    def __init__(self, link: Link, league: str | None = None) -> None:
        self.link, self._league = link, league
        self.code = league or (link.client.table.code if link.client.table else None)

    @property
    def web_link(self) -> str | None:
        return self.code and self.link.web_link and table_link(self.link.web_link, self.code)

    def ways(self) -> list[tuple[Words, str]]:
        address, code = self.link.invitation, self.code
        ways = [
            (_("In a browser:"), self.web_link),
            (_("In a terminal:"), address and f"meeple join {address} {code}"),
            (_("In the lobby, by its code:"), code),
        ]
        return [(label, way) for label, way in ways if code and way]

    def _question(self, key: Key, about: Words, choices: list[Choice]) -> Question:
        ways = [
            line
            for label, way in self.ways()
            for line in ("", styled(label, "dim"), styled(way, "bold info"))
        ]
        return Question(key.id, _(key.name), [about, *ways], choices, choices[0].id)

    def question(self) -> Question:
        about = _("This leads to the league.") if self._league else _("This leads straight to your table.")
        return self._question(INVITE, about, [_ok()])


class PersonalCode(Invitation):
    def __init__(self, link: Link) -> None:
        self.link, self.code, self._linked = link, None, link.client.tables.linked
        """None on an older server, whose codes carry only the seat at this table."""

    def question(self) -> Question:
        if self._linked:
            about = _("This device came in by a personal code. New codes are made on the first device.")
        elif self._linked is None:
            about = _("Whoever has your personal code can play your seat, so keep it to yourself.")
        else:
            about = _("One personal code carries all your games on this server. Keep it to yourself.")
        first = _ok() if self.code or self._linked else Choice("make", self._make, _("Make a code"))
        label = _("Unlink this device") if self._linked else ""
        return self._question(
            DEVICE, about, [first, Choice(REVOKE, self._revoke, label, commits=True, closes=True)]
        )

    async def _share(self, on: bool) -> None:
        await self.link.client.ask(Share(on=on, everything=self._linked is not None or None))

    async def _make(self) -> None:
        await self._share(True)
        self.code = self.link.client.personal_code

    async def _revoke(self) -> Notice:
        await self._share(False)
        unlinked = _("This device now has only its own games.")
        revoked = _("Your personal code is revoked, and its devices have lost your games.")
        return Notice(unlinked if self._linked else revoked, "good")


def _ok() -> Choice:
    return Choice("ok", nothing, _("OK"), closes=True)
