"""The best moves at one moment of a record, in words and as data."""

from typing import Any

from engine.coach.analysis import Analysis, Candidate
from engine.core.game import AnyGame
from engine.core.protocols import Move
from tui.play.narrator import Narrator
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import percent


def candidate_words(analysis: Analysis, candidate: Candidate, narrator: Narrator) -> Line:
    trade = analysis.trade is not None and candidate.move == analysis.trade
    names = [*[_("played")] * candidate.played, *[_("best trade")] * trade]
    tags = (styled(f"[{name}] ", "bold info") for name in names)
    if candidate.played:
        return Line(*tags, played_words(narrator, analysis.state, candidate.move, candidate.counter))
    return Line(*tags, narrator.plan(analysis.state, candidate.move))


def played_words(narrator: Narrator, state: Any, move: Move | None, counter: Move | None) -> Line:
    if counter:
        return narrator.say("Counter: {offer}", offer=narrator.move(state.apply(move), counter))
    return narrator.whole_move(state, move)


def heading(analysis: Analysis, narrator: Narrator) -> Words:
    if analysis.seat is None:
        return _("Analysis")
    return narrator.say("Best moves for {seat:player}", seat=analysis.seat)


def footnote(analysis: Analysis, game: AnyGame) -> str:
    """What is missing from the list, and why."""
    if analysis.seat is None:
        return _("The game is over.") if analysis.state.to_act is None else _("Chance moves next.")
    no_trade = game.floor_order(analysis.state) and analysis.trade is None
    return _("No trade would suit both sides now.") if no_trade else ""


def analysis_lines(analysis: Analysis, game: AnyGame, narrator: Narrator) -> list[Line]:
    lines = [Line(heading(analysis, narrator))]
    for candidate in analysis.moves:
        lines.append(
            Line(f"{percent(candidate.chance):>5}  ", candidate_words(analysis, candidate, narrator))
        )
        lines.append(Line(" " * 7, narrator.tell(candidate.reason)))
    return [*lines, *filter(None, [Line(footnote(analysis, game))])]


def analysis_data(analysis: Analysis, narrator: Narrator) -> dict[str, Any]:
    moves = [
        {
            "move": candidate.move and str(candidate.move),
            "chance": round(candidate.chance, 4),
            "reason": str(narrator.tell(candidate.reason)),
            "played": candidate.played,
        }
        for candidate in analysis.moves
    ]
    return {"seat": analysis.seat, "moves": moves, "trade": analysis.trade and str(analysis.trade)}
