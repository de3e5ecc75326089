"""What the title screen's Continue offers to someone who has games over days."""

from collections.abc import Callable
from functools import partial

from engine.core.errors import GameError
from tui.play.online.joining import Destination, JoinForm
from tui.play.online.seat_secrets import HeldSecret, secrets_of
from tui.play.online.seats import HeldSeat
from tui.play.online.turns import find_turns, game_title, which_seat, whose_move
from tui.play.questions import Choice, Draft, Notice, Question, menu, nothing
from tui.players import profiles
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say_n, tell


def games_over_days() -> "GamesOverDays | None":
    secrets = [held for held in secrets_of(profiles.current().id) if held.games_over_days]
    return GamesOverDays(secrets) if secrets else None


class GamesOverDays(Draft):
    def __init__(self, secrets: list[HeldSecret]) -> None:
        self._secrets = secrets
        self._turns: list[HeldSeat] | None = None
        self._faults: dict[str, GameError] = {}
        self._at_home: list[Choice] = []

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

    def menu(self, resume_at_home: Callable[[], object] | None) -> Draft:
        self._at_home = (
            [Choice("at-home", resume_at_home, _("Your latest game here"))] if resume_at_home else []
        )
        return self

    def opened(self) -> None:
        self.front.spawn(self.ask_servers())

    def question(self) -> Question:
        choices = [*self._at_home, *map(self._choice, self._turns or ())]
        choices += [
            Choice(server, partial(Notice, tell(fault), "bad"), server, note=styled(_("no answer"), "bad"))
            for server, fault in self._faults.items()
        ]
        if self._turns is None:
            choices.append(Choice("connecting", nothing, styled(_("connecting…"), "dim")))
        return menu(_("Continue"), choices or [Choice("back", nothing, _("back"))])

    def _choice(self, turn: HeldSeat) -> Choice:
        held, table = turn
        name = which_seat(table, [other.table for other in self._turns or ()])
        code = styled(table.code, "info")
        return Choice(
            f"{held.location}-{table.code}-{table.seat}",
            partial(JoinForm, Destination(held.as_secret().address, table.code, held=held)),
            Line(code, " ", name) if name else Line(game_title(table.game), " ", code),
            note=whose_move(table),
        )
