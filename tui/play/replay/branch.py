"""New games that share a record's first moves: playing from here, and trying another move."""

from collections.abc import Sequence
from functools import lru_cache

from engine.coach.analysis import mover
from engine.coach.deadline import Deadline
from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.core.protocols import Move, Seat
from engine.match import Match
from engine.record import DEFAULT_LEVEL, HUMAN, Clock, Player, Record, names_user_bot, new_id, now
from tui.play.keys import BACK
from tui.play.local import LocalSession, new_seed
from tui.play.questions import Choice
from tui.play.setup.new_game import NewGame
from tui.words.i18n import _
from tui.words.line import Words, styled
from tui.words.wording import percent, say


def branched(match: Match, at: int, players: Sequence[Player]) -> Match:
    """With a new seed, so that nobody knows what comes next. A clock has run for its share of the moves."""
    old, clock = match.record(), match.header.clock
    return Match(
        Record(
            game=old.game,
            id=new_id(),
            started=now(),
            players=list(players),
            options=old.options,
            seed=new_seed(),
            position=old.position,
            clock=clock and Clock(limit=clock.limit, used=clock.used * at / max(len(old.moves), 1)),
            branched_from=old.id or "",
            moves=old.moves[:at],
        )
    )


def _check_not_over(match: Match, at: int) -> None:
    if match.state_at(at).to_act is None:
        raise GameError(N_("The game is over here. Go back a move or more to play on."))


def play_from(match: Match, at: int) -> NewGame:
    """No user's bot is run for being named in a record."""
    _check_not_over(match, at)
    cpu = {"kind": f"cpu:{DEFAULT_LEVEL}"}
    players = [it.model_copy(update=cpu) if names_user_bot(it.level or "") else it for it in match.players]
    return NewGame(match.game.name, players, lambda seated: LocalSession.begin(branched(match, at, seated)))


class TrialSession(LocalSession):
    """A game against `hard` CPUs that has no file, and ends on coming back."""

    def __init__(self, match: Match, at: int, first: Move | None = None) -> None:
        _check_not_over(match, at)
        state, seat = match.state_at(at), mover(match, at)
        self.seat: Seat = state.turn if seat is None else seat
        rival = "cpu:hard" if "hard" in match.game.levels else f"cpu:{match.game.levels[-1]}"
        players = [
            player.model_copy(update={"kind": HUMAN if other == self.seat else rival})
            for other, player in enumerate(match.players)
        ]
        trial = branched(match, at, players)
        trial.amend(clock=None, last_round=Deadline(match).last_round(at))
        super().__init__(trial, None)
        self._first, self._estimate = first, lru_cache(1)(match.game.win_chances)
        if self.seat != state.to_act and match.game.floor_order(state):
            self.ask_floor(self.seat)

    async def advance(self) -> bool:
        if first := self._first:
            self._first = None
            self.submit([first])
            return True
        return await super().advance()

    def status(self) -> Words:
        chance = percent(self._estimate(self.asker.state)[self.seat])
        return styled(say("Trying out: {chance}", chance=chance), "bold info")

    def introduction(self) -> list[Words]:
        return [_("Nothing is saved. Type quit to come back to the replay.")]

    def choices(self) -> list[Choice]:
        return [Choice(N_("leave"), self.leave, _("back to the replay"), key=BACK), *super().choices()]

    def result_choices(self) -> list[Choice]:
        return []

    def ended(self) -> None:
        """It is no game of the player's, so no rating changes."""
