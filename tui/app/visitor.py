"""The app as a browser visitor gets it: this one server's lobby and tables, and none of the host's files.

It has no terminal. It reads the page's input from standard input, and writes its frames to standard output.
"""

import json
import os
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from textual import events
from textual.geometry import Size

from engine.core.errors import GameError
from engine.online.wire.address import LOOPBACK, Address
from engine.online.wire.codes import read_code, split_code
from tui.app.app import MeepleApp
from tui.kit.canvas import Sheet
from tui.kit.palette import Palette
from tui.kit.text import cut
from tui.online.forms import OnlineForm
from tui.online.web.frames import frame
from tui.online.web.visit import INPUT, Input, Tab, Visit
from tui.play.installed import table_names
from tui.play.keys import BACK
from tui.play.online.joining import Destination, JoinForm
from tui.play.online.lobby import Lobby, Resume
from tui.play.online.session import OnlineSession
from tui.play.questions import Choice, Question
from tui.play.routes import route
from tui.players import profiles
from tui.players.characters import CHARACTERS, TOKENS
from tui.prefs.settings import KNOWN, settings
from tui.prefs.viewer import OWNER
from tui.table.plugin import load_plugin
from tui.words.i18n import _, language
from tui.words.line import styled
from tui.words.wording import say

Send = Callable[..., object]
_MOUSE = {"click": events.Click, "scroll-up": events.MouseScrollUp, "scroll-down": events.MouseScrollDown}


class VisitorForm(JoinForm):
    def __init__(self, visit: Visit, send: Send, first: bool = False, named: bool = True) -> None:
        self.visit, self._send, self._arriving = visit, send, first
        known = visit.seated_as or (visit.start.tab.player and not visit.has_password)
        super().__init__(self.destination() if first and named and known else None)
        if not named:
            self.typed_name = ""

    def question(self) -> Question:
        whole, code = super().question(), split_code(read_code(self.destination().code or ""))[0]
        about = say("Next comes the table {code}.", code=cut(code, 20)) if code else whole.lines[0]
        rows = [whole[id] for id in ("typed_name", *["password"] * self.visit.has_password, "character")]
        elsewhere = [
            Choice(
                f"go-on-as-{player}",
                partial(self._send, "become", player, other),
                styled(say("Go on as {name}", name=cut(other, 20)), "bold gold"),
                help=_("That player's games are open in another tab. This brings them here."),
            )
            for player, other in self.visit.other_tabs.items()
        ]
        rows += [route("settings"), *elsewhere]
        return self.form("join", _("Welcome to Meeple"), about, rows, _("Connect"))

    def destination(self) -> Destination:
        visit, start, tab = self.visit, self.visit.start, self.visit.start.tab
        code = (start.invited_to or tab.table) if self._arriving else None
        back = self._arriving and tab.player and code == tab.table
        return Destination(
            Address(LOOPBACK, visit.port),
            code,
            secret=visit.secret,
            visitor_address=visit.address,
            web_link=start.link,
            resume=Resume(tab.game, tab.draft) if back else None,
        )

    def connected(self, destination: Destination) -> None:
        self._arriving = False


class VisitorPage(OnlineForm):
    def __init__(self, visit: Visit, send: Send, first: bool = False, named: bool = True) -> None:
        super().__init__(VisitorForm(visit, send, first, named))

    def actions(self) -> list[Choice]:
        return [action for action in super().actions() if action.key is not BACK]


class VisitorApp(MeepleApp):
    def __init__(self, visit: Visit, send: Send) -> None:
        self._tab, self._player, self._send = visit.start.tab, visit.player, send
        self._told: dict[str, tuple[object, ...]] = {}
        self._last_shown: dict[str, object] = {}
        OWNER.at_home = False
        settings.load()
        os.environ["LANGUAGE"] = visit.language
        _restore_settings(self._tab)
        named = _restore_profile(visit)
        first = VisitorPage(visit, send, first=True, named=named)
        super().__init__(first, home=lambda: VisitorPage(visit, send))

    @property
    def palette(self) -> Palette:
        return Palette(settings.theme)

    def download(self, name: str, text: str) -> None:
        self._send("download", name, text)

    def copy_to_clipboard(self, text: str) -> None:
        self._send("copy", text)

    def show(self, sheet: Sheet, palette: Palette) -> None:
        old = self.sheet_widget.sheet
        same = (old.width, old.height, self.sheet_widget.palette) == (sheet.width, sheet.height, palette)
        super().show(sheet, palette)
        if (shown := frame(sheet, palette, old if same else None)) != self._last_shown:
            self._send("frame", shown)
        self._last_shown = shown | {"rows": {}}

    def paint(self) -> None:
        super().paint()
        lobby = next((page.draft for page in self.pages if isinstance(page.draft, Lobby)), None)
        title = f"● {_('Your move')} · Meeple" if lobby and lobby.my_move else "Meeple"
        self._tell("title", title, language())
        self._tell("remember", self._remembered(lobby).model_dump())

    def _tell(self, kind: str, *values: object) -> None:
        if self._told.get(kind) != values:
            self._told[kind] = values
            self._send(kind, *values)

    def _remembered(self, lobby: Lobby | None) -> Tab:
        tab = self._tab
        tab.settings = settings.values
        if lobby:
            profile, view, room = lobby.link.person.profile, lobby.client.table, lobby.room
            tab.name, tab.character, tab.token = profile.name, profile.character, profile.token
            tab.draft = lobby.chat.text if any(it.draft is lobby.chat for it in self.page.dialogs) else None
            if not lobby.client.entering:
                tab.player, tab.table = self._player, view.code if view else None
                tab.game = room.game.id if isinstance(room, OnlineSession) else None
        return tab

    def hear(self, message: Input) -> None:
        match message:
            case ("key", str(key), character):
                self.post_message(events.Key(key, character))
            case ("paste", str(text)):
                self.post_message(events.Paste(text))
            case ("size", int(width), int(height)):
                self.post_message(events.Resize(Size(width, height), Size(width, height)))
            case (kind, int(x), int(y)):
                self.post_message(_MOUSE[kind](None, x, y, 0, 0, 1, False, False, False))


def _restore_settings(tab: Tab) -> None:
    if tab.settings.keys() - KNOWN.keys():
        for game in table_names():
            load_plugin(game)
    for name in tab.settings.keys() & KNOWN.keys():
        with suppress(GameError):
            settings.change(**{name: tab.settings[name]})


def _restore_profile(visit: Visit) -> bool:
    """True if the visitor has a name."""
    known, own = visit.seated_as or visit.start.tab, profiles.current().id
    if known.character in CHARACTERS and known.token in TOKENS:
        profiles.dress(own, str(known.character), str(known.token))
    with suppress(GameError):
        profiles.rename(own, known.name[: profiles.MAX_NAME])
        return True
    return False


def main(source: BinaryIO, sink: BinaryIO) -> None:
    def end() -> None:
        """A host that is killed cannot say goodbye, but its pipes close."""
        shutil.rmtree(visit.home, ignore_errors=True)
        os._exit(0)

    def send(*message: object) -> None:
        try:
            sink.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
            sink.flush()
        except OSError:
            end()

    def read() -> None:
        for line in source:
            app.hear(INPUT.validate_json(line))
        end()

    visit = Visit.model_validate_json(source.readline())
    app = VisitorApp(visit, send)
    app.call_later(threading.Thread(target=read, daemon=True).start)
    app.run(headless=True, size=visit.start.size)
    end()


if __name__ == "__main__":
    # On Windows, loading a library can wait for ever while a thread is reading standard input itself.
    own_input = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    main(own_input, sys.stdout.buffer)
