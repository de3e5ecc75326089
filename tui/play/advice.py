"""What the CPUs tell a person: a hint, and their reasons for an offer or a refusal."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from engine.core.bots import load_bot
from engine.core.errors import GameError
from engine.core.phrases import Remark
from engine.core.protocols import CHANCE, Explains, Move, Seat
from engine.match import Match
from engine.online.server.coach_pool import CoachFailed
from engine.polling import Briefing
from engine.record import names_user_bot
from tui.play.narrator import Narrator
from tui.play.thinking import think
from tui.words.i18n import N_, _
from tui.words.line import Line

HINT_LEVEL = "hard"


def _suggest(match: Match, state: Any, at: int, seat: Seat) -> tuple[Move | None, Remark | None]:
    game, history = match.game, match.history[:at]
    bot = load_bot(game, HINT_LEVEL if HINT_LEVEL in game.levels else game.levels[-1])
    Briefing(frozenset(), match.rounds_left()).tell(bot)
    move = bot.choose(state, seat, history)
    return move, bot.explain(state, move, history) if move and isinstance(bot, Explains) else None


async def hint(match: Match, seat: Seat, narrator: Narrator) -> list[Line]:
    """A strong player's move, and why."""
    state = match.state
    move, why = await think(_suggest, match, state, len(match.history), seat)
    if move is None:
        return [Line(_("A strong player would do nothing now."))]
    return [Line(narrator.move(state, move), style="bold"), *([narrator.tell(why)] if why else [])]


def _explain(match: Match, before: Any, move: Move, index: int) -> Remark | None:
    bot = match.bot(int(move.seat))
    return bot.explain(before, move, match.history[:index]) if isinstance(bot, Explains) else None


async def reason_to_give(match: Match, index: int, listeners: Collection[Seat]) -> Remark | None:
    before, move = match.history[index]
    if move.seat == CHANCE or move.seat in match.people:
        return None
    refuses = match.game.keeps_floor(move) and index and match.history[index - 1][1].seat in listeners
    offers = match.game.is_offer(move) and match.state_at(index + 1).to_act in listeners
    if (refuses or offers) and not names_user_bot(match.players[move.seat].level or ""):
        with suppress(CoachFailed):  # The game goes on without the remark.
            return await think(_explain, match, before, move, index)
    return None


def check_open_to_study(match: Match) -> None:
    """A replay's analysis would be a hint that nothing counts."""
    if match.header.challenge and not match.over:
        raise GameError(N_("Finish this game first. A rung or a daily game can be studied once it is over."))
