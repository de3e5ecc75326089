"""An offer, as its receiver meets it: accept, decline or counter."""

from functools import partial

from metropolis import moves
from metropolis.chapters.terms import Terms
from tui.metropolis.play.deals import Deal, relief_line
from tui.metropolis.play.keys import PASS
from tui.metropolis.play.trades import TradeDraft
from tui.play.keys import YES, Key
from tui.play.questions import Choice, Notice, Question
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import listed, money, say

COUNTER = Key("metropolis.counter", "c", N_("Counter"))
SILENCE = Key("metropolis.silence", "m", N_("No more CPU offers"))


class OfferDraft(Deal):
    """Enter declines, so that a player who keeps pressing it never gives a deed away."""

    def terms(self) -> Terms:
        return self.game.terms(*self.seats[::-1], *self.bundles[::-1])

    def verdict(self) -> list[Line]:
        if not self.game.debt:
            return []
        return [Line(_("Accepting makes this your pledge."), " ", relief_line(self.game, self.terms()))]

    def question(self) -> Question:
        asker, seat = self.asker, self.seat
        choices = [
            asker.choice(PASS, moves.Decline(seat), label=_("Decline")),
            asker.choice(YES, moves.Accept(seat), label=_("Accept"), targets=self.squares),
        ]
        if not self.game.debt:
            choices.append(Choice(COUNTER, partial(TradeDraft, asker, seat)))
            if self.partner not in asker.session.match.people and asker.session.assists:
                choices.append(Choice(SILENCE, self._silence, commits=True))
        give, get = (
            listed([*map(self._name, self.goods(side)), *[money(it.cash)] * bool(it.cash)])
            for side, it in enumerate(self.bundles)
        )
        swap = say("You give {give}, and get {get}.", give=give, get=get)
        title = asker.say("{seat:player}: an offer from {maker:player}", seat=seat, maker=self.partner)
        return Question("offer", title, [swap, *self._outcome_lines(), *self.verdict()], choices, PASS.id)

    def _silence(self) -> Notice:
        self.asker.play(moves.Decline(self.seat))
        settings.change(cpu_offers=False)
        return Notice(_("The CPUs will make no more offers. The settings can bring them back."))
