"""A game on a server, line by line: the chat, proposals, and what a table of days offers."""

import json
from functools import partial

from engine.core.errors import GameError
from engine.online.wire import requests
from tui.plain.console import Console, sentences
from tui.plain.game import Command, PlainGame, Reply
from tui.play.online.presence import time_to_decide
from tui.play.online.session import OnlineSession
from tui.words.i18n import N_, _
from tui.words.line import Words, folded
from tui.words.wording import say, whole_number


def chat_request(text: str) -> requests.Request:
    """Refused as the server would refuse it."""
    return requests.read_request(json.dumps({"type": "say", "text": text}))


class PlainOnlineGame(PlainGame):
    session: OnlineSession

    def __init__(self, session: OnlineSession, console: Console, returning: bool) -> None:
        """`returning` is false for one who saw the game begin."""
        super().__init__(session, console)
        self._returning = returning
        self.to_lobby = False
        self._waited_at: object = None
        session.presence.pause_key = _("pause")
        session.presence.how_to_answer = _("Type agree or refuse.")

    def introduce(self) -> None:
        super().introduce()
        if self._returning and (missed := self.session.missed()):
            self.console.say(_("While you were away"), *missed)
        self.session.presence.hear(None)  # A proposal may be open already.

    def is_over(self) -> bool:
        """The record comes with the news that the game is finished."""
        return super().is_over() and self.session.game.finished

    def while_waiting(self) -> None:
        """A wait of days must not pass for a silence, and nothing else shows what can be done in it."""
        session = self.session
        asked = session.game.status.asked
        if asked in (None, session.game.seat) or self._waited_at == (asked, session.shown):
            return
        self._waited_at = asked, session.shown
        lines = self._deadline() if session.over_days else []
        if session.may_withdraw:
            lines.append(_("Type withdraw to take your offer back."))
        if session.may_leave_bid:
            lines.append(self._highest_bid())
        self.console.say(sentences(lines))

    def _deadline(self) -> list[Words]:
        game = self.session.game
        if game.status.asked is None or (seconds := game.seconds_to_decide()) is None:
            return []
        left = time_to_decide(seconds)
        return [self.narrator.say("{seat:player} has {time} to move.", seat=game.status.asked, time=left)]

    def _highest_bid(self) -> Words:
        if (most := self.session.game.highest_bid) is None:
            return _("To leave a highest bid, type limit and a sum.")
        return say("Your highest bid: {bid}", bid=self.narrator.score(most))

    def commands(self) -> list[Command]:
        useless = ("pause", "minutes") if self.session.over_days else ()
        return [command for command in super().commands() if command.name not in useless]

    def own_commands(self) -> list[Command]:
        session = self.session
        found = [Command(N_("say"), N_("chat, as in: say good luck"), self._say)]
        if session.own_seats:
            found += [
                *self.ending_commands(),
                Command(N_("agree"), N_("say yes to the proposal"), partial(self._answer, True)),
                Command(N_("refuse"), N_("say no to it"), partial(self._answer, False)),
            ]
        if session.seats and self.asker.has_floor:
            found.append(Command(N_("withdraw"), N_("take your offer back"), self._withdraw))
            if session.over_days:
                about = N_("leave a highest bid, as in: limit 200; with no sum, take it back")
                found.append(Command(N_("limit"), about, self._limit))
        if session.over_days:
            found.append(Command(N_("time"), N_("the time left"), self._time))
        return [*found, Command(N_("lobby"), N_("go to your other tables"), self._lobby)]

    def _say(self, text: str) -> None:
        self.session.send(chat_request(text))

    def _answer(self, yes: bool, _text: str) -> None:
        if (proposal := self.session.game.status.proposal) is None:
            raise GameError(N_("No proposal is waiting for an answer."))
        self.session.answer(proposal, yes)

    def _withdraw(self, _text: str) -> None:
        self.session.withdraw()

    def _limit(self, text: str) -> Reply:
        match = self.session.match
        if (lot := match.game.lot(match.state)) is None:
            raise GameError(N_("No auction is under way."))
        self.session.leave_bid(lot, whole_number(folded(text)) if text else None)
        return [self._highest_bid() if text else _("You have no highest bid now.")]

    def _time(self, _text: str) -> Reply:
        return self._deadline() or [_("CPUs are moving")]

    def _lobby(self, _text: str) -> None:
        self.leaving = self.to_lobby = True
