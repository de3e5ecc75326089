"""Hosting from the title screen: the form, and the page that stays open while the server runs."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from engine.core.errors import GameError
from engine.online.wire.address import DEFAULT_PORT, LOOPBACK
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Confirm
from tui.kit.field import TextField
from tui.kit.form import field_row
from tui.kit.listing import Scroller
from tui.kit.page import Page
from tui.kit.qr import with_qr
from tui.kit.text import wrap
from tui.online.forms import OnlineForm
from tui.online.joining import Destination, open_lobby
from tui.online.waiting_room import draw_button_bar
from tui.play.inputs import PickOne, switch
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice, Entry
from tui.players import profiles
from tui.prefs.folders import typed_path
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say_n

if TYPE_CHECKING:
    from tui.online.hosting import Hosting

COUNT_SECONDS = 1


class HostPage(OnlineForm):
    def __init__(self) -> None:
        super().__init__(self._submit)
        self.shared = self.web = self.own_certificate = False
        self.port, self.password = TextField(str(DEFAULT_PORT), 5, digits=True), TextField(secret=True)
        self.certificate, self.key = TextField(limit=1000), TextField(limit=1000)
        self._starting: asyncio.Task[None] | None = None

    def heading(self) -> Words:
        return _("Host a game")

    def submit_label(self) -> Words:
        return _("Start the server")

    def about(self) -> Words:
        return _("The server runs while Meeple is open. Unfinished games go on when you start it again.")

    def rows(self) -> Sequence[Entry]:
        reach = [(False, _("this computer only")), (True, _("your network"))]
        reach_help = _(
            "Your network lets friends connect directly. An SSH tunnel or a proxy does not need it."
        )
        web_help = _("Friends then need only a link. They cannot reach your files or settings.")
        tls_help = _(
            "Connections are encrypted. Meeple makes a certificate, unless you have your own PEM files."
        )
        files = [
            field_row(_("Certificate"), self.certificate, help=tls_help),
            field_row(_("Key file"), self.key, help=tls_help),
        ]
        return [
            PickOne(
                "open-to", _("Open to"), reach, self.shared, partial(setattr, self, "shared"), help=reach_help
            ),
            field_row(_("Port"), self.port, help=_("Change it only if this one is in use.")),
            field_row(
                _("Password"), self.password, help=_("Leave it empty to let in anyone who can connect.")
            ),
            switch("browser-play", _("Browser play"), self.web, partial(setattr, self, "web"), web_help),
            switch(
                "own-certificate",
                _("Own certificate"),
                self.own_certificate,
                partial(setattr, self, "own_certificate"),
                tls_help,
            ),
            *(files if self.own_certificate else []),
        ]

    def _submit(self) -> None:
        from tui.online.hosting import EVERY_ADDRESS, Hosting, HostOptions

        if not self.port.text or self.port.number > 65535:
            self.focus(self.port)
            raise GameError(N_("A port is a number up to 65535."))
        options = HostOptions(
            EVERY_ADDRESS if self.shared else LOOPBACK, self.port.number, self.password.text or None
        )
        options.web = self.web
        if self.own_certificate:
            if not self.certificate.text.strip():
                self.focus(self.certificate)
                raise GameError(N_("Name the certificate's file, or let Meeple make one."))
            options.certificate = typed_path(self.certificate.text.strip())
            options.key = typed_path(self.key.text.strip()) if self.key.text.strip() else None
        if self._starting is None or self._starting.done():
            self._starting = self.spawn(self._start(Hosting(options)))

    async def _start(self, hosting: "Hosting") -> None:
        await hosting.start()
        self.app.open_page(HostingPage(hosting))


class HostingPage(Page):
    def __init__(self, hosting: "Hosting") -> None:
        super().__init__()
        self.hosting, self.scroller = hosting, Scroller()
        self._entering: asyncio.Task[None] | None = None

    def opened(self) -> None:
        self.spawn(self._follow_counts())

    def closed(self) -> None:
        self.hosting.stop()

    @property
    def _counts(self) -> tuple[int, int]:
        lobby = self.hosting.server.lobby
        return len(lobby.guests), len(lobby.tables)

    async def _follow_counts(self) -> None:
        while True:
            shown = self._counts
            await asyncio.sleep(COUNT_SECONDS)
            if self._counts != shown or self.hosting.changed.is_set():
                self.hosting.changed.clear()
                self.redraw()

    def heading(self) -> Words:
        return _("Host a game")

    def status(self) -> Words:
        people, tables = self._counts
        online = say_n("{count} person online", "{count} people online", people)
        return Line(online, "  ", say_n("{count} table", "{count} tables", tables))

    def draw(self, canvas: Canvas) -> None:
        (joining, commands), *others = self.hosting.invitation()
        words: list[Words] = []
        for sentence, lines in others:
            words += [sentence, *(styled(line, "bold info") for line in lines), ""]
        if self.hosting.private:
            alone = _(
                "Only this computer can connect. For friends elsewhere, restart it open to your network."
            )
            words += [styled(alone, "dim"), ""]
        width, links = min(canvas.width, 80) - 6, self.hosting.links
        first = [joining, *(styled(line, "bold info") for line in commands), ""]
        rows = [row for line in first + ([] if links else words) for row in wrap(line, width)]
        rows += with_qr(links[0], words, width) if links else []
        inside = canvas.middle(width + 6, len(rows) + 4 * canvas.touch).frame(
            _("The server is running"), "gold"
        )
        self.scroller.draw_lines(draw_button_bar(self, inside, self._buttons()), rows)

    def actions(self) -> list[Choice]:
        enter, stop = self._buttons()
        return [enter, *(self.scroller.actions() if self.scroller.count > self.scroller.height else []), stop]

    def _buttons(self) -> list[Choice]:
        return [
            Choice(CONFIRM, self._enter, _("Go to the lobby")),
            Choice(BACK, self._stop, _("Stop the server")),
        ]

    def _enter(self) -> None:
        hosting = self.hosting
        destination = Destination(
            hosting.own, password=hosting.options.password, known_as=hosting.addresses[0]
        )
        if self._entering is None or self._entering.done():
            self._entering = self.spawn(open_lobby(self, destination, profiles.current()))

    def _stop(self) -> None:
        if self._counts[0]:
            words = _("Everyone is disconnected. Their games go on when you start the server again.")
            self.open_dialog(Confirm(_("Stop the server"), [words], _("Stop the server"), self.close))
        else:
            self.close()
