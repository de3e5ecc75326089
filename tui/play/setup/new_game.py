"""A new game at home: its seats, its clock and its rules."""

from collections.abc import Callable, Sequence
from functools import partial
from secrets import randbelow

from engine import load_game
from engine.match import Match
from engine.record import Player
from tui.play.books import RuleBook
from tui.play.inputs import PickOne
from tui.play.keys import Key
from tui.play.local import LocalSession, new_seed
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Draft, Entry, Question
from tui.play.setup.last_setup import recall, remember
from tui.play.setup.lineup import Lineup
from tui.play.setup.rows import SetupRows
from tui.play.setup.seat import SeatMenu, kind_options
from tui.players import profiles
from tui.players.cast import Cast
from tui.players.characters import TEMPERAMENTS
from tui.players.seating import profile_player
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, Words, styled

START = Key("setup.start", "s", N_("Start the game"))
RULES = Key("setup.rules", "? f1", N_("How to play"))

USUAL_PLAYERS = 3
_LEVELS = {
    "easy": N_("Easy makes mistakes, and suits a first game."),
    "normal": N_("Normal plays sensibly."),
    "hard": N_("Hard rarely misses a chance."),
    "expert": N_("Expert is the strongest, and thinks the longest."),
}


class NewGame(Draft):
    """With `players` and `start`, it only chooses who takes those seats. `start` gives what to open then."""

    def __init__(
        self, game: str, players: Sequence[Player] = (), start: Callable[[list[Player]], object] | None = None
    ) -> None:
        self.game, self.plugin, self._start = load_game(game), load_game_plugin(game), start or self._begin
        self.seats_only, self.lineup = bool(players), Lineup(players)
        self.choices = self.plugin.default_choices()
        if not players:
            self._seat_as_last_time()
        self.game_rows = SetupRows(self.game, self.choices)
        self.game_rows.recall()

    def _seat_as_last_time(self) -> None:
        you, counts = profiles.current(), self.game.player_counts
        if last := recall(self.game):
            self.lineup.players, self.choices = list(last.players), last.applied_to(self.choices)
            seated = [player.profile for player in last.players]
            if last.current in seated and you.id not in seated:
                self.lineup.set_profile(seated.index(last.current), you)
            self.lineup.refresh_profiles()
        else:
            self.lineup.players = [profile_player(you)]
            self.lineup.resize(min(max(USUAL_PLAYERS, counts[0]), counts[-1]))

    def question(self) -> Question:
        players, cast = self.lineup.players, Cast(self.lineup.players)
        label, about = styled(_(START.name), "bold gold"), _(self.plugin.blurb)
        rows: list[Entry] = [Choice(START, lambda: self._start(players), label, help=about, closes=True)]
        seats = [row for seat in range(len(players)) for row in self._seat_rows(cast, seat)]
        if self.seats_only:
            rows += seats
        else:
            counts = [(count, str(count)) for count in self.game.player_counts]
            label = Line(pgettext("how many", "Players"))
            about = _("Any mix of people at this keyboard and CPUs.")
            rows.append(PickOne("players", label, counts, len(players), self.lineup.resize, help=about))
            rows += [*seats, *self.game_rows.rows(len(players))]
        rows.append(
            Choice(RULES, partial(RuleBook, self.game.name, options=self.choices.options), brief=_("help"))
        )
        purpose = _("Play from here") if self.seats_only else _("New game")
        return Question("setup", Line(_(self.plugin.title).upper(), "  ", purpose), (), rows, START.id)

    def _seat_rows(self, cast: Cast, seat: int) -> list[Entry]:
        player = self.lineup.players[seat]
        if player.level is None:
            help: Words = _("A person at this keyboard. A profile keeps their looks and their statistics.")
        else:
            temperament = TEMPERAMENTS.get(player.temperament or "")
            about = [_LEVELS.get(player.level), temperament and temperament.about]
            help = Line.join(" ", [_(sentence) for sentence in about if sentence])
        kinds, change = kind_options(self.game.levels, player.level), partial(self.lineup.set_level, seat)
        menu = partial(SeatMenu, self.lineup, seat, self.game.levels)
        return [
            PickOne(f"seat-{seat}", cast.label(seat), kinds, player.level, change, help=help),
            Choice(f"edit-seat-{seat}", menu, _("name and looks"), note=cast.name(seat), listed=False),
        ]

    def _begin(self, players: list[Player]) -> Draft:
        self.game_rows.finish(len(players))
        first = randbelow(len(players)) if self.choices.random_first else 0
        match = Match.new(
            self.game,
            players[first:] + players[:first],
            self.choices.options,
            seed=new_seed(),
            minutes=self.choices.minutes,
            finish_round=self.choices.finish_round,
        )
        remember(self.game, players, self.choices)
        return LocalSession.begin(match)
