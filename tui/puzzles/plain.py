"""Puzzles line by line."""

from engine.core.protocols import Seat
from tui.plain.console import Console, sentences
from tui.plain.game import Command, PlainGame
from tui.play.asker import Answer, Question
from tui.play.installed import table_names
from tui.play.plugin import load_game_plugin
from tui.play.replay.puzzles import Collection, kind_of
from tui.puzzles.session import PuzzleSession, Queue
from tui.words.i18n import N_, _
from tui.words.line import Line, folded
from tui.words.wording import say


class PlainPuzzle(PlainGame):
    session: PuzzleSession
    goes_on = False

    def introduce(self) -> None:
        super().introduce()
        session = self.session
        self.console.say(*(Line.join(" ", session.logbook.sentences(at)) for at in range(session.length)))
        self.console.say(sentences([session.title(), session.task()]))

    def question(self, seat: Seat | None) -> Question | None:
        session = self.session
        if (verdict := session.verdict) is None:
            return super().question(seat)
        onward = Answer(_("Next") if session.later else _("Done"), then=self._go_on)
        again = [
            Answer(_("Try again"), then=session.try_again),
            Answer(_("Show the answer"), then=session.reveal),
        ]
        answers = [onward] if session.finished else [*again, onward]
        return Question(session.headline(verdict), session.explanation(verdict), answers)

    def _go_on(self) -> None:
        self.leaving = self.goes_on = True

    def commands(self) -> list[Command]:
        return [command for command in super().commands() if command.name not in ("floor", "pause", "resign")]

    def own_commands(self) -> list[Command]:
        return [
            Command(N_("answer"), N_("show the best move, and why"), lambda _text: self.session.reveal()),
            Command(N_("skip"), N_("go on to the next puzzle"), lambda _text: self._go_on()),
        ]


async def solve(queue: Queue, console: Console) -> None:
    while queue:
        session = PuzzleSession(queue)
        await (puzzle := PlainPuzzle(session, console)).run()
        queue = session.later if puzzle.goes_on else []


async def choose_and_solve(game: str | None, console: Console) -> None:
    games = table_names()
    if game is None:
        titles = [Answer(_(load_game_plugin(name).title)) for name in games]
        game = games[titles.index(await console.ask(Question(_("Puzzles"), answers=titles)))]
    collection = Collection(game)
    console.say(*filter(None, [collection.fault]), sentences([collection.tally()]))
    if collection.puzzles:
        await solve(collection.from_number(await _choose(collection, console)), console)
        console.say(sentences([Collection(game).tally()]))


async def _choose(collection: Collection, console: Console) -> int:
    total, first = len(collection.puzzles), collection.first_unsolved + 1
    template = N_("Type a puzzle's number, or list to hear them all. Enter for {number}.")
    while True:
        console.say(say(template, number=first))
        line = folded(await console.read() or "")
        if line in ("list", folded(_("list"))):
            for number, (puzzle, solved) in enumerate(
                zip(collection.puzzles, collection.solved, strict=True), 1
            ):
                notes = [_(puzzle.skill), kind_of(puzzle), *[_("solved")] * solved]
                console.say(Line(number, " ", Line.join(_(", "), notes)))
        elif line in ("quit", folded(_("quit"))):
            raise EOFError
        elif not line or (line.isdecimal() and 1 <= int(line) <= total):
            return int(line or first) - 1
        else:
            console.say(say("Give a whole number from {least} to {most}.", least=1, most=total))
