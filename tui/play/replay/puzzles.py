"""A profile's puzzles in one game: the shipped ones from easy to hard, with its own slips among them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from engine.coach.puzzles import Puzzle, puzzles_path, read_puzzles
from engine.core.errors import BadFile
from engine.record_file import read_record
from engine.storage.games_folder import GamesFolder
from tui.play.inputs import Text, within
from tui.play.installed import table_names
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Draft, Entry, FromFiles, Question, menu
from tui.play.replay.solving import PuzzleSession, suiting
from tui.players import profiles, progress
from tui.players.profiles import Profile
from tui.prefs.folders import games_folder
from tui.words.i18n import N_, _
from tui.words.line import Line, folded
from tui.words.wording import say, tell

SHIPPED_BETWEEN_SLIPS = 3
LATEST_GAMES = 20


def last_to_play(kept: progress.Progress) -> Profile:
    """At a game or at the puzzles. Of several, or if nobody has played, it is the current profile."""
    own = [profiles.current(), *profiles.load()]
    played = {profile.id: kept.of(profile.id).puzzled for profile in own}
    with suppress(BadFile):
        for file in GamesFolder(games_folder()).files()[:LATEST_GAMES]:
            if file.modified < max(played.values()):
                break
            with suppress(BadFile):
                seated = {player.profile for player in read_record(Path(file.path)).players}
                played |= {id: file.modified for id in played if id in seated}
    return max(own, key=lambda profile: played[profile.id])


def level_of(puzzle: Puzzle) -> Line:
    return say("Rating {rating}", rating=str(puzzle.rating)) if puzzle.rating else say("your own slip")


class Collection:
    def __init__(self, game: str) -> None:
        kept, self.fault = progress.load()
        self.game, self.profile = game, last_to_play(kept)
        self.learner, shipped = kept.of(self.profile.id), read_puzzles(puzzles_path(game))
        slips = [slip for slip in reversed(self.learner.slips) if slip.record.game == game]
        places = [
            *enumerate(shipped.puzzles, 1),
            *((SHIPPED_BETWEEN_SLIPS * number, slip) for number, slip in enumerate(slips, 1)),
        ]
        self.puzzles = [puzzle for _place, puzzle in sorted(places, key=lambda entry: entry[0])]
        known = set(self.learner.solved)
        self.solved = [puzzle.id in known for puzzle in self.puzzles]
        self.retired = len(known.intersection(shipped.retired))
        """How many it solved that are no longer in the set."""
        self._unsolved = [entry for entry in enumerate(self.puzzles, 1) if not self.solved[entry[0] - 1]]

    @property
    def suited(self) -> int:
        """The index of the one to solve next."""
        return suiting(self._unsolved, self.learner)[0][0] - 1 if self._unsolved else 0

    def tally(self) -> Line:
        template = N_("{name} has solved {solved} of {total}")
        return say(template, name=self.profile.name, solved=sum(self.solved), total=len(self.puzzles))

    def standing(self) -> Line:
        rating = say("Your rating is {rating}.", rating=str(self.learner.rating(self.game)))
        retired = say("Solved in earlier sets: {count}.", count=self.retired)
        return Line(rating, " ", retired) if self.retired else rating

    def solve(self, index: int) -> PuzzleSession:
        """That one, and then the unsolved ones."""
        others = [entry for entry in self._unsolved if entry[0] != index + 1]
        return PuzzleSession([(index + 1, self.puzzles[index]), *others], self.profile)

    def choice(self, index: int) -> Choice:
        puzzle = self.puzzles[index]
        note = Line.join(_(", "), [level_of(puzzle), *[_("solved")] * self.solved[index]])
        return Choice(str(index), partial(self.solve, index), _(puzzle.skill), note=note)

    def solvers(self, changed: Callable[[], object]) -> Question:
        def choose(profile: Profile) -> None:
            progress.note_solver(profile.id)
            changed()

        choices = [Choice(it.id, partial(choose, it), it.name) for it in profiles.load()]
        return menu(_("Who is solving?"), choices, self.profile.id)


class Puzzles(FromFiles):
    """It asks for the game, and then for a puzzle's number, since the list is long."""

    def __init__(self, game: str | None = None) -> None:
        self.collection, self._typed = Collection(game) if game else None, ""

    def resumed(self) -> None:
        self.collection = self.collection and Collection(self.collection.game)

    def question(self) -> Question:
        if (own := self.collection) is None:
            games = [Choice(it, partial(Puzzles, it), _(load_game_plugin(it).title)) for it in table_names()]
            return menu(_("Puzzles"), games)
        ask = say(
            "Type a puzzle's number, list to hear them all, or profile to switch. Enter for {number}.",
            number=own.suited + 1,
        )
        entries: list[Entry] = [
            Text("number", "", self._typed, self.setter("_typed"), then="solve"),
            Choice("solve", partial(self._solve, own), _("solve")),
        ]
        faults = [tell(own.fault)] if own.fault else []
        return Question("prompt", own.tally(), [*faults, own.standing(), ask], entries, "solve")

    def _solve(self, own: Collection) -> Draft:
        text, self._typed, total = folded(self._typed) or str(own.suited + 1), "", len(own.puzzles)
        if text in ("list", folded(_("list"))):
            return menu(_("Puzzles"), [*map(own.choice, range(total))])
        if text in ("profile", folded(_("Profile"))):
            return own.solvers(self.resumed)
        return own.solve(within(int(text) if text.isdecimal() else 0, 1, total) - 1)
