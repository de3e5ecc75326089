"""The app as a browser visitor gets it: this one server's lobby and tables, and none of the host's files."""

import os
import shutil
import threading
import time
from collections.abc import Sequence

from engine.online.wire.address import Address
from tui.app import routes
from tui.app.app import MeepleApp
from tui.kit.form import Row
from tui.kit.keys import BACK, Action
from tui.kit.text import Words
from tui.online.joining import Destination, JoinForm
from tui.online.web.visit import VISIT, Visit
from tui.players import profiles
from tui.players.characters import CHARACTERS, TOKENS
from tui.prefs.i18n import _
from tui.prefs.settings import settings


class VisitorPage(JoinForm):
    def __init__(self, visit: Visit, first: bool = False) -> None:
        self.visit = visit
        if first and (seated := visit.seated_as):
            profile = profiles.current()
            profiles.rename(profile.id, seated.name[: profiles.MAX_NAME])
            if seated.character in CHARACTERS and seated.token in TOKENS:
                profiles.dress(profile.id, str(seated.character), str(seated.token))
        super().__init__(self.destination() if first and visit.seated_as else None)
        if first and not visit.seated_as:
            self.name.set("")

    def heading(self) -> Words:
        return _("Welcome to Meeple")

    def rows(self) -> Sequence[Row]:
        name, *looks = self.appearance_rows()
        password = [self.password_row()] if self.visit.has_password else []
        return [name, *password, *looks, routes.settings.command(self.app)]

    def destination(self) -> Destination:
        visit = self.visit
        return Destination(
            Address(visit.host, visit.port), secret=visit.secret, visitor_address=visit.address
        )

    def actions(self) -> list[Action]:
        return [action for action in super().actions() if action.key is not BACK]


def visitor_app(visit: Visit) -> MeepleApp:
    settings.writable = False
    settings.load()
    settings.override(language=visit.language, volume=0)
    return MeepleApp(VisitorPage(visit, first=True), home=lambda: VisitorPage(visit))


def _end_with_host(host: int, home: str) -> None:
    """A host that is killed cannot say goodbye."""
    while os.getppid() == host:
        time.sleep(1)
    shutil.rmtree(home, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    _visit = Visit.model_validate_json(os.environ.pop(VISIT))
    if os.name == "posix":
        threading.Thread(target=_end_with_host, args=(_visit.host_process, _visit.home), daemon=True).start()
    visitor_app(_visit).run()
