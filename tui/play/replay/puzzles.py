"""A profile's puzzles in one game: the shipped ones from easy to hard, with its own slips among them."""

from functools import partial

from engine.coach.puzzles import puzzles_path, read_puzzles
from tui.play.inputs import Text, within
from tui.play.installed import table_names
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, Draft, Entry, FromFiles, Question, menu
from tui.play.replay.solving import PuzzleSession
from tui.players import profiles, progress
from tui.words.i18n import N_, _
from tui.words.line import Line, folded
from tui.words.wording import say, tell

KINDS = (N_("your own slip"), N_("beginner"), N_("intermediate"), N_("advanced"))
"""By difficulty."""
SHIPPED_BETWEEN_SLIPS = 3


class Collection:
    def __init__(self, game: str) -> None:
        self.game, self.profile = game, profiles.current()
        kept, self.fault = progress.load()
        learner, shipped = kept.of(self.profile.id), read_puzzles(puzzles_path(game))
        slips = [slip for slip in reversed(learner.slips) if slip.record.game == game]
        places = [
            *enumerate(shipped, 1),
            *((SHIPPED_BETWEEN_SLIPS * number, slip) for number, slip in enumerate(slips, 1)),
        ]
        self.puzzles = [puzzle for _place, puzzle in sorted(places, key=lambda entry: entry[0])]
        known = set(learner.solved)
        self.solved = [puzzle.id in known for puzzle in self.puzzles]

    @property
    def first_unsolved(self) -> int:
        return self.solved.index(False) if False in self.solved else 0

    def tally(self) -> Line:
        template = N_("{name} has solved {solved} of {total}")
        return say(template, name=self.profile.name, solved=sum(self.solved), total=len(self.puzzles))

    def solve(self, index: int) -> PuzzleSession:
        """That one, and then the unsolved ones after it."""
        later = range(index, len(self.puzzles))
        return PuzzleSession(
            [(at + 1, self.puzzles[at]) for at in later if at == index or not self.solved[at]]
        )

    def choice(self, index: int) -> Choice:
        puzzle = self.puzzles[index]
        note = Line.join(_(", "), [_(KINDS[puzzle.difficulty]), *[_("solved")] * self.solved[index]])
        return Choice(str(index), partial(self.solve, index), _(puzzle.skill), note=note)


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
            "Type a puzzle's number, or list to hear them all. Enter for {number}.",
            number=own.first_unsolved + 1,
        )
        entries: list[Entry] = [
            Text("number", "", self._typed, self.setter("_typed"), then="solve"),
            Choice("solve", partial(self._solve, own), _("solve")),
        ]
        faults = [tell(own.fault)] if own.fault else []
        return Question("prompt", own.tally(), [*faults, ask], entries, "solve")

    def _solve(self, own: Collection) -> Draft:
        text, self._typed, total = folded(self._typed) or str(own.first_unsolved + 1), "", len(own.puzzles)
        if text in ("list", folded(_("list"))):
            return menu(_("Puzzles"), [*map(own.choice, range(total))])
        return own.solve(within(int(text) if text.isdecimal() else 0, 1, total) - 1)
