"""Hosting from the title screen: the form, and the question that stays open while the server runs."""

import asyncio
from functools import partial

from engine.core.errors import GameError
from engine.online.wire.address import DEFAULT_PORT, LOOPBACK
from tui.play.inputs import switch
from tui.play.keys import BACK
from tui.play.online.form import FormDraft
from tui.play.online.hosting import EVERY_ADDRESS, Hosting, HostOptions
from tui.play.online.joining import Destination
from tui.play.online.people import Person
from tui.play.questions import Choice, Draft, Entry, Question, confirm
from tui.players import profiles
from tui.prefs.folders import typed_path
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded, styled
from tui.words.wording import say_n

COUNT_SECONDS = 1


class HostForm(FormDraft):
    def __init__(self) -> None:
        self.shared = self.web = self.own_certificate = False
        self.port = str(DEFAULT_PORT)
        self.password = self.certificate = self.key = ""

    def question(self) -> Question:
        reach = [(False, _("this computer only")), (True, _("your network"))]
        shared = _("Your network lets friends connect directly. An SSH tunnel or a proxy does not need it.")
        web = _("Friends then need only a link. They cannot reach your files or settings.")
        tls = _("Connections are encrypted. Meeple makes a certificate, unless you have your own PEM files.")
        own = self.own_certificate
        rows: list[Entry] = [
            self.pick("open-to", "shared", _("Open to"), reach, shared),
            self.text("port", _("Port"), _("Change it only if this one is in use."), limit=5),
            self.text(
                "password", _("Password"), _("Leave it empty to let in anyone who can connect."), secret=True
            ),
            switch("browser-play", _("Browser play"), self.web, self.setter("web"), web),
            switch("own-certificate", _("Own certificate"), own, self.setter("own_certificate"), tls),
        ]
        if own:
            rows.append(self.text("certificate", _("Certificate"), tls, limit=1000))
            rows.append(self.text("key", _("Key file"), tls, limit=1000))
        about = _("The server runs while Meeple is open. Unfinished games go on when you start it again.")
        return self.form("host", _("Host a game"), about, rows, _("Start the server"))

    async def submit(self) -> "RunningServer":
        if not (port := folded(self.port)).isdecimal() or int(port) > 65535:
            self.wrong = "port"
            raise GameError(N_("A port is a number up to 65535."))
        options = HostOptions(EVERY_ADDRESS if self.shared else LOOPBACK, int(port), self.password or None)
        options.web = self.web
        if self.own_certificate:
            if not self.certificate.strip():
                self.wrong = "certificate"
                raise GameError(N_("Name the certificate's file, or let Meeple make one."))
            options.certificate = typed_path(self.certificate.strip())
            options.key = typed_path(self.key.strip()) if self.key.strip() else None
        await (hosting := Hosting(options)).start()
        return RunningServer(hosting)


class RunningServer(FormDraft):
    def __init__(self, hosting: Hosting) -> None:
        self.hosting = hosting

    def opened(self) -> None:
        self._following = self.front.spawn(self._follow_counts())

    def closed(self) -> None:
        self._following.cancel()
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
                self.front.redraw()

    def status(self) -> Words:
        people, tables = self._counts
        online = say_n("{count} person online", "{count} people online", people)
        return Line(online, "  ", say_n("{count} table", "{count} tables", tables))

    def paragraphs(self) -> list[list[Words]]:
        """The first says how to join from a terminal."""
        parts: list[list[Words]] = [
            [sentence, *(styled(line, "bold info") for line in lines), ""]
            for sentence, lines in self.hosting.invitation()
        ]
        alone = _("Only this computer can connect. For friends elsewhere, restart it open to your network.")
        return [*parts, [styled(alone, "dim"), ""]] if self.hosting.private else parts

    def question(self) -> Question:
        choices = [
            Choice("lobby", self.submit_once, _("Go to the lobby")),
            Choice(BACK, self._stop, _("Stop the server")),
        ]
        lines = [line for part in self.paragraphs() for line in part]
        return Question("running-server", _("The server is running"), lines, choices, "lobby")

    async def submit(self) -> Draft:
        hosting = self.hosting
        own = Destination(hosting.own, password=hosting.options.password, known_as=hosting.addresses[0])
        return await own.lobby(Person(profiles.current()))

    def _stop(self) -> Question | None:
        if self._counts[0]:
            words = _("Everyone is disconnected. Their games go on when you start the server again.")
            return confirm(
                _("Stop the server"), [words], _("Stop the server"), partial(self.front.dismiss, self)
            )
        self.front.dismiss(self)
        return None
