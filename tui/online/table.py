"""The table of a game on a server, which adds the chat and the list of who is here."""

from collections.abc import Callable
from functools import partial

from engine.online.client.mirror import Mirror
from engine.online.wire import requests
from tui.kit.dialogs import Menu, Message, Prompt
from tui.kit.field import TextField
from tui.kit.text import cut
from tui.online.chat import CHAT, ChatDialog
from tui.online.link import Link
from tui.online.proposal import ANSWER, ProposalDialog
from tui.online.sharing import DEVICE, DeviceDialog, InviteDialog
from tui.online.waiting_room import confirm_removal
from tui.play.keys import Key
from tui.play.online.session import OnlineSession
from tui.play.questions import Choice, Entry
from tui.players.cast import local_name
from tui.table.commands import PAUSE
from tui.table.ending_on_time import ending_rows
from tui.table.page import Table
from tui.table.result import REMATCH
from tui.words.i18n import N_, _
from tui.words.line import Line, folded
from tui.words.wording import say, whole_number

DOWNLOAD = Key("online.download", "ctrl+d", N_("Download the record"))
NEXT_GAME = Key("online.next-game", ">", N_("Next game"))
HIGHEST_BID = Key("online.highest-bid", "m", N_("Leave a highest bid"))
WITHDRAW = Key("online.withdraw", "x", N_("Withdraw the offer"))


class OnlineTable(Table):
    session: OnlineSession

    def __init__(self, link: Link, game: Mirror, to_waiting_room: Callable[[], object]) -> None:
        super().__init__(OnlineSession(link.client, game))
        self.link, self._to_waiting_room = link, to_waiting_room
        self.session.presence.pause_key = PAUSE.cap
        self.session.presence.how_to_answer = say("Press {key} to answer.", key=ANSWER.cap)
        self.session.presence.chatting = lambda: any(isinstance(it, ChatDialog) for it in self.dialogs)

    def resumed(self) -> None:
        """The settings may have changed."""
        self.link.appear_as(self.link.profile)
        super().resumed()

    def own_actions(self) -> list[Choice]:
        session, found = self.session, []
        if session.game.status.proposal and session.own_seats:
            found.append(Choice(ANSWER, self._open_proposal))
        if session.over_days and session.own_seats:
            found.append(Choice(NEXT_GAME, self.link.next_game, brief=_("next game")))
        return [*found, *self.extra_buttons(), Choice(CHAT, self.open_chat, brief=_("chat"))]

    def extra_buttons(self) -> list[Choice]:
        session = self.session
        if session.may_leave_bid:
            most = session.game.highest_bid
            label = "" if most is None else say("Your highest bid: {bid}", bid=self.narrator.score(most))
            return [Choice(HIGHEST_BID, self._ask_highest_bid, label)]
        return [Choice(WITHDRAW, session.withdraw, commits=True)] if session.may_withdraw else []

    def _open_proposal(self) -> None:
        if proposal := self.session.game.status.proposal:
            self.open_dialog(ProposalDialog(self.session, proposal))

    def _ask_highest_bid(self) -> None:
        session, lot = self.session, self.match.game.lot(self.match.state)

        def leave(text: str) -> None:
            session.leave_bid(lot or 0, whole_number(folded(text)) if text else None)
            self.wake()

        ask = _(
            "The server bids for you, one step at a time, up to this sum. Nobody else sees it. "
            "0 stays out, and an empty line takes your bid back."
        )
        most = session.game.highest_bid
        field = TextField("" if most is None else str(most), 9)
        self.open_dialog(Prompt(_("Leave a highest bid"), ask, field, leave))

    def show_missed(self) -> None:
        if lines := self.session.missed():
            self.open_dialog(Message(_("While you were away"), lines))

    def actions(self) -> list[Choice]:
        """People can still talk in a pause."""
        *most, way_out = super().actions()
        return [*most, *(self.own_actions() if self.session.paused else []), way_out]

    def open_chat(self) -> None:
        self.open_dialog(ChatDialog(self.link))

    def menu_rows(self) -> list[Entry]:
        device = Choice("entry", lambda: self.open_dialog(DeviceDialog(self.link)), _(DEVICE.name))
        return [
            *self._deciding_rows(),
            Choice("chat", self.open_chat, _("Chat")),
            Choice("who-is-here", self._list_people, _("Who is here")),
            Choice("invite-friends", lambda: self.open_dialog(InviteDialog(self.link)), _("Invite friends")),
            *([device] if self.session.own_seats else []),
        ]

    def _deciding_rows(self) -> list[Entry]:
        answer = (
            [Choice("entry", self._open_proposal, _(ANSWER.name))]
            if self.session.game.status.proposal
            else []
        )
        return [*answer, *ending_rows(self)] if self.session.own_seats else []

    def result_actions(self) -> list[Choice]:
        label = _("Rematch") if self.session.own_seats else _("Waiting room")
        download = (
            []
            if self.session.uses_files
            else [Choice(DOWNLOAD, partial(self.link.download, self.match), _("Download"))]
        )
        rematch = [Choice(REMATCH, self._rematch, label, commits=True)] if self.link.client.table else []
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
            title,
            lambda: [*self._people(menu), Choice("back-to-the-game", menu.close, _("Back to the game"))],
            48,
        )
        self.open_dialog(menu)

    def _people(self, menu: Menu) -> list[Entry]:
        view = self.link.client.table
        if view is None:
            return []
        rows: list[Entry] = []
        for seat, chair in enumerate(view.chairs):
            if chair and chair.player.level is None:
                name = cut(local_name(chair.player.name), 20)
                about = _("creator") if chair.creator else _("here") if chair.present else _("away")
                if view.creator and not chair.creator:
                    remove = menu.closing(partial(confirm_removal, self, self.link, seat, chair.player.name))
                    rows.append(Choice("entry", remove, name, note=Line(about, " · ", _("Remove"))))
                else:
                    rows.append(Choice("entry", menu.close, name, note=about))
        watching = [
            Choice("entry", menu.close, cut(local_name(name), 20), note=_("watching"))
            for name in view.spectators
        ]
        return [*rows, *watching]
