"""What the CPUs tell a person: a hint, and their reasons for an offer or a refusal."""

from collections.abc import Collection
from functools import partial

from engine.core.bots import load_bot
from engine.core.phrases import Remark
from engine.core.protocols import CHANCE, Explains, Seat
from engine.match import Match
from engine.polling import Briefing
from engine.record import names_user_bot
from tui.play.background import in_background
from tui.play.narrator import Narrator
from tui.words.i18n import _
from tui.words.line import Line

HINT_LEVEL = "hard"


async def hint(match: Match, seat: Seat, narrator: Narrator) -> list[Line]:
    """A strong player's move, and why."""
    game, state, history = match.game, match.state, match.history.copy()
    bot = load_bot(game, HINT_LEVEL if HINT_LEVEL in game.levels else game.levels[-1])
    Briefing(frozenset(), match.rounds_left()).tell(bot)
    move = await in_background(partial(bot.choose, state, seat, history))
    if move is None:
        return [Line(_("A strong player would do nothing now."))]
    lines = [Line(narrator.move(state, move), style="bold")]
    if isinstance(bot, Explains) and (why := await in_background(partial(bot.explain, state, move, history))):
        lines.append(narrator.tell(why))
    return lines


async def reason_to_give(match: Match, index: int, listeners: Collection[Seat]) -> Remark | None:
    before, move = match.history[index]
    if move.seat == CHANCE or move.seat in match.people:
        return None
    refuses = match.game.keeps_floor(move) and index and match.history[index - 1][1].seat in listeners
    offers = match.game.is_offer(move) and match.state_at(index + 1).to_act in listeners
    if (refuses or offers) and not names_user_bot(match.players[move.seat].level or ""):
        bot = match.bot(move.seat)
        if isinstance(bot, Explains):
            return await in_background(partial(bot.explain, before, move, match.history[:index]))
    return None
