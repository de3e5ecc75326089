"""The daily game: a table that follows from the date, and a par to measure the first try by."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.core.chance import seeded_number
from engine.core.errors import BadFile, GameError
from engine.core.game import AnyGame
from engine.core.protocols import Seat
from engine.match import Match
from engine.record import Player, Result
from engine.record_file import read_record
from engine.stats.ratings import marks
from engine.storage.games_folder import GamesFolder
from tui.play.background import in_slices
from tui.play.challenges.challenge import Challenge, ChallengeSession
from tui.play.local import LocalSession
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Question
from tui.players import progress
from tui.players.cast import Cast
from tui.players.characters import CHARACTERS
from tui.players.progress import FirstTry, Learner
from tui.prefs.folders import games_folder
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, folded, styled
from tui.words.wording import listed, say, say_n, signed

_DAY = timedelta(days=1)
_RIVALS = 2


def today() -> date:
    return date.today()


def read_day(text: str) -> date:
    day, digits = None, folded(text).strip()
    with suppress(ValueError):
        day = date.fromisoformat(digits)
    if day is None or str(day) != digits:
        template = N_("{text:quoted} is not a date. Write it as YYYY-MM-DD, such as {today}.")
        raise GameError(template, text=text, today=str(today()))
    if day > today():
        raise GameError(N_("{day} has not come yet. Today is {today}."), day=digits, today=str(today()))
    return day


class DaysTable(NamedTuple):
    seed: int
    seat: Seat
    level: str
    rivals: list[str]


def table_of(game: AnyGame, day: date) -> DaysTable:
    number, upper_half = (
        partial(seeded_number, "daily", game.name, day),
        game.rungs[len(game.rungs) // 2 : -1],
    )
    level = (upper_half or game.rungs)[number("level") % max(len(upper_half), 1)]
    rivals = sorted(CHARACTERS, key=number)[:_RIVALS]
    return DaysTable(number() % 10**12, number("seat") % (_RIVALS + 1), level, rivals)


def streak(days: Mapping[str, FirstTry], last: date) -> int:
    """The days in a row, up to this one, whose first try was begun on the day and has been finished."""
    count = 0
    while (tried := days.get(str(last - count * _DAY))) and tried.on_the_day and tried.score is not None:
        count += 1
    return count


def _par_game(match: Match, seat: Seat) -> Iterator[int]:
    """The score so far of the strongest CPU, in this seat with the same luck."""
    players = [*match.players]
    players[seat] = Player(name="par", kind=f"cpu:{match.game.rungs[-1]}")
    played = Match.new(match.game, players, match.header.options, seed=match.header.seed)
    while (move := played.next_move()) is not None:
        played.play(move)
        yield played.game.scores(played.state)[seat]


def _saved(id: str) -> Path | None:
    for file in GamesFolder(games_folder()).files():
        with suppress(BadFile):
            if read_record(Path(file.path)).id == id:
                return Path(file.path)
    return None


def _tries(profile: str, game: str) -> dict[str, FirstTry]:
    return progress.load()[0].of(profile).days.get(game, {})


async def work_out_par(match: Match, seat: Seat, profile: str, day: str) -> int:
    """It is kept with the first try."""
    if (tried := _tries(profile, match.game.name).get(day)) and tried.par is not None:
        return tried.par
    par = [score async for score in in_slices(_par_game(match, seat))][-1]
    with suppress(GameError), progress.editing() as kept:
        if tried := kept.of(profile).days.get(match.game.name, {}).get(day):
            tried.par = par
    return par


def _beside_par(game: str, score: int, par: int | None) -> Line:
    words = load_game_plugin(game).narrator(Cast([])).score
    if par is None:
        return say("{score}, working out par…", score=words(score))
    lead = signed(score - par, words(abs(score - par))) if score != par else "±0"
    return say("{score}, par {par} ({lead})", score=words(score), par=words(par), lead=lead)


def line_to_paste(game: AnyGame, day: str, days: Mapping[str, FirstTry]) -> Line:
    tried = days[day]
    parts: list[Words] = [
        Line("Meeple ", _(game.title), " ", day),
        _beside_par(game.name, tried.score or 0, tried.par),
        say("place {place}/{count}", place=tried.place, count=_RIVALS + 1),
    ]
    if tried.on_the_day:
        parts.append(say("streak {count}", count=streak(days, date.fromisoformat(day))))
    return Line.join(" · ", [*parts, *[_("with help")] * tried.helped])


class Daily(Challenge):
    id, name = "daily", N_("Daily game")

    def __init__(self, game: str, day: date | None = None) -> None:
        super().__init__(game)
        self.day = day or today()

    @property
    def days(self) -> dict[str, FirstTry]:
        return self.learner.days.get(self.game.name, {})

    def finished(self, day: date) -> bool:
        return (tried := self.days.get(str(day))) is not None and tried.score is not None

    def opened(self) -> None:
        super().opened()
        if lacking := [
            day for day in self._listed() if self.finished(day) and self.days[str(day)].par is None
        ]:
            self.loading = True
            self.front.spawn(self._await_pars(lacking))

    async def _await_pars(self, days: list[date]) -> None:
        for day in days:
            seat = table_of(self.game, day).seat
            self.days[str(day)].par = await work_out_par(self._match(day), seat, self.profile.id, str(day))
        self.loading = False
        self.front.redraw()

    def standing(self) -> Words:
        count = streak(self.days, today()) or streak(self.days, today() - _DAY)
        days = say_n("Streak: {count} day", "Streak: {count} days", count)
        return Line(days, Line(" · ", _("played today")) if self.finished(today()) else "")

    def to_paste(self, choice: str) -> Words:
        return (
            line_to_paste(self.game, choice, self.days) if self.finished(date.fromisoformat(choice)) else ""
        )

    def _listed(self) -> list[date]:
        """The past week too, since an unfinished day can still join the streak."""
        return [*dict.fromkeys([self.day, *(today() - back * _DAY for back in range(7))])]

    def question(self) -> Question:
        choices = [*map(self._choice, self._listed())]
        lines = [*filter(None, [self.standing(), self.to_paste(str(self.day))])]
        return Question(self.id, self.title, lines, choices, str(self.day))

    def _choice(self, day: date) -> Choice:
        note = _("practise") if self.finished(day) else _("unfinished") if str(day) in self.days else ""
        about = _(
            "Par is what the expert CPU makes in your seat. A first try on the day adds to your streak."
        )
        label = _("Today") if day == today() else str(day)
        return Choice(str(day), partial(self.play, day), label, note=note, help=about, closes=True)

    def preview(self, choice: str) -> tuple[Sequence[str], list[Words]]:
        rivals = table_of(self.game, date.fromisoformat(choice)).rivals
        names = styled(listed([_(CHARACTERS[it].name) for it in rivals]), "bold")
        rules = styled(self.rules(self.plugin.short_game(None)), "info")
        return rivals, [names, "", self.to_paste(choice) or rules]

    def _match(self, day: date) -> Match:
        table = table_of(self.game, day)
        players = self.table(table.level, table.rivals, table.seat)
        match = Match.new(self.game, players, self.plugin.short_game(None), seed=table.seed)
        match.amend(challenge=f"daily-{day}")
        return match

    def play(self, day: date) -> LocalSession:
        """A first try counts from its first move, so leaving it only leads back to it."""
        with progress.editing() as kept:
            days = kept.of(self.profile.id).days.setdefault(self.game.name, {})
            tried = days.get(str(day))
            if tried and tried.score is None and (path := _saved(tried.id)):
                return DailySession.resume(path)
            match = self._match(day)
            if tried is None:
                days[str(day)] = FirstTry(id=match.header.id or "", on_the_day=day == today())
            elif tried.score is None:
                tried.id, tried.helped = match.header.id or "", True
            return DailySession.begin(match)


class DailySession(ChallengeSession):
    leads_to = Daily
    _par: int | None = None
    _days: dict[str, FirstTry] | None = None
    """Once this has ended as a first try."""

    def opened(self) -> None:
        super().opened()
        self._working = self.display.spawn(self._await_par())

    async def _await_par(self) -> None:
        self._par = await work_out_par(self.match, self.seat, self.profile, self.which)
        self.display.redraw()

    def introduction(self) -> list[Words]:
        return [say("The daily game of {day}.", day=self.which)]

    def cost_of_help(self) -> list[Words]:
        return [
            *super().cost_of_help(),
            _("Your streak is safe, but a first try's line will say “with help”."),
        ]

    def note(self, learner: Learner, result: Result) -> None:
        days = learner.days.get(self.match.game.name, {})
        if (tried := days.get(self.which)) and tried.id == self.match.header.id and tried.score is None:
            tried.score, tried.place = result.scores[self.seat], result.places[self.seat]
            tried.helped, self._days = tried.helped or bool(marks(self.match)), days

    def ended(self) -> None:
        super().ended()
        self.display.spawn(self._wait_for_par())

    async def _wait_for_par(self) -> None:
        """A front that says the result only once waits for what `ended` begins."""
        await self._working

    def gains(self) -> list[Words]:
        game = self.match.game
        if self._days:
            self._days[self.which].par = self._par
            return [line_to_paste(game, self.which, self._days)]
        score = game.scores(self.match.state)[self.seat]
        return [say("Practice: {result}", result=_beside_par(game.name, score, self._par))]

    def onward(self) -> Challenge:
        return Daily(self.match.game.name, read_day(self.which))
