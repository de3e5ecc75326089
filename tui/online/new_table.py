"""Creating a table, or changing its terms."""

from collections.abc import Sequence

from engine.core.errors import GameError
from engine.online.wire.requests import Configure, Create, Setup
from tui.online.forms import OnlineForm
from tui.online.link import Link
from tui.online.terms import Terms
from tui.play.questions import Entry
from tui.words.i18n import _
from tui.words.line import Words


class TermsPage(OnlineForm):
    def __init__(self, link: Link, setup: Setup | None = None) -> None:
        super().__init__(self._send)
        self.link, self.is_new = link, setup is None
        self.terms = Terms(self, link.client.welcome.games, setup)
        self._sent = False

    def heading(self) -> Words:
        return _("New table") if self.is_new else _("Table options")

    def status(self) -> Words:
        return self.link.status()

    def rows(self) -> Sequence[Entry]:
        return self.terms.rows()

    def submit_label(self) -> Words:
        return _("Create the table") if self.is_new else _("Apply")

    def about(self) -> Words:
        return _("You can change all of this until the game starts.")

    def _send(self) -> None:
        if not self._sent:
            setup = self.terms.setup()
            self.link.send(Create(setup=setup) if self.is_new else Configure(setup=setup), self._answered)
            self._sent = True

    def _answered(self, refusal: GameError | None) -> None:
        self._sent = False
        if refusal is None and self in self.app.pages:
            self.close()
