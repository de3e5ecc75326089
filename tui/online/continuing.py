"""What the title screen's Continue offers to someone who has games over days."""

from collections.abc import Callable
from functools import partial

from engine.core.errors import GameError
from tui.kit.dialogs import Menu
from tui.kit.page import Page
from tui.kit.text import cut
from tui.online.connect import OnlinePage
from tui.online.joining import Destination
from tui.online.terms import game_title
from tui.play.online.seat_secrets import HeldSecret
from tui.play.online.seats import HeldSeat
from tui.play.online.turns import find_turns, which_seat, whose_move
from tui.play.questions import Choice, Entry
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say_n


class GamesOverDays:
    def __init__(self, page: Page, secrets: list[HeldSecret]) -> None:
        self._page, self._secrets = page, secrets
        self._turns: list[HeldSeat] | None = None
        self._faults: dict[str, GameError] = {}

    async def ask_servers(self) -> None:
        self._turns, self._faults = await find_turns(self._secrets)

    @property
    def waiting(self) -> int:
        return sum(turn.table.waits_for_reader for turn in self._turns or ())

    def help(self) -> Words:
        if count := self.waiting:
            words = say_n("{count} online game waits for you.", "{count} online games wait for you.", count)
            return styled(words, "bold gold")
        return _("Go on with a game, or see whose move it is online.")

    def open_menu(self, resume_at_home: Callable[[], object] | None) -> None:
        at_home = (
            [Choice("your-latest-game-here", resume_at_home, _("Your latest game here"))]
            if resume_at_home
            else []
        )

        def rows() -> list[Entry]:
            games = [self._row(turn) for turn in self._turns or ()]
            faults = [
                Choice(
                    "entry",
                    partial(self._page.notice, fault),
                    cut(server, 22),
                    note=styled(_("no answer"), "bad"),
                )
                for server, fault in self._faults.items()
            ]
            asking = (
                [Choice("connecting", menu.close, styled(_("connecting…"), "dim"))]
                if self._turns is None
                else []
            )
            every = [*at_home, *games, *faults, *asking]
            every = every or [Choice("back", menu.close, _("back"))]
            return [Choice("entry", menu.closing(row.run), row.label, note=row.note) for row in every]

        menu: Menu = Menu(_("Continue"), rows, 60)
        self._page.open_dialog(menu)
        self._page.spawn(self.ask_servers())

    def _row(self, turn: HeldSeat) -> Choice:
        held, table = turn
        destination = Destination(held.as_secret().address, table.code, held=held)
        label = Line(game_title(table.game), " ", styled(table.code, "info"))
        if name := which_seat(table, [other.table for other in self._turns or ()]):
            label = cut(Line(styled(table.code, "info"), " ", name), 30)
        return Choice(
            "entry", lambda: self._page.app.open_page(OnlinePage(destination)), label, note=whose_move(table)
        )
