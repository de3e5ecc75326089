"""`meeple stats`: the ranking and everyone's statistics, printed."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from tui.cli import Command
from tui.cli.arguments import plain_option
from tui.cli.progress import aligned, progress_line
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.ratings import rating_figure
from tui.words.wording import say, say_n, tell

if TYPE_CHECKING:
    from engine.stats.careers import Best, Career, League
    from tui.players.progress import Progress

FORMAT_VERSION = 1
DAMAGED_SHOWN = 5


def _career_data(career: "Career", reviews: "Progress") -> dict[str, Any]:
    from tui.play.archive.accuracy import accuracies

    return {
        "id": career.who.key,
        "name": career.who.name,
        "cpu": career.who.is_cpu,
        "rating": career.shown.points,
        "provisional": career.shown.provisional,
        "mu": career.rating.mu,
        "sigma": career.rating.sigma,
        "games": career.games,
        "rated_games": career.rated,
        "wins": career.wins,
        "streak": career.streak,
        "longest_streak": career.best_streak,
        "average_place": career.average_place,
        "average_score": career.average_score,
        "head_to_head": {key: vars(versus) for key, versus in sorted(career.rivals.items())},
        "rating_history": career.points,
        "accuracy_history": accuracies(career, reviews),
        "totals": dict(sorted(career.tally.items())),
    }


def _records_data(records: "dict[str, Best]") -> dict[str, Any]:
    return {
        name: {"value": best.value, "holder": best.holder, "date": best.date, "file": best.path}
        for name, best in sorted(records.items())
    }


def _league_data(league: "League", reviews: "Progress") -> dict[str, Any]:
    return {
        "games": league.games,
        "ranking": [_career_data(career, reviews) for career in league.ranking],
        "records": _records_data(league.records),
        "variants": [
            {"rules": variant, "records": _records_data(league.records_of(variant))}
            for variant in league.variants
        ],
    }


def _league_lines(game: str, league: "League", reviews: "Progress") -> Iterator[object]:
    from tui.play.archive import career_words as words
    from tui.play.archive.library import name_of
    from tui.play.archive.wording import game_title
    from tui.words.wording import local_time

    yield Line(game_title(game), ": ", say_n("{count:,} game", "{count:,} games", league.games))
    rows: list[list[Words]] = [["", _("Player"), Line(_("Rating"), " "), Line(_("Games"), " "), _("Wins")]]
    for rank, career in enumerate(league.ranking, 1):
        place, rating = f"{rank}." if career.rated else "", rating_figure(*career.shown)
        rows.append([place, name_of(career.who), rating, words.games_words(career), f"{career.wins:,}"])
    yield from aligned(rows, "rlrrr")
    yield from (Line("  ", note) for note in words.ranking_notes(league))
    for variant in league.variants:
        records = words.record_rows(game, league, variant)
        yield from ["", Line("  ", _("Records"), " · ", words.variant_words(game, variant))]
        rows = [[row.name, row.value, row.holder, local_time(row.best.date)[:10]] for row in records]
        yield from aligned(rows, "lrll", 4)
    for career in league.ranking:
        yield from ["", Line("  ", name_of(career.who))]
        yield from aligned(words.facts(game, league, career, reviews), "ll", 4)


@click.command(cls=Command, help=N_("Print the ranking and the players' statistics."))
@click.option("--json", "as_json", is_flag=True, help=N_("Print the result as JSON."))
@plain_option
def stats(as_json: bool) -> None:
    from tui.play.archive.library import own_index, own_leagues
    from tui.players import progress

    game_index = own_index()
    with progress_line() as show:
        for done, total in game_index.refresh():
            show(say("reading {done:,} of {total:,}", done=done, total=total) if done < total else "")
    leagues = dict(sorted(own_leagues(game_index).items()))
    faults = [entry.fault for entry in game_index.entries if entry.fault]
    if faults:
        template = say_n(
            "{count} damaged file is not counted:", "{count} damaged files are not counted:", len(faults)
        )
        click.echo("\n  ".join(map(str, [template, *map(tell, faults[:DAMAGED_SHOWN])])), err=True)
    reviews, fault = progress.load()
    if fault:
        click.echo(str(tell(fault)), err=True)
    if as_json:
        games = {game: _league_data(league, reviews) for game, league in leagues.items()}
        click.echo(json.dumps({"version": FORMAT_VERSION, "games": games, "damaged": len(faults)}))
    else:
        parts = [
            "\n".join(map(str, _league_lines(game, league, reviews))) for game, league in leagues.items()
        ]
        click.echo("\n\n".join(parts) or _("No game has been finished yet."))
