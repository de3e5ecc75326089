"""The ranking of people and CPU levels with the records, and one player's statistics."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

from engine.record_file import open_match
from engine.stats.careers import Career, League
from tui.play.archive import career_words as words
from tui.play.archive.accuracy import catch_up
from tui.play.archive.library import name_of, own_leagues
from tui.play.archive.reading import Reading
from tui.play.archive.wording import game_title
from tui.play.background import in_background, in_slices
from tui.play.inputs import PickOne
from tui.play.installed import table_names
from tui.play.keys import Key
from tui.play.questions import Choice, Entry, Question, menu
from tui.play.replay.session import ReplaySession
from tui.players import profiles, progress
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.ratings import rating_words
from tui.words.wording import say

WATCH = Key("ranking.watch", "w", N_("replay a record"))
RULES = Key("ranking.rules", "r", N_("other rules"))
ACCURACY = Key("statistics.accuracy", "a", N_("accuracy"))


class Standings(Reading):
    """One game's careers at a time."""

    title: str

    def __init__(self, game: str | None = None, leagues: dict[str, League] | None = None) -> None:
        super().__init__()
        self.games, self.leagues, self._game_chosen = table_names(), leagues, game is not None
        self.game = game or self.games[0]

    def resumed(self) -> None:
        if self.leagues is None:
            super().resumed()

    async def all_read(self) -> None:
        self.leagues = await in_background(partial(own_leagues, self.game_index))
        played = (it.game for it in self.game_index.entries if it.finished and it.game in self.games)
        self.choose_game(self.game if self._game_chosen else next(played, self.game))

    @property
    def league(self) -> League | None:
        return self.leagues.get(self.game) if self.leagues else None

    def choose_game(self, game: str) -> None:
        self.game, self._game_chosen = game, True

    def about(self, league: League) -> tuple[list[Words], list[Entry]]:
        raise NotImplementedError

    def question(self) -> Question:
        if self.leagues is None:
            return Question("standings", _(self.title), [_("Reading the saved games…")])
        none: list[Words] = [
            say("No game of {game} has been finished yet.", game=game_title(self.game)),
            _("Play one to its end, and everyone at the table appears here."),
        ]
        lines, entries = self.about(self.league) if self.league else (none, [])
        game = PickOne(
            "game", _("Game"), [(it, game_title(it)) for it in self.games], self.game, self.choose_game
        )
        return Question("standings", _(self.title), lines, [*entries, game])


class Ranking(Standings):
    title = N_("Ranking")
    _turns = 0

    def choose_game(self, game: str) -> None:
        super().choose_game(game)
        self._turns = 0

    def variant(self, league: League) -> dict[str, Any]:
        return league.variants[self._turns % len(league.variants)] if league.variants else {}

    def watch(self, row: words.RecordRow) -> Choice:
        return Choice(
            row.name, lambda: ReplaySession(open_match(Path(row.best.path))), row.name, note=row.value
        )

    def about(self, league: League) -> tuple[list[Words], list[Entry]]:
        entries: list[Entry] = [
            Choice(
                career.who.key,
                partial(Statistics, self.game, self.leagues, career.who.key),
                name_of(career.who),
                note=say("Rating {rating}", rating=rating_words(*career.shown)),
            )
            for career in league.ranking
        ]
        if not league.variants:
            return [], entries
        records = words.record_rows(self.game, league, variant := self.variant(league))
        entries.append(Choice(WATCH, partial(menu, _("Records"), [*map(self.watch, records)])))
        if len(league.variants) > 1:
            entries.append(Choice(RULES, partial(setattr, self, "_turns", self._turns + 1)))
        heading = Line(_("Records"), " · ", words.variant_words(self.game, variant))
        return [heading, *(Line(row.name, ": ", row.value, ", ", row.holder) for row in records)], entries


class Statistics(Standings):
    title = N_("Player statistics")

    def __init__(
        self, game: str | None = None, leagues: dict[str, League] | None = None, key: str = ""
    ) -> None:
        super().__init__(game, leagues)
        self.key = key or f"profile:{profiles.current().id}"
        self.reviews: progress.Progress | None = None
        """Loaded while accuracy is shown."""
        self.unreviewed = 0
        self._reviewing: asyncio.Task[None] | None = None

    def status(self) -> Words:
        return say("games to review: {count}", count=self.unreviewed) if self.unreviewed else super().status()

    def career(self, league: League) -> Career:
        return league.careers.get(self.key) or min(league.ranking, key=lambda career: career.who.is_cpu)

    def choose_game(self, game: str) -> None:
        super().choose_game(game)
        self._choose(self.key)

    def _choose(self, key: str) -> None:
        self.key, self.unreviewed = key, 0
        if self._reviewing:
            self._reviewing.cancel()
        if self.reviews and (league := self.league):
            self._reviewing = self.front.spawn(self._catch_up(self.career(league), self.reviews))

    async def _catch_up(self, career: Career, known: progress.Progress) -> None:
        async for left in in_slices(catch_up(career, known)):
            if left != self.unreviewed or not left:
                self.unreviewed, self.reviews = left, progress.load()[0]
                self.front.redraw()

    def _toggle_accuracy(self) -> None:
        self.reviews, fault = (None, None) if self.reviews else progress.load()
        if fault:
            self.front.notice(fault)
        self._choose(self.key)

    def about(self, league: League) -> tuple[list[Words], list[Entry]]:
        career = self.career(league)
        facts = words.facts(self.game, league, career, self.reviews or progress.Progress())
        people_first = sorted((it.who for it in league.ranking), key=lambda who: who.is_cpu)
        entries: list[Entry] = [
            PickOne(
                "player",
                _("Player"),
                [(it.key, name_of(it)) for it in people_first],
                career.who.key,
                self._choose,
            ),
            Choice(ACCURACY, self._toggle_accuracy, _("rating") if self.reviews else ""),
        ]
        rating = say("Rating {rating}", rating=rating_words(*career.shown))
        return [name_of(career.who), rating, *(Line(name, ": ", value) for name, value in facts)], entries
