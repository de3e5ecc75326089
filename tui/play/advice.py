"""What the CPUs tell a person: a hint, and their reasons for an offer or a refusal."""

from collections.abc import Callable, Collection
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
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line

HINT_LEVEL = "hard"
PLAIN_OPENINGS = N_("An offer, {you}."), N_("No, {you}.")


def _suggest(match: Match, state: Any, at: int, seat: Seat) -> tuple[Move | None, Remark | None]:
    game, history = match.game, match.history[:at]
    bot = load_bot(game, HINT_LEVEL if HINT_LEVEL in game.levels else game.levels[-1])
    Briefing(frozenset(), match.rounds_left()).tell(bot)
    move = bot.choose(state, seat, history)
    return move, bot.explain(state, move, history) if move and isinstance(bot, Explains) else None


async def hint(match: Match, seat: Seat, narrator: Narrator) -> tuple[list[Line], Remark | None]:
    """A strong player's move, and why."""
    state = match.state
    move, why = await think(_suggest, match, state, len(match.history), seat)
    if move is None:
        return [Line(_("A strong player would do nothing now."))], None
    return [Line(narrator.plan(state, move), style="bold"), *([narrator.tell(why)] if why else [])], why


def _talk(match: Match, before: Any, move: Move) -> Remark | None:
    bot = match.bot(int(move.seat))
    match.briefing().tell(bot)
    return match.game.talk(before, move, bot)


async def words_for(
    match: Match, index: int, listeners: Collection[Seat], narrator: Narrator
) -> Callable[[], Line] | None:
    """What a CPU says with a move, if it is to one of the listeners. It names them, as several may read."""
    before, move = match.history[index]
    if move.seat == CHANCE or move.seat in match.people:
        return None
    you, seat = match.game.spoken_to(before, move), move.seat
    if you is None or you not in listeners or names_user_bot(match.players[seat].level or ""):
        return None
    with suppress(CoachFailed):  # The game goes on without the remark.
        if remark := await think(_talk, match, before, move):
            character = narrator.cast.character(seat) if settings.table_talk else None
            opening = (character.openings if character else PLAIN_OPENINGS)[match.game.keeps_floor(move)]
            return lambda: narrator.say(
                "{first} {second}", first=narrator.say(opening, you=narrator.cast.name(you)), second=remark
            )
    return None


def check_open_to_study(match: Match) -> None:
    """A replay's analysis would be a hint that nothing counts."""
    if match.header.challenge and not match.over:
        raise GameError(N_("Finish this game first. A rung or a daily game can be studied once it is over."))
