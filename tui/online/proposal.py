"""The dialog in which a player answers a proposal."""

from functools import partial

from engine.online.wire.news import Proposal
from tui.kit.dialogs import Message
from tui.play.keys import CONFIRM, YES, Key
from tui.play.online.proposals import agreed, proposed
from tui.play.online.session import OnlineSession
from tui.play.questions import Choice
from tui.words.i18n import N_, _

ANSWER = Key("online.answer", "!", N_("Answer the proposal"))
NO = Key("online.refuse", "n", N_("No, play on"))


class ProposalDialog(Message):
    def __init__(self, session: OnlineSession, proposal: Proposal) -> None:
        words = [proposed(proposal, session.narrator), agreed(proposal, session.narrator)]
        super().__init__(_("A proposal"), words)
        self.session, self.proposal = session, proposal

    def buttons(self) -> list[Choice]:
        yes = Choice(YES, partial(self._answer, True), _("Agree"), commits=True)
        return [
            Choice(CONFIRM, self.close, _("Later")),
            *([] if self.session.game.seat in self.proposal.agreed else [yes]),
            Choice(NO, partial(self._answer, False), commits=True),
        ]

    def _answer(self, yes: bool) -> None:
        self.close()
        self.session.answer(self.proposal, yes)
