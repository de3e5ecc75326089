"""`meeple replay`: the viewer, or a part of a saved game printed."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine import GameError
from tui.cli import Command
from tui.cli.arguments import plain_option, run_app
from tui.cli.progress import progress_line
from tui.prefs.settings import settings
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import say

if TYPE_CHECKING:
    from engine.match import Match

PICTURE_SIZE = (120, 40)
SPARK_CELLS = 40


def _review(match: "Match", as_json: bool) -> str:
    from engine.coach.review import Review
    from tui.kit.chart import sparkline
    from tui.kit.text import cut, pad, width_of
    from tui.play.replay.exports import plain_narrator
    from tui.play.replay.review_words import review_data, review_lines
    from tui.players.progress import review_and_remember

    review, narrator = Review(match), plain_narrator(match)
    with progress_line() as show:
        for share in review_and_remember(review):
            show(say("working: {share}", share=f"{share:.0%}"))
    if as_json:
        return json.dumps(review_data(review, narrator)) + "\n"
    names = [narrator.cast.name(seat) for seat in range(len(match.players))]
    column = min(max(map(width_of, names)), 20)
    charts = [
        Line(
            pad(cut(name, column), column),
            "  ",
            sparkline([at[seat] for at in review.chances], SPARK_CELLS, 0, 1),
        )
        for seat, name in enumerate(names)
    ]
    return "".join(f"{line}\n" for line in review_lines(review, narrator, [] if settings.plain else charts))


def _analysis(match: "Match", at: int, as_json: bool) -> str:
    from engine.coach.analysis import analyse
    from tui.play.replay.analysis import analysis_data, analysis_lines
    from tui.play.replay.exports import plain_narrator

    analysis, narrator = analyse(match, at), plain_narrator(match)
    if as_json:
        return json.dumps(analysis_data(analysis, narrator)) + "\n"
    return "".join(f"{line}\n" for line in analysis_lines(analysis, match.game, narrator))


def _picture(match: "Match", at: int) -> str:
    from tui.app.app import MeepleApp
    from tui.play.replay.session import ReplaySession
    from tui.play.replay.timeline import sampled_chances
    from tui.replay.svg import page_svg
    from tui.replay.table import ReplayTable

    session = ReplaySession(match, at)
    session.chances = sampled_chances(match)
    table = ReplayTable(session)
    table.app = MeepleApp(table)  # It is never run: the view only asks it for the theme.
    table.view.reset()
    return page_svg(table, PICTURE_SIZE, _(match.game.title))


def _printed(match: "Match", at: int, form: str, as_json: bool) -> str:
    if form == "json":
        return json.dumps(match.state_at(at).position()) + "\n"
    if form == "review":
        return _review(match, as_json)
    if form == "analyse":
        return _analysis(match, at, as_json)
    if form == "svg":
        return _picture(match, at)
    from tui.play.replay.exports import position_text, text_log

    return text_log(match) if form == "log" else position_text(match, at)


@click.command(cls=Command, help=N_("Watch a saved game, or print its position, review or log."))
@click.argument("file", type=Path)
@click.option("--at", type=click.IntRange(min=0), metavar="N", help=N_("The moment after N moves."))
@click.option("--json", is_flag=True, help=N_("Print the position, or the analysis or review, as JSON."))
@click.option("--review", is_flag=True, help=N_("Print the slips, habits and turning points."))
@click.option("--analyse", "--analyze", is_flag=True, help=N_("Print the best moves, and why."))
@click.option("--log", is_flag=True, help=N_("Print the whole game in sentences."))
@click.option("--svg", is_flag=True, help=N_("Print a picture of the table."))
@click.option("--position", is_flag=True, help=N_("Print the start of the turn, for play --position."))
@plain_option
def replay(file: Path, at: int | None, **forms: bool) -> None:
    from engine.record_file import open_match

    wanted = [form for form, given in forms.items() if given]
    if forms["json"] and (forms["review"] or forms["analyse"]):
        wanted.remove("json")
    if len(wanted) > 1:
        flags = [f"--{form}" for form in wanted]
        raise click.UsageError(str(say("Give only one of {flags:list}.", flags=flags)))
    match = open_match(file)
    total = len(match.history)
    if at is not None and at > total:
        raise GameError(N_("This game has {total} moves, so --at cannot be {at}."), total=total, at=at)
    if forms["review"] or forms["analyse"]:
        from tui.play.advice import check_open_to_study

        check_open_to_study(match)
    if wanted:
        click.echo(_printed(match, total if at is None else at, wanted[0], forms["json"]), nl=False)
        return
    from tui.play.replay.session import ReplaySession

    session = ReplaySession(match, at or 0)
    if settings.plain:
        from tui.plain.game import run_plain

        session.picture = lambda: _picture(match, session.at)
        run_plain(session)
    else:
        from tui.replay.table import ReplayTable

        run_app(ReplayTable(session))
