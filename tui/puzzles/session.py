"""One puzzle being solved: the position, a try and the verdict. The table and `--plain` both show it."""

from collections.abc import Sequence
from functools import partial

from engine.coach.puzzles import Attempt, Puzzle, Verdict, puzzle_of
from engine.coach.review import Review, Slip
from engine.core.errors import GameError
from engine.core.protocols import Move, Seat
from tui.play.background import in_background
from tui.play.replay.puzzles import with_own_seat
from tui.play.session import Session
from tui.players import profiles, progress
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import percent, say

Queue = Sequence[tuple[int, Puzzle]]
"""The puzzles still to come, each with its number."""


def second_tries(review: Review, slips: Sequence[Slip]) -> Queue:
    return [(number, puzzle_of(review, slip)) for number, slip in enumerate(slips, 1)]


class PuzzleSession(Session):
    has_stand_ins = False

    def __init__(self, queue: Queue) -> None:
        (self.number, puzzle), *self.later = queue
        self.puzzle = with_own_seat(puzzle)
        self.attempt = Attempt(self.puzzle)
        super().__init__(self.attempt.match)
        self.verdict: Verdict | None = None
        self.revealed = False
        self._tried: Sequence[Move] | None = None

    @property
    def own_seats(self) -> list[Seat]:
        return [self.puzzle.seat]

    @property
    def seats(self) -> list[Seat]:
        return [] if self.verdict else self.own_seats

    @property
    def resting(self) -> list[Seat]:
        return []

    def acting(self) -> Seat | None:
        return self.puzzle.seat if self._tried is None else None

    def submit(self, moves: Sequence[Move], asked: bool = True) -> None:
        """The moves are judged and never played, so the position stays for another try."""
        self.check(moves)
        self._tried = moves

    def give_up_floor(self, seat: Seat) -> None:
        if seat != self.match.state.to_act:
            self.submit([])

    async def advance(self) -> bool:
        if self._tried is not None and self.verdict is None:
            self.verdict = await in_background(partial(self.attempt.judge, self._tried))
            if self.verdict.right and not self.revealed:
                self._note_solved()
        return False

    def _note_solved(self) -> None:
        try:
            progress.note_solved(
                self.match.players[self.puzzle.seat].profile or profiles.current().id, self.puzzle
            )
        except GameError as error:
            self.display.notice(error)

    def try_again(self) -> None:
        self._tried = self.verdict = None
        self.display.jump()

    def reveal(self) -> None:
        """A puzzle whose answer has been seen is not counted as solved this time."""
        self.revealed = True
        self._tried = [self.attempt.obvious] if self._tried is None else self._tried
        self.display.jump()

    @property
    def finished(self) -> bool:
        return bool(self.verdict and (self.verdict.right or self.revealed))

    # In words

    def title(self) -> Line:
        template = N_("Puzzle {number}") if self.puzzle.difficulty else N_("Slip {number}")
        return say(template, number=self.number)

    def status(self) -> Words:
        return styled(self.title(), "bold info")

    def task(self) -> Line:
        puzzle, say = self.puzzle, self.narrator.say
        if puzzle.difficulty:
            return say("{skill}: find the best move.", skill=_(puzzle.skill))
        played = self.narrator.move(self.match.state, self.attempt.obvious)
        task = say("Find {seat:player} a better move than this: {move}.", seat=puzzle.seat, move=played)
        clock = say("The clock ends the game in about round {round}.", round=puzzle.last_round)
        return Line(task, " ", clock) if puzzle.last_round else task

    def headline(self, verdict: Verdict) -> str:
        return _("Right") if verdict.right else _("The answer") if self.revealed else _("There is better")

    def explanation(self, verdict: Verdict) -> list[Line]:
        """A wrong try gives nothing away."""
        narrator, state, tried = self.narrator, self.match.state, verdict.tried
        shown = verdict.answer if self.revealed and not verdict.right else tried
        lines = [Line(styled(percent(shown.chance), "bold"), " ", narrator.whole_move(state, shown.move))]
        if not self.finished:
            if not self.attempt.adviser.is_clear(verdict.answer.chance, tried.chance):
                return [*lines, say("It looks close, but another move wins more often.")]
            return [*lines, say("The best move wins {chance}.", chance=percent(verdict.answer.chance))]
        lines.append(narrator.tell(verdict.reason))
        if played := self.puzzle.playouts:
            template = N_("Played out, the answer won {best} of its games, and the obvious move {obvious}.")
            best, obvious = (
                percent(played[str(move)][1]) for move in (self.puzzle.answer, self.puzzle.obvious)
            )
            lines.append(styled(say(template, best=best, obvious=obvious), "dim"))
        return lines
