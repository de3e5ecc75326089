"""A profile's puzzles in one game: the shipped ones from easy to hard, with its own slips among them."""

from engine.coach.puzzles import Puzzle, puzzles_path, read_puzzles
from tui.players import profiles, progress
from tui.players.seating import OWN_SEAT, seat_players
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import say

KINDS = (N_("your own slip"), N_("beginner"), N_("intermediate"), N_("advanced"))
"""By difficulty."""
SHIPPED_BETWEEN_SLIPS = 3


class Collection:
    def __init__(self, game: str) -> None:
        self.profile = profiles.current()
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

    def from_number(self, index: int) -> list[tuple[int, Puzzle]]:
        """That one and the unsolved ones after it, each with its number."""
        later = range(index, len(self.puzzles))
        return [(at + 1, self.puzzles[at]) for at in later if at == index or not self.solved[at]]


def kind_of(puzzle: Puzzle) -> str:
    return _(KINDS[puzzle.difficulty])


def with_own_seat(puzzle: Puzzle) -> Puzzle:
    """A mined puzzle seats the current profile among the usual characters."""
    if not puzzle.difficulty:
        return puzzle
    seats = [OWN_SEAT if seat == puzzle.seat else "cpu:hard" for seat in range(len(puzzle.record.players))]
    record = puzzle.record.model_copy(update={"players": seat_players(seats)})
    return puzzle.model_copy(update={"record": record})
