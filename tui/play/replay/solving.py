"""One puzzle being solved: the position, a try and the verdict."""

from collections.abc import Sequence
from functools import partial

from engine.coach.puzzles import Attempt, Puzzle, Verdict
from engine.core.errors import GameError
from engine.core.phrases import Remark
from engine.core.protocols import Move, Seat
from engine.match import Match
from tui.play.keys import BACK
from tui.play.questions import Asking, Choice, Draft, Question
from tui.play.replay.keys import ANSWER, SKIP
from tui.play.session import Session
from tui.play.thinking import think
from tui.players import profiles, progress
from tui.players.profiles import Profile
from tui.players.seating import cpu_player, profile_player
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import percent, say

Queue = Sequence[tuple[int, Puzzle]]
"""The puzzles still to come, each with its number."""


def suiting(queue: Queue, learner: progress.Learner) -> Queue:
    """The untried first, and of those the nearest to the solver's rating. Own slips keep their places."""

    def distance(entry: tuple[int, Puzzle]) -> tuple[bool, int]:
        puzzle = entry[1]
        return learner.has_tried(puzzle), abs(puzzle.rating - learner.rating(puzzle.record.game))

    rated = iter(sorted((entry for entry in queue if entry[1].rating), key=distance))
    return [next(rated) if entry[1].rating else entry for entry in queue]


def _seating(solver: Profile, puzzle: Puzzle) -> Puzzle:
    """The solver sits among the usual characters."""
    players = [profile_player(solver)]
    for _rival in puzzle.record.players[1:]:
        players.append(cpu_player("hard", players))
    players.insert(puzzle.seat, players.pop(0))
    record = puzzle.record.model_copy(update={"players": players})
    return puzzle.model_copy(update={"record": record})


def _judge(_match: Match, puzzle: Puzzle, moves: Sequence[Move]) -> Verdict:
    return Attempt(puzzle).judge(moves)


class PuzzleSession(Session):
    has_stand_ins = uses_files = False
    task_in_view = False
    """Set by a front that shows the task all the time."""

    def __init__(self, queue: Queue, solver: Profile | None = None) -> None:
        """With no `solver`, they are the slips of one game, in order, each for whoever made it."""
        (self.number, puzzle), *self.later = queue
        self.solver, self.puzzle = solver, _seating(solver, puzzle) if solver and puzzle.rating else puzzle
        self.attempt = Attempt(self.puzzle)
        super().__init__(self.attempt.match)
        self.verdict: Verdict | None = None
        self.revealed = False
        self._rating_change: list[Line] = []
        self._tried: Sequence[Move] | None = None
        self._judged: Draft | None = None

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
            self.verdict = await think(_judge, self.match, self.puzzle, self._tried)
            self._judged = Asking(partial(self._verdict_question, self.verdict))
            self._note_try(self.verdict.right and not self.revealed)
        return False

    def _note_try(self, solved: bool) -> None:
        profile = self.match.players[self.puzzle.seat].profile or profiles.current().id
        try:
            before, after = progress.note_try(profile, self.puzzle, solved)
            change = say("Your rating: {rating} ({change})", rating=str(after), change=f"{after - before:+}")
            self._rating_change = [styled(change, "dim")] * (after != before)
        except GameError as error:
            self.display.notice(error)

    def try_again(self) -> None:
        self._tried = self.verdict = self._judged = None
        self.display.jump()

    def reveal(self) -> None:
        """A puzzle whose answer has been seen is not counted as solved this time."""
        self.revealed = True
        self._tried = [self.attempt.obvious] if self._tried is None else self._tried
        self.display.jump()

    @property
    def finished(self) -> bool:
        return bool(self.verdict and (self.verdict.right or self.revealed))

    def reason_shown(self) -> Remark | None:
        return self.verdict.reason if self.verdict and self.finished else None

    def go_on(self) -> None:
        if self.later:
            later = suiting(self.later, progress.load()[0].of(self.solver.id)) if self.solver else self.later
            self.go_on_to(PuzzleSession(later, self.solver))
        else:
            self.leave()

    def opened(self) -> None:
        if not self.task_in_view:
            self.display.notice(self.task(), "info")

    def instead(self) -> Draft | None:
        return self._judged

    def choices(self) -> list[Choice]:
        unsolved = [
            Choice(
                N_("answer"),
                self.reveal,
                brief=_("answer"),
                key=ANSWER,
                help=_("show the best move, and why"),
            ),
            Choice(N_("skip"), self.go_on, brief=_("skip"), key=SKIP, help=_("go on to the next puzzle")),
        ]
        return [
            *([] if self.finished else unsolved),
            Choice(N_("leave"), self.leave, key=BACK),
            *super().choices(),
        ]

    def _verdict_question(self, verdict: Verdict) -> Question:
        title = _("Right") if verdict.right else _("The answer") if self.revealed else _("There is better")
        choices = [Choice("next", self.go_on, _("Next") if self.later else _("Done"), commits=True)]
        if not self.finished:
            choices[:0] = (
                Choice("again", self.try_again, _("Try again"), commits=True),
                Choice(ANSWER, self.reveal),
            )
        colour = "good" if verdict.right else "gold"
        lines = [*self.explanation(verdict), *self._rating_change]
        return Question("verdict", title, lines, choices, choices[0].id, colour)

    # In words

    def introduction(self) -> list[Words]:
        return [*(Line.join(" ", self.logbook.sentences(at)) for at in range(self.length)), self.title()]

    def title(self) -> Line:
        template = N_("Puzzle {number}, rated {rating}") if self.puzzle.rating else N_("Slip {number}")
        return say(template, number=self.number, rating=str(self.puzzle.rating))

    def status(self) -> Words:
        return styled(self.title(), "bold info")

    def task(self) -> Line:
        puzzle, say = self.puzzle, self.narrator.say
        if puzzle.rating:
            return say("{skill}: find the best move.", skill=_(puzzle.skill))
        played = self.narrator.move(self.match.state, self.attempt.obvious)
        task = say("Find {seat:player} a better move than this: {move}.", seat=puzzle.seat, move=played)
        clock = say("The clock ends the game in about round {round}.", round=puzzle.last_round)
        return Line(task, " ", clock) if puzzle.last_round else task

    def explanation(self, verdict: Verdict) -> list[Line]:
        """A wrong try gives nothing away."""
        narrator, state, tried = self.narrator, self.match.state, verdict.tried
        shown = verdict.answer if self.revealed and not verdict.right else tried
        word = narrator.plan if self.finished else narrator.whole_move
        lines = [Line(styled(percent(shown.chance), "bold"), " ", word(state, shown.move))]
        if not self.finished:
            if not self.attempt.adviser.is_clear(verdict.answer.chance, tried.chance):
                return [*lines, say("It looks close, but another move wins more often.")]
            return [*lines, say("The best move wins {chance}.", chance=percent(verdict.answer.chance))]
        return [*lines, narrator.tell(verdict.reason)]
