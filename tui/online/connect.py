"""The page on which a player joins a server."""

from collections.abc import Sequence

from engine.core.errors import GameError
from tui.kit.field import TextField
from tui.kit.form import field_row
from tui.online.joining import Destination, JoinForm
from tui.play.online.seat_secrets import recall, remember, take_damage
from tui.play.questions import Entry
from tui.words.i18n import _
from tui.words.line import Words


class OnlinePage(JoinForm):
    def __init__(self, destination: Destination | None = None) -> None:
        """With a destination, it connects at once."""
        super().__init__(destination)
        known = recall()
        self.address = TextField(str(destination.address) if destination else known.address)
        self.certificate = TextField(destination.certificate if destination else known.certificate, 1000)

    def opened(self) -> None:
        if not self._at_once and (damage := take_damage()):
            self.notice(damage)
        super().opened()

    def heading(self) -> Words:
        return _("Online play")

    def rows(self) -> Sequence[Entry]:
        address_help = _(
            "The address that the host gave you, such as 192.168.1.20:7654. You can paste their whole line."
        )
        rows: list[Entry] = [field_row(_("Address"), self.address, help=address_help)]
        if self._secure:
            certificate_help = _("Only if the host made their own certificate: the file that they sent you.")
            rows.append(field_row(_("Certificate"), self.certificate, help=certificate_help))
        return [*rows, self.password_row(), *self.appearance_rows(), self.second_person_row()]

    @property
    def _secure(self) -> bool:
        return any(scheme in self.address.text.lower() for scheme in ("wss://", "https://"))

    def destination(self) -> Destination:
        try:
            return Destination.read(self.address.text, self.certificate.text.strip() if self._secure else "")
        except GameError:
            self.focus(self.address)
            raise

    def connected(self, destination: Destination) -> None:
        self.address.set(str(destination.address))
        remember(str(destination.address), destination.certificate)
