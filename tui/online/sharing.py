"""A table's link for friends, and the personal link that carries one's games to another device."""

from collections.abc import Callable
from functools import partial

from engine.core.errors import GameError
from engine.online.wire.codes import split_code
from engine.online.wire.requests import Share
from tui.kit.dialogs import Message
from tui.kit.qr import with_qr
from tui.kit.text import wrap
from tui.online.link import Link
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

INVITE = Key("online.invite", "i", N_("Invite friends"))
DEVICE = Key("online.device", "d", N_("My games on another device"))
COPY = Key("online.copy", "c", N_("Copy"))
REVOKE = Key("online.revoke", "x", N_("Revoke"))


def table_link(page: str, code: str) -> str:
    """A personal code's key goes after the #, which no browser sends to a proxy's log."""
    table, key = split_code(code)
    return f"{page}?table={table}" + (key and f"#{key}")


class _CodeDialog(Message):
    """Each way in that a code has: a link with its QR code, a command, and the code itself."""

    def __init__(self, title: Words, about: Words, link: Link, code: str | None) -> None:
        super().__init__(title, [about])
        self.link, self.code = link, code

    def _ways(self) -> list[tuple[Words, str]]:
        page, address, code = self.link.web_link, self.link.invitation, self.code or ""
        ways = [
            (_("In a browser:"), page and table_link(page, code)),
            (_("In a terminal:"), address and f"meeple join {address} {code}"),
            (_("In the lobby, by its code:"), code),
        ]
        return [(label, way) for label, way in ways if code and way]

    def _lines(self, width: int) -> list[Line]:
        words = [*self.paragraphs]
        for label, way in self._ways():
            words += ["", styled(label, "dim"), styled(way, "bold info")]
        if self.code and self.link.web_link:
            return with_qr(table_link(self.link.web_link, self.code), words, width - 2)
        return [row for paragraph in words for row in wrap(paragraph, width - 2)]

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 88 if self.code else 64)
        return width, min(len(self._lines(width)) + 1 + self.button_height(self.buttons(), width), height)

    def buttons(self) -> list[Choice]:
        return [*super().buttons(), Choice(COPY, self._copy)]

    def _copy(self) -> None:
        self.link.app.copy_to_clipboard(text := self._ways()[0][1])
        self.page.notice(say("Sent to the clipboard: {text}", text=text), "good")


class InviteDialog(_CodeDialog):
    def __init__(self, link: Link) -> None:
        code = link.client.table.code if link.client.table else None
        super().__init__(_("Invite friends"), _("This leads straight to your table."), link, code)


class DeviceDialog(_CodeDialog):
    def __init__(self, link: Link) -> None:
        self._linked = link.client.tables.linked
        """None on an older server, whose codes carry only the seat at this table."""
        if self._linked:
            about = _("This device came in by a personal code. New codes are made on the first device.")
        elif self._linked is None:
            about = _("Whoever has your personal code can play your seat, so keep it to yourself.")
        else:
            about = _("One personal code carries all your games on this server. Keep it to yourself.")
        super().__init__(_(DEVICE.name), about, link, None)

    def buttons(self) -> list[Choice]:
        make = Choice(CONFIRM, partial(self._share, True, self._made), _("Make a code"))
        label = _("Unlink this device") if self._linked else ""
        revoke = Choice(REVOKE, partial(self._share, False, self._revoked), label, commits=True)
        return [*(super().buttons() if self.code or self._linked else [make]), revoke]

    def _share(self, on: bool, then: Callable[[GameError | None], object]) -> None:
        self.link.send(Share(on=on, everything=self._linked is not None or None), then)

    def _made(self, refusal: GameError | None) -> None:
        self.code = None if refusal else self.link.client.personal_code

    def _revoked(self, refusal: GameError | None) -> None:
        if not refusal:
            self.close()
            unlinked = _("This device now has only its own games.")
            revoked = _("Your personal code is revoked, and its devices have lost your games.")
            self.link.app.page.notice(unlinked if self._linked else revoked, "good")
