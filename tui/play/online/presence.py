"""Tells of the other people: what they say, who is away or slow, and who wants a pause."""

from functools import partial

from engine.core.protocols import Seat
from engine.online.client.mirror import Mirror
from engine.online.wire.news import ChatLine, News, Proposal, Update
from engine.record import Handover
from tui.play.ending import minutes_words
from tui.play.keys import Key
from tui.play.narrator import Narrator
from tui.play.online.chat import Chat, chat_line
from tui.play.online.clocks import Clocks
from tui.play.running_game import RunningGame
from tui.play.table_keys import PAUSE
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, say, say_n

ANSWER = Key("online.answer", "!", N_("Answer the proposal"))

_HANDOVERS = {
    "rest": N_("{seat:player} is resting, and a CPU plays for them."),
    "resign": N_("{seat:player} has resigned."),
    "dropped": N_("{seat:player} is away, and a CPU plays for them."),
    "slow": N_("{seat:player} ran out of time, so a CPU moves for them."),
    "stand-in": N_("{seat:player} was removed, and a CPU plays for them."),
    "back": N_("{seat:player} is back."),
}


_PROPOSALS = {
    "stop": N_("{seat:player} proposes to stop and count."),
    "last-round": N_("{seat:player} proposes that this round is the last."),
    "take-back": N_("{seat:player} asks to take back their last decision."),
}


def is_same(one: Proposal, other: Proposal) -> bool:
    return (one.what, one.minutes, one.at) == (other.what, other.minutes, other.at)


def proposed(proposal: Proposal, narrator: Narrator) -> Line:
    seat = proposal.agreed[0]
    if template := _PROPOSALS.get(proposal.what):
        return narrator.say(template, seat=seat)
    minutes = minutes_words(proposal.minutes or 0)
    return narrator.say("{seat:player} proposes to add {minutes}.", seat=seat, minutes=minutes)


def agreed(proposal: Proposal, narrator: Narrator) -> Line:
    players = listed([*map(narrator.cast.label, proposal.agreed)])
    return say("It needs everyone who is still in the game. So far: {players}.", players=players)


class Presence:
    def __init__(self, session: RunningGame, chat: Chat, game: Mirror) -> None:
        self.session, self.chat, self.client, self.game = session, chat, chat.link.client, game
        session.chat, self.clocks = chat, Clocks(session, game)
        self._chat_heard = -1
        self._before = max((line.number for line in self.client.chat), default=-1)
        self._arriving = self.client.entering
        """What was said before goes into the log, but is no news."""
        self._pausing: list[Seat] = []
        self._proposal: Proposal | None = None
        self._ending = self._how_it_ends()
        self._undos = game.match.header.undos
        self._slow_at: dict[Seat, int] = {}

    def hear(self, message: News | None) -> None:
        session, game = self.session, self.game
        for line in self.client.chat:
            if line.number > self._chat_heard:
                self._chat_heard = line.number
                self._tell_chat(line)
        self._arriving &= self.client.entering
        for handover in message.handovers if isinstance(message, Update) else ():
            self._tell(handover)
        for seat in set(game.status.pausing).difference(self._pausing):
            if seat == game.seat:
                session.display.flash(say("The game pauses when everyone has agreed."))
            elif session.pause_asked():
                with_key = N_("{seat:player} asks for a pause. Press {key} to agree.")
                template = with_key if session.has_keys else N_("{seat:player} asks for a pause.")
                key = _("pause") if session.narrator.cast.in_words else PAUSE.cap
                session.display.flash(session.narrator.say(template, seat=seat, key=key))
        self._pausing = game.status.pausing
        self._follow_proposal()

    def _tell_chat(self, line: ChatLine) -> None:
        """A line with no move stands where it is heard, or first if it was said before the player came."""
        session, earlier = self.session, self._arriving or line.number <= self._before
        words = partial(chat_line, line, session.match.players)
        if line.at is not None and line.game == session.match.header.id:
            session.logbook.note(line.at - 1, words, chat=True)
        elif line.game is None and line.number > self._before:
            session.logbook.note(-1 if earlier else session.shown - 1, words, chat=True)
        own = line.seat is not None and line.seat == self.game.seat
        if not (own or earlier or self.chat.in_view()):
            session.display.flash(words())

    def _how_it_ends(self) -> object:
        header = self.game.match.header
        return header.last_round, header.clock and header.clock.limit

    def _follow_proposal(self) -> None:
        session, old, new = self.session, self._proposal, self.game.status.open_proposal
        self._proposal, ending, self._ending = new, self._ending, self._how_it_ends()
        undos, self._undos = self._undos, self.game.match.header.undos
        if undos != self._undos:
            words = partial(say, N_("A decision was taken back."))
            session.logbook.note(session.shown - 1, words)
            session.display.flash(words())
        elif new and old and is_same(old, new) and old.agreed[0] == new.agreed[0]:
            if new.agreed != old.agreed and self.game.seat in new.agreed:
                session.display.flash(agreed(new, session.narrator))
        elif new:
            words = partial(proposed, new, session.narrator)
            session.logbook.note(session.shown - 1, words)
            if self.game.seat in new.agreed:
                session.display.flash(agreed(new, session.narrator))
            elif session.own_seats:
                typed = session.narrator.cast.in_words
                how = _("Type agree or refuse.") if typed else say("Press {key} to answer.", key=ANSWER.cap)
                session.display.flash(Line(words(), " ", how) if session.has_keys else words())
        elif old and not new and not self.game.finished:
            carried = ending != self._ending
            session.display.flash(
                _("Everyone has agreed.") if carried else _("Not everyone agreed, so play goes on.")
            )

    def _tell(self, handover: Handover) -> None:
        session, seat, why = self.session, handover.seat, handover.why
        after_one_decision = why == "back" and self._slow_at.pop(seat, -2) + 1 == handover.move
        if why == "slow":
            self._slow_at[seat] = handover.move
        if why in _HANDOVERS and not after_one_decision:
            words = partial(session.narrator.say, _HANDOVERS[why], seat=seat)
            session.logbook.note(handover.move - 1, words)
            if why == "slow" and seat == self.game.seat:
                session.display.flash(words())

    def status(self) -> Words:
        session, view = self.session, self.client.table
        status, cast = self.game.status, session.narrator.cast
        chairs = view.chairs if view else []
        if self.game.finished:
            ready = sum(bool(chair and chair.ready and not chair.player.level) for chair in chairs)
            words = say_n("{count} wants a rematch", "{count} want a rematch", ready)
            return styled(words, "gold") if ready else ""
        parts: list[Words] = [] if session.own_seats else [_("watching")]
        seats = range(len(session.match.players))
        away = [seat for seat, chair in zip(seats, chairs, strict=False) if chair and not chair.present]
        if away and not session.over_days:
            parts.append(styled(say("away {seats}", seats=Line(*map(cast.shape, away))), "bad"))
        if status.pausing:
            parts.append(styled(say("pause? {seats}", seats=Line(*map(cast.shape, status.pausing))), "gold"))
        if status.open_proposal:
            shapes = Line(*map(cast.shape, status.open_proposal.agreed))
            parts.append(styled(say("proposal {seats}", seats=shapes), "gold"))
        return Line.join("  ", [*parts, *self.clocks.brief()])
