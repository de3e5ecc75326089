"""The table of a game on a server, which adds the chat and the list of who is here."""

from collections.abc import Callable
from functools import partial

from engine.online.client.mirror import Mirror
from engine.online.wire import requests
from tui.kit.dialogs import Menu
from tui.kit.form import Command, Row
from tui.kit.keys import Action, Key
from tui.kit.text import Line, cut
from tui.kit.wording import say
from tui.online.chat import CHAT, ChatDialog
from tui.online.link import Link
from tui.online.sharing import DeviceDialog, InviteDialog
from tui.online.waiting_room import confirm_removal
from tui.play.online import OnlineSession
from tui.players.cast import local_name
from tui.prefs.i18n import N_, _
from tui.table.commands import PAUSE
from tui.table.page import Table
from tui.table.result import REMATCH

DOWNLOAD = Key("online.download", "ctrl+d", N_("Download the record"))


class OnlineTable(Table):
    session: OnlineSession

    def __init__(self, link: Link, game: Mirror, to_waiting_room: Callable[[], object]) -> None:
        super().__init__(OnlineSession(link.client, game))
        self.link, self._to_waiting_room = link, to_waiting_room
        self.session.presence.pause_key = PAUSE.cap
        self.session.presence.chatting = lambda: any(isinstance(it, ChatDialog) for it in self.dialogs)

    def resumed(self) -> None:
        """The settings may have changed."""
        self.link.appear_as(self.link.profile)
        super().resumed()

    def own_actions(self) -> list[Action]:
        return [Action(CHAT, self.open_chat, brief=_("chat"))]

    def actions(self) -> list[Action]:
        """People can still talk in a pause."""
        *most, way_out = super().actions()
        return [*most, *(self.own_actions() if self.session.paused else []), way_out]

    def open_chat(self) -> None:
        self.open_dialog(ChatDialog(self.link))

    def menu_rows(self) -> list[Row]:
        device = Command(_("My seat on another device"), lambda: self.open_dialog(DeviceDialog(self.link)))
        return [
            Command(_("Chat"), self.open_chat),
            Command(_("Who is here"), self._list_people),
            Command(_("Invite friends"), lambda: self.open_dialog(InviteDialog(self.link))),
            *([device] if self.session.own_seats else []),
        ]

    def result_actions(self) -> list[Action]:
        label = _("Rematch") if self.session.own_seats else _("Waiting room")
        download = (
            []
            if self.session.uses_files
            else [Action(DOWNLOAD, partial(self.link.download, self.match), _("Download"))]
        )
        rematch = [Action(REMATCH, self._rematch, label, commits=True)] if self.link.client.table else []
        return [*rematch, *super().result_actions(), *download]

    def _rematch(self) -> None:
        view = self.link.client.table
        if view and self.session.game.finished:
            if view.seat is not None:
                self.link.send(requests.Ready())
            self._to_waiting_room()

    def _list_people(self) -> None:
        view = self.link.client.table
        title = say("Table {code}", code=view.code if view else "")
        menu: Menu = Menu(
            title, lambda: [*self._people(menu), Command(_("Back to the game"), menu.close)], 48
        )
        self.open_dialog(menu)

    def _people(self, menu: Menu) -> list[Row]:
        view = self.link.client.table
        if view is None:
            return []
        rows: list[Row] = []
        for seat, chair in enumerate(view.chairs):
            if chair and chair.player.level is None:
                name = cut(local_name(chair.player.name), 20)
                about = _("creator") if chair.creator else _("here") if chair.present else _("away")
                if view.creator and not chair.creator:
                    remove = menu.closing(partial(confirm_removal, self, self.link, seat, chair.player.name))
                    rows.append(Command(name, remove, Line(about, " · ", _("Remove"))))
                else:
                    rows.append(Command(name, menu.close, about))
        watching = [Command(cut(local_name(name), 20), menu.close, _("watching")) for name in view.spectators]
        return [*rows, *watching]
