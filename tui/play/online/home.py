"""The lobby of a browser's visitor. They have no files, so their finished games stay on the server."""

from dataclasses import dataclass
from functools import partial

from engine.online.client.mirror import Mirror
from engine.online.wire import news, requests
from tui.play.books import RuleBook
from tui.play.inputs import PickOne
from tui.play.installed import table_names
from tui.play.online.finished import FinishedGame
from tui.play.online.link import Link
from tui.play.online.lobby import NEW_TABLE, Lobby, Resume
from tui.play.online.session import OnlineSession
from tui.play.online.sharing import DEVICE, PersonalCode
from tui.play.online.standings import ServerRanking
from tui.play.online.turns import cast_at, game_title, whose_move
from tui.play.plugin import load_game_plugin
from tui.play.questions import Asking, Choice, Draft, Entry, Question
from tui.play.routes import route
from tui.players.cast import Cast
from tui.prefs.settings import settings
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.words.wording import say

SHOWN_TABLES = 30


@dataclass(eq=False)
class Listing:
    """Someone else's table, worded for one revision of the viewer's settings."""

    row: news.Summary
    revision: int
    join: Choice
    watch: Choice


class OpenTables(Draft):
    """The section with other people's tables, and the lobby's chat."""

    def __init__(self, home: "Home") -> None:
        self._home = home
        self.listings: dict[str, Listing] = {}
        """By code. Each is kept until its table changes."""

    def _listing(self, row: news.Summary) -> Listing:
        if (old := self.listings.get(row.code)) and (old.row, old.revision) == (row, settings.revision):
            return old
        join, watch = self._home.going_to(row), partial(self._home.go_to, row, sit=False)
        words = Line(_("Watch"), ": ", join.label)
        return Listing(row, settings.revision, join, Choice(f"watch-{row.code}", watch, words))

    def question(self) -> Question:
        self.listings = {row.code: self._listing(row) for row in self._home.others_tables()}
        choices = [choice for it in self.listings.values() for choice in (it.join, it.watch)]
        return Question("open-tables", _("Lobby"), (), [*choices, *self._home.ways_in()])


class Library(RuleBook):
    """The section with every game's rule book."""

    def question(self) -> Question:
        question, games = super().question(), [(it, game_title(it)) for it in table_names()]
        question.entries = [PickOne("game", _("Game"), games, self.game, self._open), *question.inputs]
        return question


def waits_for_me(row: news.Summary) -> bool:
    """A game that is not played over days goes on without one, so it is as pressing."""
    return row.needs_reader or (row.playing and not row.days_per_move)


def situation(row: news.Summary) -> Words:
    """Of one of the reader's own tables, without the time that is left."""
    label, round = cast_at(row).label, say("round {round}", round=row.round)
    if row.playing and not row.days_per_move:
        return round
    if not row.playing or row.asked is None or (row.needs_reader and not row.waits_for_reader):
        return whose_move(row)
    if not row.waits_for_reader:
        return say("Waiting for {name}", name=label(row.asked))
    if row.offer_from is not None:
        return say("An offer from {name}", name=label(row.offer_from))
    return Line(round, " · ", _("Your bid") if row.auction else _("Your move"))


def scores(past: news.PastGame) -> Words:
    """The reader's first."""
    if (result := past.result) is None:
        return _("The game was left unfinished.")
    cast = Cast(past.players)
    score = load_game_plugin(past.game).narrator(cast).score
    seats = sorted(range(len(result.scores)), key=lambda seat: (seat != past.seat, result.places[seat]))
    return Line.join(" · ", (Line(cast.name(seat), " ", score(result.scores[seat])) for seat in seats))


class Home(Lobby):
    def __init__(self, link: Link, code: str | None = None, resume: Resume | None = None) -> None:
        super().__init__(link, code, resume)
        self.past: list[news.PastGame] = []
        self.sections = Asking(self._sections)
        self._section: Draft | None = None
        self._recalled: news.Finished | None = None

    def _table_left_open(self) -> None:
        """A tab goes only where its address says, or one with a live game would never see the home."""

    def _browse(self) -> None:
        super()._browse()
        self._ask_for_history()

    def _ask_for_history(self) -> None:
        if self.client.connection and not self.client.table:
            self.client.send(requests.AskHistory())

    def _hear(self, heard: news.News | None) -> None:
        if isinstance(heard, news.History):
            self.past = [game for game in heard.games if game.game in table_names()]
        elif heard is None:
            self._ask_for_history()
        super()._hear(heard)

    def _keep(self, finished: news.Finished) -> None:
        record_id, game = str(finished.record.get("id")), self.client.game
        is_news = record_id not in self.link.unsaved and all(it.id != record_id for it in self.past)
        self.link.unsaved.add(record_id)
        self._recalled = finished
        if is_news and self.room and not (game and game.id == record_id):
            ended = FinishedGame(finished)
            self.front.notice(Line(ended.title(), " ", ended.outcome()), "good")
        elif is_news and self._listed:
            self._ask_for_history()

    def opening(self, past: news.PastGame) -> Choice:
        async def recall() -> OnlineSession | None:
            await self.client.ask(requests.Recall(record=past.id))
            finished, self._recalled = self._recalled, None
            if not finished or finished.record.get("id") != past.id:
                return None
            game = Mirror.of_finished(finished.record, finished.seat)
            if game.match.over:
                return OnlineSession(self, game)
            self.link.download(game.match)
            return None

        return Choice(f"past-{past.id}", recall, game_title(past.game), note=scores(past))

    def question(self) -> Question:
        own = [self.going_to(row) for row in self.rows if self.is_own(row)]
        return Question("home", _("My games"), (), [*own, *map(self.opening, self.past), *self.ways_in()])

    def ways_in(self) -> list[Entry]:
        leagues = [choice for own in (True, False) for _league, choice in self.leagues(own)]
        return [Choice(NEW_TABLE, self._new_table), *leagues, self.new_league(), *self._code_entries()]

    def others_tables(self) -> list[news.Summary]:
        """Those with a free seat come first."""
        return [row for row in self.rows if not self.is_own(row)][:SHOWN_TABLES]

    def _sections(self) -> Question:
        choices = [
            Choice("home", partial(self._turn_to, None), _("My games")),
            Choice("lobby", lambda: self._turn_to(OpenTables(self)), _("Lobby")),
            Choice("ranking", lambda: self._turn_to(ServerRanking(self.client)), _("Ranking")),
            Choice("rules", lambda: self._turn_to(Library(table_names()[0])), _("How to play")),
            Choice("me", partial(Asking, self._me), self.link.person.profile.name),
        ]
        return Question("sections", "Meeple", (), choices)

    def _me(self) -> Question:
        person, device = self.link.person, Choice(DEVICE, partial(PersonalCode, self.link))
        preferences = route("settings", help=_("Language, theme, currency, skin, motion and volume."))
        return Question("me", person.profile.name, (), [*person.choices(), device, preferences])

    def _turn_to(self, section: Draft | None) -> None:
        """One takes the place of another, so that going back always leads home."""
        before, self._section = self._section, section
        if before:
            self.front.dismiss(before)
        if section:
            self.front.open(section)
