"""Careers and records as names and values, for the drafts and for the command line."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from engine.core.errors import BadSetup
from engine.stats.careers import Best, Career, HeadToHead, League
from tui.play.archive.accuracy import accuracies, mean_accuracy
from tui.play.archive.library import name_of
from tui.play.archive.wording import figures_of
from tui.play.ending import minutes_words
from tui.play.rule_changes import changes_line, set_name
from tui.players.progress import Progress
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.ratings import provisional_note
from tui.words.wording import percent, say, say_n

LATEST_ACCURACIES = 8


class RecordRow(NamedTuple):
    name: str
    value: Words
    holder: Line
    best: Best


def ranking_notes(league: League) -> list[Line]:
    """What the marks in its ranking mean."""
    careers = league.careers.values()
    notes = [provisional_note()] if any(career.shown.provisional for career in careers) else []
    if any(career.rated < career.games for career in careers):
        notes.append(Line("* ", _("includes games that are not rated")))
    return notes


def games_words(career: Career) -> Line:
    """Marked if some of the games were not rated."""
    return Line(f"{career.games:,}", styled("*" if career.rated < career.games else " ", "gold"))


def overview(game: str, career: Career) -> list[tuple[Words, Words]]:
    return [
        (_("Games"), f"{career.games:,}"),
        (Line(styled("* ", "gold"), _("not rated")), f"{career.games - career.rated:,}"),
        (_("Wins"), say("{wins:,} ({share:.0%})", wins=career.wins, share=career.wins / career.games)),
        (_("Winning streak"), f"{career.streak:,}"),
        (_("Longest streak"), f"{career.best_streak:,}"),
        (_("Average place"), f"{career.average_place:.1f}"),
        (_("Average score"), figures_of(game).score(career.average_score)),
    ]


def rivals(league: League, career: Career) -> list[tuple[Line, HeadToHead]]:
    """Those met most often first."""
    met = sorted(career.rivals.items(), key=lambda rival: (-sum(vars(rival[1]).values()), rival[0]))
    return [(name_of(league.careers[key].who), versus) for key, versus in met]


def versus_words(versus: HeadToHead) -> Line:
    level = [styled(versus.level, "dim")] if versus.level else []
    return Line.join(styled("-", "dim"), [styled(versus.ahead, "good"), *level, styled(versus.behind, "bad")])


def variant_words(game: str, variant: Mapping[str, Any]) -> Line:
    """Which games a list of records compares."""
    options = {key: value for key, value in variant.items() if key != "minutes"}
    try:
        name = set_name(game, options)
        words = [changes_line(game, options) if name == _("house rules") else name]
    except BadSetup:  # The game is installed without a table.
        words = [f"{key}={value}" for key, value in options.items()]
    return Line.join(
        _(", "), [*words, *([minutes_words(variant["minutes"])] if "minutes" in variant else [])]
    )


def record_rows(game: str, league: League, variant: Mapping[str, Any]) -> list[RecordRow]:
    figures = figures_of(game)
    kinds: dict[str, tuple[str, Callable[[int], Words]]] = {
        "score": (_(figures.best_score), figures.score),
        "fastest_win": (_("Fastest win"), lambda rounds: say_n("{count} round", "{count} rounds", rounds)),
        "streak": (_("Longest streak"), lambda wins: say_n("{count} win", "{count} wins", wins)),
        **{key: (_(name), reads) for key, (name, reads) in figures.records().items()},
    }
    return [
        RecordRow(name, reads(best.value), name_of(league.careers[best.holder].who), best)
        for key, (name, reads) in kinds.items()
        if (best := league.records_of(variant).get(key))
    ]


def facts(game: str, league: League, career: Career, reviews: Progress) -> list[tuple[Words, Words]]:
    """All that is known of a player."""
    figures = figures_of(game)
    found = [*overview(game, career), *figures.rows(career), *figures.favourites(career)]
    if history := accuracies(career, reviews):
        latest = " ".join(percent(accuracy) for _date, accuracy in history[-LATEST_ACCURACIES:])
        found.append(
            (_("Accuracy"), say("{mean}, lately {latest}", mean=mean_accuracy(history), latest=latest))
        )
    met = [Line(name, " ", versus_words(versus)) for name, versus in rivals(league, career)]
    return [fact for fact in [*found, (_("Head to head"), Line.join(", ", met))] if fact[1]]
