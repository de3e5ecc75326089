"""Play from here: a new game that shares a record's first moves."""

from collections.abc import Sequence

from engine.core.errors import GameError
from engine.core.phrases import N_
from engine.match import Match
from engine.record import DEFAULT_LEVEL, Clock, Player, Record, names_user_bot, new_id, now
from tui.play.local import LocalSession, new_seed
from tui.screens.setup import SetupPage
from tui.table.home import HomeTable
from tui.table.page import Table

GAME_OVER = N_("The game is over here. Go back a move or more to play on.")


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


def _without_user_bot(player: Player) -> Player:
    is_user_bot = names_user_bot(player.level or "")
    return player.model_copy(update={"kind": f"cpu:{DEFAULT_LEVEL}"}) if is_user_bot else player


def play_from(table: Table, at: int) -> None:
    match, app = table.match, table.app
    if match.state_at(at).to_act is None:
        raise GameError(GAME_OVER)

    def start(players: list[Player]) -> None:
        app.open_page(HomeTable(LocalSession.begin(branched(match, at, players))), instead_of=table)

    app.open_page(SetupPage(match.game.name, [*map(_without_user_bot, match.players)], start))
